"""Ranks every single addition or removal at once, from one factorisation."""

from itertools import groupby

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design, triangulate
from adjr2._solution import NEAR_TIE, Solution
from adjr2._table import Names


def with_ties(scores: Array, design: Design, summed: bool = False) -> Array:
    """The most that rounding could make of these mean squares, or sums, as shares of SST."""
    room = max(design.roughness, 1e-12) / (1 if summed else design.n)
    return np.add(scores, np.minimum(room, scores * (NEAR_TIE / design.n)))


def best_move(model: Solution, names: Names, adding: bool) -> str | None:
    """The name whose move leaves the least mean square, if any leaves a degree of freedom.

    One that brings no slope is the first to go and the last to come. Of equals, the earlier
    is added and the later removed.
    """
    design, names = model.design, names if adding else names[::-1]
    sse, slopes = _after_moves(model, names, adding)
    df = design.n - 1 - model.k + (-slopes if adding else slopes)
    idle = slopes == 0
    allowed = (df > 0) & (~idle if adding and (df[~idle] > 0).any() else idle | ~idle.any())
    if not allowed.any():
        return None
    perfect = sse <= min(model.residual_blur(model.k) * len(names), design.trace[-1]) ** 2
    scores = np.where(allowed, sse * ~perfect / np.maximum(df, 1) / sum(model.parts), np.inf)
    return names[int(np.argmax(scores <= with_ties(scores.min(), design)))]


def _after_moves(model: Solution, names: Names, adding: bool) -> tuple[Array, Array]:
    """For each name, the SSE after its move, and the slopes gained or lost."""
    design, k = model.design, model.k
    outside = sorted(set(design.columns(names if adding else model.predictors)) - set(model.kept))
    triangle = triangulate(design.triangle[:, [*model.kept, *outside, -1]])
    inverse, response = np.linalg.inv(triangle[:k, :k]), triangle[:, -1]
    slack = design.slack[outside] + design.slack[model.kept] @ abs(inverse @ triangle[:k, k:-1])
    others = triangle[:, k:-1] / np.maximum(slack, 1e-200)
    place = {column: at for at, column in enumerate(outside if adding else model.kept)}
    owned = [[place[c] for c in design.columns_of[name] if c in place] for name in names]
    sse, slopes = np.empty(len(names)), np.empty(len(names), int)
    by_width = sorted(range(len(names)), key=lambda at: len(owned[at]))
    for width, members in groupby(by_width, key=lambda at: len(owned[at])):
        group = list(members)
        own = np.array([owned[at] for at in group], int)
        if adding:
            sse[group], slopes[group] = _left(response[k:], others[k:].T[own].mT)
        else:
            # A name's rows of the inverse point where only it, or a redundant column, reaches.
            lost = np.linalg.qr(inverse[own].mT)[0].mT
            staying = [[c not in design.columns_of[names[at]] for c in outside] for at in group]
            left, rank = _left(lost @ response[:k], lost @ others[:k] * np.array(staying)[:, None])
            sse[group], slopes[group] = model.parts[-1] + left, width - rank
    return sse, slopes


def _left(response: Array, blocks: Array) -> tuple[Array, Array]:
    """The SSE that each block of columns leaves, and its rank. Their unit is their slack."""
    axes, lengths, _ = np.linalg.svd(blocks, full_matrices=False)
    axes = axes * (real := lengths > blocks.shape[2])[:, None]
    residual = response - (axes @ (axes.mT @ response[..., None]))[..., 0]
    return np.vecdot(residual, residual), real.sum(axis=1)
