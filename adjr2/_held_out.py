"""What a model would do without one row, or without one fold of rows, found from the fit to all.

Method. Let Q be the orthonormal basis of the model's columns, the intercept among them. A row's
*leverage* h is the squared length of its row of Q. If its residual is e, then

    the error in predicting it from the other rows is  e / (1 − h),
    and leaving it out lowers the SSE by               e² / (1 − h).

For a fold with residuals e and rows Q_f of Q, the errors are likewise (I − Q_f Q_f')⁻¹ e.

These formulas subtract, and lose their digits when almost nothing is left: when h is nearly 1, or
one row holds nearly all of the SSE. Such a row or fold is *fragile*, and the model is refitted
without it. Leverages add up to k + 1, so only about that many can be fragile, however large n is.

A row's *index* is its place among the complete rows, and its *position* is its place in the table.
"""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import factorise_without_each
from adjr2._rows import Rows
from adjr2._solution import Solution

# If a subtraction leaves less than this share, too few of its digits are right.
_FRAGILE_SHARE = 1e-4


class WithoutEachRow(NamedTuple):
    """One model, with each row left out in turn. Every array has an entry for each complete row.

    Attributes:
        residuals: Each row's residual, in the fit to all.
        leverages: Its h.
        remainders: Its 1 − h, which keeps its digits even when h is nearly 1.
        errors: The error in predicting the row from all the others. NaN if its leverage is 1.
        sse: The SSE of the fit to the others. It is 0 if that is perfect, and NaN as `errors` is.
        lost: By the index of each row of leverage 1, a coefficient that has no estimate without it.
    """

    residuals: Array
    leverages: Array
    remainders: Array
    errors: Array
    sse: Array
    lost: dict[int, str]


class WithoutFold(NamedTuple):
    """Nested models, with one fold left out.

    Attributes:
        fold: Its place in the list of folds.
        errors: For each model, the errors in predicting the fold's rows from all the others.
        lost: A coefficient that has no estimate without the fold, if any. There are then no errors.
    """

    fold: int
    errors: list[Array]
    lost: str | None = None


class _Centred(NamedTuple):
    """Some number m of rows, centred at a model's means.

    Attributes:
        x: Shape (k, m). The columns that have a slope.
        y: Shape (m,). The response.
    """

    x: Array
    y: Array


def fitted_residuals(rows: Rows, solution: Solution) -> Array:
    """The residual of each complete row."""
    if solution.is_perfect:
        return np.zeros(solution.design.n)
    by_block = [_residuals(_centre(block, solution), solution) for block in rows.blocks()]
    return np.concatenate(by_block)


def without_each_row(rows: Rows, solution: Solution) -> WithoutEachRow:
    """The model of `solution`, with each of its rows left out in turn."""
    residuals_by_block = []
    leverages_by_block = []
    for block in rows.blocks():
        centred = _centre(block, solution)
        residuals_by_block.append(_residuals(centred, solution))
        leverages_by_block.append(_leverages(centred, solution))
    residuals = np.concatenate(residuals_by_block)
    leverages = np.concatenate(leverages_by_block)
    sse = solution.sse(solution.k)
    if sse == 0:
        residuals[:] = 0

    remainders = 1 - leverages
    fragile = remainders < _FRAGILE_SHARE
    errors = residuals / np.maximum(remainders, _FRAGILE_SHARE)  # Fragile rows are redone below.
    if solution.design.n == solution.k + 2:
        sse_without = np.zeros(len(errors))  # No degree of freedom is left.
    else:
        sse_without = sse - residuals * errors
        fragile |= sse_without < _FRAGILE_SHARE * sse

    result = WithoutEachRow(residuals, leverages, remainders, errors, sse_without, lost={})
    if fragile.any():
        _refit_rows(result, np.flatnonzero(fragile), rows, solution)
    return result


def without_each_fold(
    rows: Rows, models: list[Solution], folds: list[Array]
) -> Iterator[WithoutFold]:
    """The models without each fold of positions, in no fixed order.

    The first few columns of the last model must make each of the others.
    """
    largest = models[-1]
    z = largest.triangle[:-1, -1]  # The response's coordinates in Q.
    fragile = []
    for fold, positions in enumerate(folds):
        centred = _centre(rows.block(positions), largest)
        basis = np.empty((1 + largest.k, len(positions)))  # Q_f, transposed as a block is.
        basis[0] = 1 / sqrt(largest.design.n)
        np.matmul(largest.inverse.T, centred.x, out=basis[1:])
        # If a fold is fragile for any model, it is so for the largest.
        if _is_fragile(basis):
            fragile.append(fold)
            continue
        errors = []
        for model in models:
            residuals = centred.y - z[: model.k] @ basis[1 : 1 + model.k]
            if model.is_perfect:
                residuals[:] = 0
            errors.append(_errors_of_fold(basis[: 1 + model.k], residuals))
        yield WithoutFold(fold, errors)
    yield from _refit_folds(fragile, folds, rows, models)


