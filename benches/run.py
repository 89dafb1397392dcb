#!/usr/bin/env python3
"""Runs the benchmarks, checks their answers, and prints the table of docs/performance.md.

Words given as arguments pick the groups whose names contain them.
"""

import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable

import answers
from answers import A307296, GDWN, KNOWN, MAHARAJA, OTHER_GAMES, QUEENS, SPIRAL, column_sum, summary
from peers.main_job import sieve

HERE = Path(__file__).resolve().parent
NIMSIEVE = HERE.parent / "target/release/nimsieve"
ROUNDS = 5
LONG_SECONDS = 10  # a slower row runs once


@dataclass
class Row:
    label: str
    command: list
    is_right: Callable[[str], bool]
    work: int = 1  # the ratio is of times divided by this
    base: int = 0  # the ratio is to this row of the group


def ours(line, is_right, work=1, label=None):
    return Row(label or f"`{line}`", [NIMSIEVE, "--quiet", *shlex.split(line)], is_right, work)


def python(label, arguments, is_right):
    return Row(f"Python, {label}", [sys.executable, HERE / "peers/main_job.py", *arguments], is_right)


def gp(label, call, is_right):
    script = f"echo '{call}' | gp -q -s 1G {shlex.quote(str(HERE / 'peers/usual.gp'))}"
    return Row(f"PARI/GP, {label}", ["sh", "-c", script], is_right)


def grid(rules, size, answer, work=1, options=""):
    game = "A307296" if rules == A307296 else '"' + " ".join(f"{a},{b}" for a, b in rules) + '"'
    return ours(f"grid {game} --size {size} --summary{options}", answer.__eq__, work)


def main_job():
    def is_right(_):
        sums = (column_sum("out/pi.csv", 1), column_sum("out/A130747.csv", 1), column_sum("out/A307296.csv", range(1, 1001)))
        return len(os.listdir("out")) == 17 and sums == (106103609936439109, 144934737699, KNOWN[1000][2])

    return [ours("", is_right, label="the main job"), python("the same 17 files", ["out"], is_right)]


def small_grid():
    answer = answers.square(A307296, 200)
    return [grid(A307296, 200, answer), gp("the mex over all moves", "summary([[1,0],[1,1],[3,2],[0,1]], 200)", answer.__eq__)]


def middling_grid():
    answer = summary(KNOWN[4096])
    return [grid(A307296, 4096, answer), python("a bitset for each line", ["--grid", "4096"], answer.__eq__)]


def threads():
    return [grid(A307296, 8192, summary(KNOWN[8192]), options=f" --threads {count}") for count in (1, 2)]


def games_per_cell_and_rule():
    games = [(A307296, KNOWN[8192]), *OTHER_GAMES]
    return [grid(rules, 8192, summary(figures), len(rules)) for rules, figures in games]


def growth_per_cell():
    return [grid(A307296, side, summary(KNOWN[side]), side * side) for side in (1000, 10000)]


def odd_shapes():
    shapes = [(A307296, 100_000, 100), (A307296, 100, 100_000), ([(1, 0), (999, 998), (0, 1)], 1000, 1000)]
    return [grid(rules, f"{w}x{h}", answers.thin(rules, w, h), options=" -o odd.png") for rules, w, h in shapes]


def a_billion_cells():
    def is_right(out):
        return out == summary(KNOWN[32768]) and answers.black_pixels("big.png") == KNOWN[32768][1]

    return [ours(f"grid A307296 --size 32768 --summary{vmax} -o big.png", is_right) for vmax in ("", " --vmax 50000")]


def b_file_sum(total):
    return lambda _: column_sum("printed", 1, " ", 0) == total


def sieve_terms():
    return [ours(f"seq A130747 --terms 1e{n}", b_file_sum(sieve(10**n).sum())) for n in (6, 7)]


def ranges_of_f():
    def is_published(out):
        return out.count("\n") == 10_000 and out.endswith("\n10000 31833630\n")

    return [
        ours("seq A002491 --terms 1e4", is_published),
        gp("the rounding loop for each k", "bfile(10^4)", is_published),
    ]


