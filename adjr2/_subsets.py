"""Branch and bound over all subsets, on many partial models at once."""

from functools import cached_property

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design, lower_ones, require_rows, triangulate
from adjr2._moves import with_ties
from adjr2._numbers import refusal
from adjr2._solution import Solution
from adjr2._table import Names

MAX_WORK = 600_000_000  # In cells of a matrix: a few seconds, if nothing can be ruled out.
_TRIAL = MAX_WORK // 12  # A search that might take longer is given this much.
_BATCH_CELLS, _FEW_CELLS = 500_000, 2500
_MANY = 250  # Models in a batch, for the dearer bound to pay.
_OVERHEAD = 12  # What a model costs beyond its matrix.
_TINY = 1e-140  # Stands in for zero, and its square is still a float.

# A batch of models is two arrays, whose last axis counts the models. The first has lower triangles:
# the undecided columns, next one first, and then the response, with the chosen ones projected out.
# The second has these rows, and then the blur of each of those columns.
_FLOOR, _DF, _SIZE, _CHOSEN, _BLUR = range(5)  # The floor is the SSE with all the undecided.
Models = tuple[Array, Array]


def best_subsets(design: Design, keep: Names, names: Names, by_size: bool) -> list[Names]:
    """The least SSE for each number of `names` or, unless `by_size`, the least mean square."""
    ranked = _in_order(design, keep, names)
    bits = {name: 1 << at for at, name in enumerate(names[::-1])}  # So the earlier wins a tie.
    widths = [len(design.columns_of[name]) for name in ranked]
    sides = [range(sum(widths[at:]), sum(widths[at + 1 :]), -1) for at in range(len(widths))]
    costs = [sum(side**2 + _OVERHEAD for side in each) for each in sides]
    allowance = _TRIAL if sum(cost << at for at, cost in enumerate(costs)) > MAX_WORK else MAX_WORK
    root, trace = _root(design, keep, ranked)
    leaders, pending = _Leaders(design, keep, ranked, bits, by_size), [(0, root)]
    while pending:
        depth, models = pending.pop()
        if depth == len(ranked) or models[0].size > _FEW_CELLS:  # A few are cheaper to carry on.
            models = _only(models, leaders.judge(models, trace[-1]))
        if depth == len(ranked) or not models[1].size:
            continue
        if by_size and models[1].shape[1] > _MANY and leaders.stiffness:
            models = _only(models, leaders.at_some_size(models, len(ranked) - depth))
        if (allowance := allowance - costs[depth] * models[1].shape[1]) < 0:
            cause = f"candidates make {sum(widths)} columns, with too many subsets to search"
            raise refusal("candidates", f"{cause}: name fewer, or use forward or backward")
        skipped = _skip(models, widths[depth])
        for _ in design.columns_of[ranked[depth]]:
            models = _enter(models)
        if not (by_size or (useful := models[1][_DF] < skipped[1][_DF]).all()):
            models = _only(models, useful)  # A name that brings no slope would only blur the ties.
        models[1][_SIZE] += 1
        models[1][_CHOSEN] += bits[ranked[depth]]
        triangles, state = (np.concatenate(pair, -1) for pair in zip(models, skipped, strict=True))
        step = _BATCH_CELLS // (len(triangles) ** 2 + _OVERHEAD) + 1
        for at in reversed(range(0, state.shape[1], step)):
            pending.append((depth + 1, (triangles[..., at : at + step], state[:, at : at + step])))
    return [keep + tuple(x for x in names if won & bits[x]) for won in leaders.chosen.tolist()]