def _is_fragile(basis: Array) -> bool:
    """Whether Q_f Q_f' has an eigenvalue near 1. That is a fold's counterpart of a leverage."""
    if np.vdot(basis, basis) < 1 - _FRAGILE_SHARE:  # The sum of all the eigenvalues.
        return False
    columns, size = basis.shape
    smaller_product = basis.T @ basis if size <= columns else basis @ basis.T
    return bool(np.linalg.eigvalsh(smaller_product)[-1] > 1 - _FRAGILE_SHARE)


def _errors_of_fold(basis: Array, residuals: Array) -> Array:
    """(I − Q_f Q_f')⁻¹ e, where `basis` is Q_f'."""
    columns, size = basis.shape
    if size <= columns:
        return np.linalg.solve(np.eye(size) - basis.T @ basis, residuals)
    # Woodbury's identity gives the same from a smaller matrix: e + Q_f (I − Q_f'Q_f)⁻¹ Q_f' e.
    weights = np.linalg.solve(np.eye(columns) - basis @ basis.T, basis @ residuals)
    errors: Array = residuals + weights @ basis
    return errors


def _refit_rows(result: WithoutEachRow, indexes: Array, rows: Rows, solution: Solution) -> None:
    """Replaces the entries of these rows by those from a fit without each."""
    positions = np.flatnonzero(rows.complete)[indexes]
    groups = [np.array([position]) for position in positions]  # Each row is left out alone.
    designs = factorise_without_each(rows, groups)
    for index, group, design in zip(indexes.tolist(), groups, designs, strict=True):
        refitted = Solution(design, solution.predictors)
        lost = _lost_coefficient(solution, refitted)
        if lost is None:
            row = _centre(rows.block(group), refitted)
            # Measured against the other rows alone, the row's leverage is h / (1 − h).
            result.remainders[index] = 1 / (1 + _leverages(row, refitted)[0])
            result.errors[index] = _errors_of_refit(row, refitted, solution)[0]
            result.sse[index] = refitted.sse(refitted.k)
        else:
            result.lost[index] = lost
            result.remainders[index] = 0
            result.errors[index] = np.nan
            result.sse[index] = np.nan
        result.leverages[index] = 1 - result.remainders[index]


def _refit_folds(
    fragile: list[int], folds: list[Array], rows: Rows, models: list[Solution]
) -> Iterator[WithoutFold]:
    designs = factorise_without_each(rows, [folds[fold] for fold in fragile])
    for fold, design in zip(fragile, designs, strict=True):
        refits = [Solution(design, model.predictors) for model in models]
        lost = _lost_coefficient(models[-1], refits[-1])
        errors = []
        if lost is None:
            for model, refitted in zip(models, refits, strict=True):
                centred = _centre(rows.block(folds[fold]), refitted)
                errors.append(_errors_of_refit(centred, refitted, model))
        yield WithoutFold(fold, errors, lost)


def _errors_of_refit(held_out: _Centred, refitted: Solution, whole: Solution) -> Array:
    if whole.is_perfect:
        return np.zeros(len(held_out.y))
    return _residuals(held_out, refitted)


def _lost_coefficient(whole: Solution, refitted: Solution) -> str | None:
    if refitted.k >= whole.k:
        return None
    return whole.design.labels[min(set(whole.kept) - set(refitted.kept))]


def _centre(block: Array, solution: Solution) -> _Centred:
    """Centres the block in place."""
    columns = block[1:]  # Centring takes the place of the intercept.
    columns -= solution.design.means[:, None]
    if solution.design.is_whole(solution.kept):
        return _Centred(x=columns[:-1], y=columns[-1])
    return _Centred(x=columns[solution.kept], y=columns[-1])


def _residuals(block: _Centred, solution: Solution) -> Array:
    fitted = solution.slopes(solution.k) @ block.x
    residuals: Array = block.y - fitted
    return residuals


def _leverages(block: _Centred, solution: Solution) -> Array:
    """1/n for the intercept, plus the squared length of the rest of a row of Q, which is XR⁻¹."""
    basis = solution.inverse.T @ block.x
    squared_lengths: Array = np.einsum("km,km->m", basis, basis)  # Over columns k, for each row m.
    return 1 / solution.design.n + squared_lengths
