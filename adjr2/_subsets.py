"""Branch and bound over all subsets, on many partial models at once."""

from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design, triangulate

_BATCH_CELLS = 200_000


class _Models(NamedTuple):
    """For each model, the columns still undecided, with its chosen ones projected out."""

    triangles: Array
    blur: Array
    df: Array
    chosen: Array  # One bit for each candidate.

    def take(self, which: Array | slice) -> "_Models":
        return _Models(*(field[which] for field in self))

    def join(self, other: "_Models") -> "_Models":
        return _Models(*map(np.concatenate, zip(self, other, strict=True)))

    def skip(self, width: int) -> "_Models":
        triangles = triangulate(self.triangles[:, :, width:])
        return self._replace(triangles=triangles, blur=self.blur[:, width:])

    def enter(self, trace: float) -> "_Models":
        """Take in the next column: strike out its row, unless nothing in it is new."""
        new = abs(self.triangles[:, 0, 0]) > np.minimum(self.blur[:, 0], trace)
        triangles, blur, df, chosen = self.take(new)
        blur = blur[:, 1:] + abs(triangles[:, 0, 1:] / triangles[:, 0, :1]) * blur[:, :1]
        entered = _Models(triangles[:, 1:, 1:], blur, df - 1, chosen)
        return entered if new.all() else entered.join(self.take(~new).skip(1))


def smallest_mean_square(design: Design, names: list[str]) -> set[str]:
    order = [*(column for name in names for column in design.columns_of[name]), -1]
    triangle = triangulate(design.triangle[:, order])
    root = _Models(
        triangle[None], design.blur[None, order], np.array([design.n - 1]), np.zeros(1, int)
    )
    best, winner, pending = np.inf, 0, [(0, root)]
    while pending:
        depth, models = pending.pop()
        response = models.triangles[:, :, -1] ** 2
        # Perfect fits share one floor, so the smallest of them wins.
        floor = np.minimum(models.blur[:, -1], design.trace[-1]) ** 2
        scores = np.maximum(response.sum(axis=1), floor) / models.df
        if scores.min() < best:
            best, winner = scores.min(), int(models.chosen[scores.argmin()])
        # At best, one more slope buys all that the undecided columns can explain.
        hopes = np.maximum(response[:, -1], floor)
        models = models.take(hopes < best * (models.df - 1))
        if depth == len(names) or not len(models.df):
            continue
        width = len(design.columns_of[names[depth]])
        entered = models._replace(chosen=models.chosen | 1 << depth)
        for column in design.columns_of[names[depth]]:
            entered = entered.enter(design.trace[column])
        models = entered.join(models.skip(width))
        step = max(1, _BATCH_CELLS // models.triangles[0].size)
        starts = reversed(range(0, len(models.df), step))
        pending += [(depth + 1, models.take(slice(start, start + step))) for start in starts]
    return {name for bit, name in enumerate(names) if winner >> bit & 1}