class _Leaders:
    """The best score so far and its choice of names: one for each size, or one in all."""

    def __init__(
        self, design: Design, keep: Names, ranked: Names, bits: dict[str, int], by_size: bool
    ):
        """The first to beat are the models that take the names in order."""
        self.design, self.by_size, nested = design, by_size, Solution(design, keep + ranked)
        ends = np.cumsum([len(design.columns(keep)), *(len(design.columns_of[x]) for x in ranked)])
        k = np.searchsorted([nested.columns.index(column) for column in nested.kept], ends)
        left = np.cumsum(nested.parts[::-1])[::-1]
        scores = (left[k] / left[0] + _TINY) / (1 if by_size else design.n - 1 - k)
        which = slice(None) if by_size else [scores.argmin()]
        self.scores, self.chosen = scores[which], np.cumsum([0, *map(bits.get, ranked)])[which]
        self.bars = with_ties(self.scores, design, by_size)

    @cached_property
    def stiffness(self) -> float:
        """Moving the scaled slopes from their best adds at least this times the move squared."""
        scaled = self.design.triangle[:-1, :-1] / np.maximum(self.design.spread[:-1], 1e-200)
        least = float(np.linalg.svd(scaled, compute_uv=False)[-1]) ** 2
        sound = least > 1e-4 and self.design.trace.max() < np.inf  # No column is redundant.
        return least * 0.999 * sound

    def at_some_size(self, models: Models, undecided: int) -> Array:
        """Which could lead, given that leaving out a name moves some slope to zero."""
        triangles, state = models
        slopes = triangles[:, -1].copy()
        for at in range(len(slopes)):
            slopes[at] /= triangles[at, at]
            slopes[at + 1 :] -= triangles[at + 1 :, at] * slopes[at]
        losses = np.tri(undecided, len(slopes), -1) @ np.sort(slopes.T**2).T * self.stiffness
        sizes = state[_SIZE].astype(int) + np.arange(undecided, 0, -1)[:, None]
        return np.asarray((state[_FLOOR] + losses <= self.bars[sizes] + 1e-12).any(axis=0))

    def judge(self, models: Models, trace: float) -> Array:
        """Takes note of any that lead, and says which could still lead to one that does."""
        triangles, state = models
        df, slots = state[_DF], state[_SIZE].astype(int) * self.by_size
        perfect = np.minimum(state[-1], trace) ** 2
        sse = state[_FLOOR] + np.einsum("ij,ij->j", triangles[:, -1], triangles[:, -1])
        scores = np.where(sse > perfect, sse, _TINY) / (1 if self.by_size else df)
        if len(good := (scores <= self.bars[slots]).nonzero()[0]):
            earlier, scores, places = self.scores.copy(), scores[good], slots[good]
            np.minimum.at(self.scores, places, scores)
            self.bars = with_ties(self.scores, self.design, self.by_size)
            self.chosen[self.bars < earlier] = 0
            tied = state[_CHOSEN, good] * (scores <= self.bars[places])
            np.maximum.at(self.chosen, places, tied.astype(int))
        # At best, one more name buys all that the undecided columns can explain.
        bars = self.bars.take(slots + 1, mode="clip") * (1 if self.by_size else df - 1)
        return np.asarray(state[_FLOOR] <= np.maximum(bars, perfect))


def _in_order(design: Design, keep: Names, names: Names) -> Names:
    """Wide factors first make the matrices small soonest; then the strongest rule out the most."""
    full = Solution(design, keep + names)
    require_rows(design, full.k)
    losses = np.zeros(len(design.labels))
    losses[full.kept] = full.slopes(full.k) ** 2 / np.vecdot(full.inverse, full.inverse)
    keys = {x: (len(c), sum(losses[c.start : c.stop])) for x, c in design.columns_of.items()}
    return tuple(sorted(names, key=keys.__getitem__, reverse=True))


def _root(design: Design, keep: Names, ranked: Names) -> tuple[Models, Array]:
    """The model of `keep` alone, and each column's trace, with all scaled to a spread of 1."""
    scale = (design.trace < np.inf) / np.maximum(design.spread, 1e-200)  # Constants become zero.
    order, trace = design.columns(keep + ranked), np.minimum(design.trace, design.spread) * scale
    upper = triangulate((design.triangle * scale)[:, [*order[::-1], -1]])
    lower = np.hstack([upper[:-1, :-1][::-1, ::-1], upper[:-1, -1:][::-1]])
    state = np.array(
        [upper[-1, -1] ** 2, design.n - 1, 0, 0, *(design.slack * scale)[[*order, -1]]]
    )
    root = lower[..., None], state[:, None]
    for _ in design.columns(keep):
        root = _enter(root)
    return root, trace


def _only(models: Models, wanted: Array) -> Models:
    return models[0].compress(wanted, axis=2), models[1].compress(wanted, axis=1)


def _skip(models: Models, width: int) -> Models:
    triangles, state = models
    state = np.concatenate([state[:_BLUR], state[_BLUR + width :]])
    state[_FLOOR] += (triangles[:width, -1] ** 2).sum(axis=0)
    return triangles[width:, width:], state


def _enter(models: Models) -> Models:
    """Project the next column out of the others, by rotations whose product has a closed form."""
    triangles, state = models
    column, others, blur = triangles[:, 0] + _TINY, triangles[:, 1:], state[_BLUR]
    running = lower_ones(len(column))
    lengths = np.sqrt(running @ column**2)
    state = np.concatenate([state[:_BLUR], state[_BLUR + 1 :]])
    state[_DF] -= 1
    if len(old := (lengths[-1] <= blur + 1e-100).nonzero()[0]):
        # A column with nothing new in it is skipped.
        column[:, old], column[0, old], lengths[:, old], blur = 0, 1, 1, blur.copy()
        state[_FLOOR, old] += others[0, -1, old] ** 2
        state[_DF, old], blur[old] = state[_DF, old] + 1, 0
    sums = (running @ (others * column[:, None]).reshape(len(column), -1)).reshape(others.shape)
    entered = others[1:] * (lengths[:-1] / lengths[1:])[:, None]
    entered -= sums[:-1] * (column[1:] / lengths[1:] / lengths[:-1])[:, None]
    state[_BLUR:] += abs(sums[-1]) * (blur / lengths[-1] ** 2)
    return entered, state