def one_f():
    # From C programs with plain divisions.
    known = {8: 3183098919332854, 13: 31830988618368270257998830, 15: 318309886183790419880326879078}
    known[18] = 318309886183790671424764514247507540
    rows = [ours(f"pi --at 1e{n}", lambda out, f=f: f" {f} " in out) for n, f in known.items()]
    return [rows[0], gp("the rounding loop", "print(f(10^8))", f"{known[8]}\n".__eq__), *rows[1:]]


def lines_of_a_grid():
    # Wythoff's row 1 is n + 1, n + 1, n - 2 in turn.
    row = sum(n + (1, 1, -2)[n % 3] for n in range(10**6))
    return [ours("seq wythoff --row 1 --terms 1e6", b_file_sum(row))]


def has_slopes(*slopes):
    def is_right(out):
        first_table = out.split("\n\n")[0]
        found = [float(line.split()[2]) for line in first_table.splitlines() if line.lstrip().startswith("[")]
        return len(found) == len(slopes) and all(abs(a - b) < 1e-4 for a, b in zip(found, slopes))

    return is_right


def losing_positions():
    gdwn = ours('zeros "1,0 2,1 1,1 1,2 0,1" --to 1e7', has_slopes(0.44489, 0.67668, 1.47780, 2.24773))
    return [gdwn, *(ours(f"zeros A307296 --to 1e{n}", has_slopes(0.57668, 0.71123, 1.62542)) for n in (7, 8))]


def a_negative_part() -> list[Row]:
    # The first game is the queens' in the engine's coordinates. It is A307299 transposed.
    plain = grid([(1, 0), (1, 1), (2, 1), (0, 1)], 8192, summary(OTHER_GAMES[4][1]))
    return [plain, ours("grid queens --size 8192 --summary", summary(QUEENS).__eq__)]


def bounded_rules() -> list[Row]:
    plain = ours('grid "(1,2)-GDWN" --size 8192 --summary', summary(GDWN).__eq__)
    return [plain, ours("grid maharaja --size 8192 --summary", summary(MAHARAJA).__eq__)]


def queens_and_their_peers() -> list[Row]:
    peer = [sys.executable, HERE / "peers/queens.py"]
    # These runs also fill numba's cache.
    small, large = (subprocess.check_output([*peer, side], text=True).__eq__ for side in ("150", "1000"))
    loop = Row("Python, the mex over all moves", [*peer, "1000"], large, base=2)
    return [
        ours("grid queens --size 150 --summary", small),
        gp("the mex over all moves", "queens(150)", small),
        replace(ours("grid queens --size 1000 --summary", large), base=2),
        loop,
    ]


def spirals() -> list[Row]:
    linked, middling, large = (summary(SPIRAL[radius]).__eq__ for radius in (500, 1000, 4000))
    return [
        ours("grid A274641 --radius 500 --summary", linked),
        gp("an integer of bits for each line", "spiral(500)", linked),
        ours("grid A274641 --radius 1000 --summary", middling),
        ours("grid A274641 --radius 4000 --summary", large),
    ]


def golden_beams() -> list[Row]:
    games = ("wythoff", "queens", "maharaja")
    return [ours(f"zeros {game} --to 1e8", has_slopes(0.61803, 1.61803)) for game in games]


def flavius_beside_mancala() -> list[Row]:
    # From C programs with plain divisions.
    def ends_in(row: str) -> Callable[[str], bool]:
        return lambda out: out.endswith(f"{row}\n")

    far = "--from 1e15 --terms 1"
    return [
        ours("seq A002491 --terms 1e6", b_file_sum(106103609936439109)),
        ours("seq A000960 --terms 1e6", ends_in("1000000 785398402527")),
        replace(ours(f"seq A002491 {far}", ends_in(" 318309886183790419880326879078")), base=2),
        replace(ours(f"seq A000960 {far}", ends_in(" 785398163397448400958484243767")), base=2),
    ]


