"""What a Python user would write for the queens: the mex over all moves, compiled by numba."""

import sys

import numpy as np
from numba import njit
from numpy.typing import NDArray


@njit(cache=True)
def queens(side: int) -> NDArray[np.int32]:
    """T[y, x] on a square. The antidiagonals lead out of it, so each row is longer than the next."""
    values = np.zeros((side, 2 * side), np.int32)
    stamps = np.zeros(8 * side, np.int64)
    stamp = 0
    for y in range(side):
        for x in range(2 * side - 1 - y):
            stamp += 1
            for i in range(1, x + 1):
                stamps[values[y, x - i]] = stamp
            for i in range(1, y + 1):
                stamps[values[y - i, x]] = stamp
                stamps[values[y - i, x + i]] = stamp
            for i in range(1, min(x, y) + 1):
                stamps[values[y - i, x - i]] = stamp
            value = 0
            while stamps[value] == stamp:
                value += 1
            values[y, x] = value
    return values[:, :side]


if __name__ == "__main__":
    grid = queens(int(sys.argv[1]))
    print(f"max {grid.max()}\nzeros {(grid == 0).sum()}\nsum {grid.sum(dtype=np.int64)}")
