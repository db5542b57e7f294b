"""The R of a QR factorisation. Q is never formed.

Since Q only rotates, the columns of R have the same lengths and angles as the columns that were
factorised. Any least-squares problem among them can therefore be solved from R alone.
"""

from functools import lru_cache

import numpy as np

from adjr2._columns import Array

_TILE_CELLS = 6000  # LAPACK is fastest on pieces that stay in the cache of one core.
_LEAST_SHRINKAGE = 8  # A tile is at least this many times as tall as the triangle that it leaves.


def triangulate(matrix: Array) -> Array:
    """The upper triangle R of a matrix, or of each matrix in a stack.

    R is square, unless the matrix has fewer rows than columns. It then has the matrix's shape.
    """
    # The raw result, once transposed, holds R on and above the diagonal and LAPACK's workings
    # below. Zeroing those is quicker than `mode="r"`, which builds a new mask in every call.
    transposed, _ = np.linalg.qr(matrix, mode="raw")
    width = matrix.shape[-1]
    top = transposed.mT[..., :width, :]
    height = top.shape[-2]
    upper_ones = lower_ones(width).T[:height]
    triangle: Array = top * upper_ones
    return triangle


def add_rows(triangle: Array, rows: Array) -> Array:
    """The R of some earlier rows, which `triangle` stands for, together with these new `rows`.

    Any group of rows can be replaced by its own R. So a tall matrix is cut into tiles, and each
    tile is replaced by its triangle, until few rows are left.
    """
    width = rows.shape[1]
    tile_height = _tile_height(width)
    while len(rows) >= 2 * tile_height:
        tile_count = len(rows) // tile_height
        end = tile_count * tile_height
        tiles = rows[:end].reshape(tile_count, tile_height, width)
        rows = np.concatenate([triangulate(tiles).reshape(-1, width), rows[end:]])
    if len(triangle):
        rows = np.concatenate([triangle, rows])
    return triangulate(rows)


def longest_sum(rows: int, width: int) -> int:
    """About the most terms that are added up at once, when `add_rows` takes so many rows."""
    return min(rows, 2 * _tile_height(width))


def _tile_height(width: int) -> int:
    return max(_TILE_CELLS // width, _LEAST_SHRINKAGE * width)


@lru_cache(32)
def lower_ones(size: int) -> Array:
    """A square matrix with ones on and below the diagonal. It is shared, so do not change it."""
    return np.tri(size)