def a_million_pairs() -> list[Row]:
    # Wythoff's pair of rank 999,999 is (1618032, 2618031).
    search = ours("zeros wythoff --to 1618032", has_slopes(0.61803, 1.61803))
    return [search, ours("seq wythoff --upper --terms 1e6", lambda out: out.endswith("\n999999 2618031\n"))]


def two_games_compared() -> list[Row]:
    script = "; ".join(f"{shlex.quote(str(NIMSIEVE))} grid {game} --size 8192 --summary" for game in ("A307296", "wythoff"))
    due = summary(KNOWN[8192]) + summary(OTHER_GAMES[1][1])
    both = Row("the two summaries, one after the other", ["sh", "-c", script], due.__eq__)
    return [both, ours("grid A307296 --versus wythoff --size 8192", lambda out: "first (4,3): 7 versus 2" in out)]


def checking() -> list[Row]:
    out = HERE.parent / "target/checked"
    subprocess.run([NIMSIEVE, "--quiet", "--out", out], check=True, stdout=subprocess.DEVNULL)
    names = ["A307296.csv", "A130747.csv", "pi.csv"]
    lines = [f"check {shlex.quote(str(out / name))} --as {'A002491' if name == 'pi.csv' else name[:7]}" for name in names]
    return [ours(line, lambda text: text.startswith("agrees"), label=f"`check {name}`") for line, name in zip(lines, names)]


GROUPS = [
    main_job, small_grid, middling_grid, threads, games_per_cell_and_rule, growth_per_cell, odd_shapes,
    a_billion_cells, sieve_terms, ranges_of_f, one_f, lines_of_a_grid, losing_positions,
    a_negative_part, bounded_rules, queens_and_their_peers, spirals, golden_beams,
    flavius_beside_mancala, a_million_pairs, two_games_compared, checking,
]  # fmt: skip


def run(row):
    """Seconds and peak MiB of the whole process, in a fresh folder. GNU time starts it, because
    a child of ours would be charged with our own memory."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with open("printed", "w") as printed:
            start = time.perf_counter()
            subprocess.run(["time", "-f%M", "-opeak", *row.command], stdout=printed, check=True)
            seconds = time.perf_counter() - start
        if not row.is_right(Path("printed").read_text()):
            sys.exit(f"wrong answer: {row.label}")
        peak = int(Path("peak").read_text()) / 1024
        os.chdir(HERE)
        return seconds, peak


def measure(group):
    rows = group()
    runs = [[run(row)] for row in rows]
    for _ in range(ROUNDS - 1):
        for row, results in zip(rows, runs):
            if results[0][0] < LONG_SECONDS:
                results.append(run(row))
    medians = [statistics.median(seconds for seconds, _ in results) for results in runs]
    print(f"| **{group.__name__.replace('_', ' ')}** | | | |")
    for row, median, results in zip(rows, medians, runs):
        ratio = median / row.work / (medians[row.base] / rows[row.base].work)
        figures = [f"{x:.0f}" if x >= 100 else f"{x:.3g}" for x in (median, ratio, max(peak for _, peak in results))]
        print(f"| {row.label} | {' | '.join(figures)} |", flush=True)


def main():
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=HERE, check=True)
    # Fills numba's cache, so that the peer is not charged with compiling.
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, HERE / "peers/main_job.py", folder], check=True)
    cpu = next(line for line in open("/proc/cpuinfo") if line.startswith("model name")).split(":")[1].strip()
    lanes = subprocess.check_output([NIMSIEVE, "verify"], text=True).splitlines()[-1].split()[3]
    print(f"On {os.cpu_count()} cores of {cpu}, with {lanes}:\n")
    print("| work | seconds | ratio | peak MiB |\n|---|--:|--:|--:|")
    for group in GROUPS:
        if any(word in group.__name__ for word in sys.argv[1:] or [""]):
            measure(group)


if __name__ == "__main__":
    main()
