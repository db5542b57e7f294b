"""The best of all subsets of some candidates, by branch and bound.

Method. The candidates are decided one at a time, in or out, so the subsets are the leaves of a
binary tree. At any node, no subset below it can have a lower SSE than the model with every
undecided candidate put in. If even that SSE could not beat the best subset found so far, the whole
branch is ruled out. The tree is walked depth first, which keeps memory small, but a batch of nodes
at a time, so that numpy does the work and not Python.

This file walks the tree and limits the work. `_batch` holds the nodes and steps from a node to its
children. `_leaders` holds the best subsets so far and the bounds that rule a branch out.
"""

from typing import NamedTuple

import numpy as np

from adjr2._batch import Batch, first_batch, leave_out, put_in
from adjr2._design import Design, require_rows
from adjr2._leaders import Leaders, LeastMeanSquare, LeastSseOfEachSize, nested_models
from adjr2._solution import Solution
from adjr2._table import Names
from adjr2.errors import InputError

# Work and memory are both counted in cells: the numbers in the arrays that hold the models.
# A tree that takes no more than this with nothing ruled out, a few seconds, is always searched.
MAX_WORK = 600_000_000
# A larger tree is tried for this long, in case most of it can be ruled out, and is then refused.
_TRIAL_WORK = MAX_WORK // 12
_MODEL_CELLS = 12  # Roughly what a model costs beyond its triangle.
_BATCH_CELLS = 500_000  # A larger batch is split, to keep memory small.
_FEW_CELLS = 2500  # A batch no larger than this is cheaper to carry on with than to prune.


class _Decision(NamedTuple):
    """The decision about one candidate, which is made at one depth of the tree.

    Attributes:
        bit: The candidate's bit in a subset.
        width: Its number of columns.
        work: The work of putting it into one model.
    """

    bit: int
    width: int
    work: int


def best_subsets(design: Design, keep: Names, candidates: Names, by_size: bool) -> list[Names]:
    """The predictors of the best models, all of which hold `keep`.

    With `by_size`, there is a model for each number of candidates: the one with the least SSE.
    Otherwise there is just one, with the least mean square.
    """
    # The first candidate has the highest bit, which is how `_leaders` gives it any tie.
    bit_of = {name: 1 << place for place, name in enumerate(reversed(candidates))}
    order = _search_order(design, keep, candidates)
    bits_in_order = {name: bit_of[name] for name in order}

    start = nested_models(design, keep, bits_in_order)
    leaders = LeastSseOfEachSize(design, start) if by_size else LeastMeanSquare(design, start)
    _search(first_batch(design, keep, order), _decisions(design, bits_in_order), leaders)

    models = []
    for subset in leaders.subsets.tolist():
        chosen = [name for name in candidates if subset & bit_of[name]]
        models.append((*keep, *chosen))
    return models


def _search(root: Batch, decisions: list[_Decision], leaders: Leaders) -> None:
    """Walks the tree, and leaves the winners in `leaders`."""
    work_left = _work_allowed(decisions)
    pending = [(0, root)]  # Each batch, with its depth: how many candidates it has decided.
    while pending:
        depth, batch = pending.pop()
        if depth == len(decisions):
            leaders.judge(batch)
            continue
        # A model that is not judged here is not lost, since its child without the next candidate
        # is the same model.
        if batch.triangles.size > _FEW_CELLS:
            batch = batch.only(leaders.judge(batch))
            batch = leaders.shortlist(batch, undecided=len(decisions) - depth)
        if batch.model_count == 0:
            continue

        decision = decisions[depth]
        work_left -= decision.work * batch.model_count
        if work_left < 0:
            raise _too_many_subsets(decisions)
        # The last to be pushed is the first to be searched.
        for children in reversed(_branch(batch, decision, leaders)):
            pending.append((depth + 1, children))


def _branch(batch: Batch, decision: _Decision, leaders: Leaders) -> list[Batch]:
    """The models with the next candidate and then those without it, in batches."""
    with_it = leaders.worth_adding(put_in(batch, decision.width, decision.bit), before=batch)
    without_it = leave_out(batch, decision.width)
    children = with_it.followed_by(without_it)
    undecided_columns = len(children.triangles)
    return children.split(most=_BATCH_CELLS // _cells(undecided_columns) + 1)


def _search_order(design: Design, keep: Names, candidates: Names) -> Names:
    """The candidates in the order in which to decide them.

    Those with the most columns come first, since they shrink the triangles soonest. Among equals
    the strongest come first, since a branch that leaves a strong candidate out is soon ruled out.
    Strength is what the full model loses without each of a candidate's columns, added up.
    """
    full = Solution(design, keep + candidates)
    require_rows(design, full.k)
    # Dropping one column from the full model adds to the SSE its squared slope, divided by its
    # diagonal entry in the inverse of X'X.
    diagonal = np.vecdot(full.inverse, full.inverse)
    loss = np.zeros(len(design.labels))
    loss[full.kept] = full.slopes(full.k) ** 2 / diagonal
    loss_of = loss.tolist()

    def width_and_strength(name: str) -> tuple[int, float]:
        columns = design.columns_of[name]
        return len(columns), sum(loss_of[columns.start : columns.stop])

    return tuple(sorted(candidates, key=width_and_strength, reverse=True))


def _decisions(design: Design, bits: dict[str, int]) -> list[_Decision]:
    """A decision for each candidate in `bits`, in that order."""
    decisions = []
    undecided_columns = len(design.columns(tuple(bits)))
    for name, bit in bits.items():
        work = 0
        for _ in design.columns_of[name]:
            work += _cells(undecided_columns)
            undecided_columns -= 1
        decisions.append(_Decision(bit=bit, width=len(design.columns_of[name]), work=work))
    return decisions


def _cells(undecided_columns: int) -> int:
    """About how many cells hold one model, which is also the work of putting in its next column."""
    return undecided_columns**2 + _MODEL_CELLS


def _work_allowed(decisions: list[_Decision]) -> int:
    whole_tree = 0
    for depth, decision in enumerate(decisions):
        whole_tree += decision.work * 2**depth  # The models double at each depth.
    return MAX_WORK if whole_tree <= MAX_WORK else _TRIAL_WORK


def _too_many_subsets(decisions: list[_Decision]) -> InputError:
    columns = sum(decision.width for decision in decisions)
    cause = f"candidates make {columns} columns, with too many subsets to search"
    return InputError("candidates", f"{cause}: name fewer, or use forward or backward")
