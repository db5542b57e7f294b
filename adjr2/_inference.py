"""From a least-squares solution to the statistics that a caller gets: a `Fit` or a `Comparison`."""

from fractions import Fraction
from math import log, pi, sqrt
from typing import NamedTuple

from adjr2 import _fdist
from adjr2._design import Design, factorise, require_rows
from adjr2._layout import INTERCEPT
from adjr2._rows import Rows
from adjr2._solution import Solution
from adjr2._table import Names
from adjr2._ties import f_is_one
from adjr2.results import Comparison, Fit, ProductEquation, Relation
from adjr2.summary import adjust, comparison
from adjr2.terms import by_degree, products_among


class _CoefficientTable(NamedTuple):
    """Each column of the table maps a coefficient's label to its value, or to None."""

    estimates: dict[str, float | None]
    se: dict[str, float | None]
    t: dict[str, float | None]


class NestedSolutions(NamedTuple):
    """Two models on the same rows. The first few columns of the full one make the reduced one."""

    reduced: Solution
    full: Solution


def fit_design(design: Design, predictors: Names) -> Fit:
    """The fit of the design's response on these predictors."""
    return fit_leading(Solution(design, by_degree(predictors)), predictors)


def fit_leading(solution: Solution, predictors: Names) -> Fit:
    """The fit on `predictors`, which must be the solution's first few, or all, in any order."""
    design = solution.design
    columns = design.columns(predictors)
    n = design.n
    k = solution.count_kept(columns)
    require_rows(design, k)
    df = n - k - 1
    sse = solution.sse(k)
    sst = solution.sse(0)
    explained = sum(solution.sums_of_squares[:k])
    s = sqrt(sse / df)

    # A perfect fit has no F and no likelihood.
    r2 = 1.0
    f = p_value = aic = bic = None
    if sse > 0:
        r2 = explained / sst
        deviance = n * (log(2 * pi * sse / n) + 1)  # −2 times the greatest log-likelihood.
        parameters = k + 2  # The slopes, the intercept and the error variance.
        aic = deviance + 2 * parameters
        bic = deviance + log(n) * parameters
        if k > 0:
            f = (explained / k) / (sse / df)
            p_value = _fdist.tail(f, k, df)

    table = _coefficient_table(solution, columns, k, s)
    return Fit(
        predictors=predictors,
        n=n,
        k=k,
        df=df,
        sse=sse,
        sst=sst,
        s=s,
        r2=r2,
        adj_r2=adjust(sse, sst, n, k),
        f=f,
        p_value=p_value,
        aic=aic,
        bic=bic,
        coefficients=table.estimates,
        se=table.se,
        t=table.t,
        rows_dropped=design.rows_dropped,
        redundant=redundant_labels(solution, columns),
        levels=_levels(design, predictors),
        _equation=_product_equation(solution, predictors, k),
    )


def solve_rows(rows: Rows, predictors: Names) -> Solution:
    """The solution of one model on these rows, which must leave it a degree of freedom."""
    solution = Solution(factorise(rows), by_degree(predictors))
    require_rows(solution.design, solution.k)
    return solution


def solve_both(rows: Rows, reduced: Names, added: Names) -> NestedSolutions:
    """The solutions of two models on these rows, which must leave them a degree of freedom."""
    design = factorise(rows)
    full = _solve_full(design, reduced, added)
    require_rows(design, full.k)
    return NestedSolutions(reduced=Solution(design, by_degree(reduced)), full=full)


def _solve_full(design: Design, reduced: Names, added: Names) -> Solution:
    """The solution of the full model, whose first few columns are those of the reduced one."""
    return Solution(design, by_degree(reduced) + by_degree(added))


def compare_design(design: Design, reduced: Names, added: Names) -> Comparison:
    """The comparison of the model on `reduced` with the model on `reduced` and `added`."""
    full = _solve_full(design, reduced, added)
    require_rows(design, full.k)
    k = full.count_kept(design.columns(reduced))
    q = full.k - k

    # The parts of SST are added exactly, so that a small gain is not lost in a large sum.
    explained = Fraction(sum(full.sums_of_squares[:k]))
    gain = Fraction(sum(full.sums_of_squares[k:-1]))
    sse_full = Fraction(full.sums_of_squares[-1])
    sse_reduced = sse_full + gain
    sst = sse_reduced + explained

    # `sse` gives 0 for a fit that is perfect but for rounding.
    tie = False
    if full.sse(k) == 0:
        sse_reduced = sse_full = Fraction(0)
    elif full.is_perfect:
        sse_full = Fraction(0)
    elif q > 0:
        tie = f_is_one(full, k)

    return comparison(
        design.n,
        k,
        q,
        sse_reduced,
        sse_full,
        sst,
        tie=tie,
        rows_dropped=design.rows_dropped,
        redundant=redundant_labels(full, full.columns),
        levels=_levels(design, full.predictors),
    )


def _coefficient_table(
    solution: Solution, columns: list[int], k: int, s: float
) -> _CoefficientTable:
    """The table for the model on the first k kept columns, listed in the order of `columns`."""
    labels = solution.design.labels
    estimates: dict[str, float | None] = {INTERCEPT: None}
    for column in columns:
        estimates[labels[column]] = None
    se = estimates.copy()
    t = estimates.copy()

    for label, estimate, unit_error in solution.coefficients(k):
        estimates[label] = estimate
        se[label] = unit_error * s
        if s > 0:
            t[label] = estimate / (unit_error * s)
    return _CoefficientTable(estimates, se, t)


def _product_equation(solution: Solution, predictors: Names, k: int) -> ProductEquation | None:
    design = solution.design
    if not design.multiplies:
        return None
    labels = design.labels
    kept = solution.kept[:k]
    estimated = [INTERCEPT] + [labels[column] for column in kept]
    slopes = solution.slopes(k)
    intercept = float(design.means[-1] - design.means[kept] @ slopes)

    multiplies = {}
    relations = []
    for term in products_among(predictors):
        for column in design.columns_of[term]:
            multiplies[labels[column]] = [labels[part] for part in design.multiplies[column]]
            if column in solution.redundant:
                relations.append(_relation(solution, term, column))
    return ProductEquation(
        coefficients=dict(zip(estimated, [intercept, *slopes.tolist()], strict=True)),
        origins={labels[column]: origin for column, origin in design.origins.items()},
        multiplies=multiplies,
        relations=relations,
    )


def _relation(solution: Solution, term: str, column: int) -> Relation:
    design = solution.design
    weights = solution.stand_ins[:, solution.redundant.index(column)]
    estimated = [INTERCEPT] + [design.labels[kept] for kept in solution.kept]
    tolerance = design.tolerance[column] + abs(weights[1:]) @ design.tolerance[solution.kept]
    return Relation(
        term=term,
        label=design.labels[column],
        weights=dict(zip(estimated, weights.tolist(), strict=True)),
        tolerance=float(tolerance),
    )


def redundant_labels(solution: Solution, columns: list[int]) -> tuple[str, ...]:
    if solution.kept == solution.columns:
        return ()
    kept = set(solution.kept)
    return tuple(solution.design.labels[column] for column in columns if column not in kept)


def _levels(design: Design, predictors: Names) -> dict[str, Names]:
    if not design.levels:
        return {}
    return {name: design.levels[name] for name in predictors if name in design.levels}
