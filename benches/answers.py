"""Answers for the benchmarks, found without nimsieve."""

import struct
import zlib

import numpy as np
from numba import njit

from peers.main_job import grundy

A307296 = [(1, 0), (1, 1), (3, 2), (0, 1)]

# From a C program with one bitset for each line: the max, the zeros and the sum of A307296.
KNOWN = {
    1000: (1516, 761, 624136635),
    4096: (6253, 3104, 42964353743),
    8192: (12358, 6216, 343838177044),
    10000: (15238, 7598, 625498151151),
    32768: (49426, 24884, 21998269961627),
}

# From the Python peer, which takes minutes for each: the same figures for other games at 8192.
OTHER_GAMES = [
    ([(1, 0), (0, 1)], (8191, 8192, 274844352512)),
    ([(1, 0), (1, 1), (0, 1)], (12307, 6259, 343433717399)),
    ([(1, 0), (2, 1), (3, 3), (0, 1)], (11732, 7458, 309785360929)),
    ([(1, 0), (1, 1), (1, 2), (2, 3), (0, 1)], (12574, 6121, 347024308312)),
    ([(1, 0), (1, 1), (1, 2), (0, 1)], (12468, 6159, 346207090446)),
    ([(1, 0), (2, 2), (0, 1)], (11301, 7184, 307797680280)),
    ([(1, 0), (3, 1), (0, 1)], (11478, 8192, 305315235624)),
    ([(1, 0), (3, 3), (0, 1)], (11594, 7513, 302893426002)),
    ([(1, 0), (2, 1), (5, 3), (3, 2), (1, 1), (3, 5), (1, 2), (0, 1)], (12552, 6019, 350476089467)),
]

# From a C program with one bitset for each line: the same figures at 8192.
QUEENS = (17444, 6259, 356698526200)
MAHARAJA = (12463, 6257, 343254792537)
GDWN = (12557, 6037, 349733871925)  # (1,2)-GDWN

# From a C program with one bitset for each line: the same figures for A274641, by radius.
SPIRAL = {500: (1571, 705, 659323905), 1000: (3158, 1409, 5277319529), 4000: (12624, 5637, 338209193528)}


def summary(figures):
    return "max {}\nzeros {}\nsum {}\n".format(*figures)


def summary_of(grid):
    return summary((grid.max(), (grid == 0).sum(), grid.sum(dtype=np.int64)))


def square(rules, side):
    return summary_of(grundy(np.array(rules), side))


@njit(cache=True)
def _by_rows(others, width, height):
    grid, stamps = np.empty((height, width), np.uint32), np.zeros(width + height, np.int64)
    for y in range(height):
        in_row, least = np.zeros(width + height, np.bool_), 0
        for x in range(width):
            stamp = y * width + x + 1
            for a, b in others:
                i = 1
                while i * a <= x and i * b <= y:
                    stamps[grid[y - i * b, x - i * a]] = stamp
                    i += 1
            value = least
            while in_row[value] or stamps[value] == stamp:
                value += 1
            grid[y, x], in_row[value] = value, True
            while in_row[least]:
                least += 1
    return grid


def thin(rules, width, height):
    """For a game with [1,0] and [0,1], by the mex over all moves along the shorter side."""
    if height > width:
        return thin([(b, a) for a, b in rules], height, width)
    others = np.array([rule for rule in rules if rule != (1, 0)])
    return summary_of(_by_rows(others, width, height))


def black_pixels(path):
    """Counts them in an unfiltered RGB PNG of any size."""
    black, inflate, rest = 0, zlib.decompressobj(), b""
    with open(path, "rb") as file:
        row = 3 * struct.unpack(">16xI13x", file.read(33))[0] + 1
        while head := file.read(8):
            length, kind = struct.unpack(">I4s", head)
            data = file.read(length + 4)[:-4]
            rest += inflate.decompress(data) if kind == b"IDAT" else b""
            rows = np.frombuffer(rest, np.uint8, len(rest) // row * row).reshape(-1, row)
            black += ((rows[:, 1::3] | rows[:, 2::3] | rows[:, 3::3]) == 0).sum()
            rest = rest[rows.size :]
    return black if inflate.eof else None


def column_sum(path, column, separator=",", header=1):
    return int(np.loadtxt(path, np.int64, delimiter=separator, skiprows=header, usecols=column).sum())
