"""The main job as a Python user would write it: numba, NumPy, Pillow and matplotlib.

    main_job.py DIR       writes the same 17 files into DIR
    main_job.py --grid N  prints the summary of A307296 on N x N cells
"""

import sys
from pathlib import Path

import numpy as np
from numba import njit, prange
from numba.cpython.unsafe.numbers import trailing_zeros

GAMES = {
    "A003987": ([], 1024),
    "A004481": ([(1, 1)], 1000),
    "A307296": ([(1, 1), (3, 2)], 1000),
    "A307297": ([(2, 1), (3, 3)], 1024),
    "A307298": ([(1, 1), (1, 2), (2, 3)], 1024),
    "A307299": ([(1, 1), (1, 2)], 1024),
    "A307300": ([(2, 2)], 1000),
    "A307301": ([(3, 1)], 1024),
    "A307302": ([(3, 3)], 1024),
}
TERMS = 1_000_000


def rules_of(name):
    return np.array([(1, 0), (0, 1), *GAMES[name][0]])


@njit(cache=__name__ == "__main__")
def grundy(rules, n):
    """One bitset for each line. A line is named by its antidiagonal's class and a rank."""
    count, words = len(rules), n // 32 + 1
    seen = np.zeros((count, rules.sum(axis=1).max() * 3 * n, words), np.uint64)
    grid, line = np.empty((n, n), np.uint32), np.empty(count, np.int64)
    for y in range(n):
        for x in range(n):
            for r in range(count):
                steps, kind = divmod(x + y, rules[r, 0] + rules[r, 1])
                line[r] = kind * 3 * n + 2 * n + y - rules[r, 1] * steps
            for word in range(words):
                free = ~np.uint64(0)
                for r in range(count):
                    free &= ~seen[r, line[r], word]
                if free:
                    break
            bit = trailing_zeros(free)
            for r in range(count):
                seen[r, line[r], word] |= np.uint64(1) << np.uint64(bit)
            grid[y, x] = 64 * word + bit
    return grid


@njit(cache=__name__ == "__main__", parallel=True)
def sieve(count):
    terms = np.empty(count, np.int64)
    for place in prange(count):
        before, stride = np.int64(place), 2
        while before % stride:
            before, stride = before - before // stride - 1, stride + 1
        terms[place] = before // stride + 1
    return terms


@njit(cache=__name__ == "__main__", parallel=True, error_model="numpy")
def places_of_ones(count):
    """By jumps, since plain rounding would take half an hour."""
    places = np.empty(count, np.int64)
    for i in prange(count):
        k = np.int64(i) * 7919 % count + 1  # spreads the costly k over the threads
        s, d = k + 1, 1
        m = s // 2
        while m > 2 * d:
            s, d = s + m, d + 1
            m = (s + d - 1) // (2 * d)
        q = s - d * m
        for divisor in range(m - 1, 0, -1):
            q += (q + divisor - 1) // divisor
        places[k - 1] = q
    return places


@njit(cache=__name__ == "__main__")
def zeros(rules, last):
    """Each rule in turn skips to its next free line, along shortcuts that it keeps halving."""
    rules, span = rules[rules[:, 0] > 0], 8 * last
    onward = np.zeros((len(rules), rules[:, 0].max() * span), np.int32)
    ys = np.empty(last + 1, np.int64)
    for x in range(last + 1):
        feet = x % rules[:, 0] * span + 2 * last - x // rules[:, 0] * rules[:, 1]
        y, agreed, r = 0, 0, 0
        while agreed < len(rules):
            at = feet[r] + y
            while onward[r, at]:
                onward[r, at] += onward[r, at + onward[r, at]]
                at += onward[r, at]
            agreed = agreed + 1 if at == feet[r] + y else 1
            y, r = at - feet[r], (r + 1) % len(rules)
        for r in range(len(rules)):
            onward[r, feet[r] + y] = 1
        ys[x] = y
    return ys


def write_table(path, header, template, *columns):
    rows = zip(*(column.tolist() for column in columns))
    path.write_text(header + "\n" + "".join(template % row for row in rows))


def main(out):
    import matplotlib

    matplotlib.use("agg")
    from matplotlib import pyplot
    from PIL import Image

    out.mkdir(exist_ok=True)
    gallery, cells = pyplot.subplots(3, 3, figsize=(13, 15))
    for (name, (slanted, side)), cell in zip(GAMES.items(), cells.flat):
        grid = grundy(rules_of(name), side)
        colours = pyplot.cm.hsv(np.arange(grid.max() + 1) / grid.max(), bytes=True)[:, :3]
        colours[0] = 0
        Image.fromarray(colours[grid]).save(out / f"{name}.png", compress_level=3)
        cell.imshow(colours[grid[:384, :384]], interpolation="nearest")
        cell.set(title=f"{name} {slanted}")
        if name == "A307296":
            header = ",".join(["y", *map(str, range(side))])
            rows = np.column_stack([np.arange(side), grid])
            np.savetxt(out / f"{name}.csv", rows, "%d", ",", header=header, comments="")
    gallery.savefig(out / "gallery.png")

    n, terms, f = np.arange(1, TERMS + 1), sieve(TERMS), places_of_ones(TERMS)
    ratio = n * n / f
    write_table(out / "A130747.csv", "n,a", "%d,%d\n", n, terms)
    write_table(out / "pi.csv", "k,f,ratio,error", "%d,%d,%.15f,%.6e\n", n, f, ratio, ratio - np.pi)

    x, y = np.arange(1, 100_001), zeros(rules_of("A307296"), 100_000)[1:]
    for files, panels in [
        (["A130747.png"], [(n, terms, {}), (n, terms, {"ylim": (0, 10_000)})]),
        (["A307296-zeros.png"], [(x, y, {"aspect": 1}), (x, y / x, {"xscale": "log"})]),
        (
            ["pi.png", "pi.svg"],
            [(n, ratio, {"xscale": "log"}), (n, abs(ratio - np.pi), {"xscale": "log", "yscale": "log"})],
        ),
    ]:
        figure, axes = pyplot.subplots(2, figsize=(16, 15))
        for axis, (across, up, settings) in zip(axes, panels):
            axis.plot(across, up, ",", rasterized=True)
            axis.set(**settings)
        for file in files:
            figure.savefig(out / file)


if __name__ == "__main__":
    if sys.argv[1] == "--grid":
        values = grundy(rules_of("A307296"), int(sys.argv[2]))
        print(f"max {values.max()}\nzeros {(values == 0).sum()}\nsum {values.sum(dtype=np.int64)}")
    else:
        main(Path(sys.argv[1]))
