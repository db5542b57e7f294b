"""Several results on the same rows: a plain dict or list that prints as one table."""

from collections.abc import Callable, Iterable
from itertools import pairwise

from adjr2._printing import (
    PHONE_WIDTH,
    Printed,
    aligned,
    aligned_within_width,
    notes,
    show_p,
    show_statistic,
    wrap,
)
from adjr2._table import Names, without
from adjr2.formatting import format_number
from adjr2.results import Comparison, Fit, Verdict, verdict_for

# Adjusted R² that agree to this many places differ only by rounding error.
_TIE_PLACES = 12
_WIDEST_TABLE = PHONE_WIDTH + 2  # It is better to lose the margin than to break a row.
# What dropping a predictor does, by what adding it does.
_OPPOSITE = {
    Verdict.RISES: Verdict.FALLS,
    Verdict.UNCHANGED: Verdict.UNCHANGED,
    Verdict.FALLS: Verdict.RISES,
}


class Table(Printed, dict[str, Comparison]):
    """For each name, the comparison that adds it.

    Attributes:
        last: Whether each is added last, so that all share a full model. Otherwise each is added
            next, and all share a reduced one.
        untested: The predictors that have no entry, since they are parts of a product.
    """

    last = False
    untested: Names = ()

    def lines(self) -> list[str]:
        if not self:
            return ["{}"]
        comparisons = list(self.values())
        first = comparisons[0]
        if self.last:
            shared_score = first.adj_r2_full
            own_model = "without"
            turn = "last"
        else:
            shared_score = first.adj_r2_reduced
            own_model = "with"
            turn = "next"

        rows = [["", "q", "F", "p", own_model, "adding it"]]
        for name, comparison in self.items():
            own_score = comparison.adj_r2_reduced if self.last else comparison.adj_r2_full
            test = _f_and_p(comparison)
            score = _show_r2(own_score)
            rows.append([str(name), str(comparison.q), *test, score, comparison.verdict])
        if all(comparison.q == 1 for comparison in comparisons):
            rows = [[name, *others] for name, _q, *others in rows]

        lines = [
            f"n = {first.n}, adjusted R² = {_show_r2(shared_score)}",
            f"Adjusted R² {own_model} each, and what it",
            f"does when that one is added {turn}:",
            *_table(rows),
        ]
        if self.untested:
            lines += wrap(f"not tested, as parts of a product: {_listed(self.untested)}")
        return lines + _notes(comparisons)


class Steps(Printed, list[Comparison]):
    """The comparison that each step makes with all the steps before it.

    Attributes:
        added: The names that each comparison adds. They are kept by comparison, not by position,
            so that they stay right if the list is sorted or cut.
    """

    added: dict[Comparison, Names]

    def lines(self) -> list[str]:
        if not self:
            return ["[]"]
        rows = [["step", "ΔR²", "F", "p", "adj R²", ""]]
        legend = []
        for step, comparison in enumerate(self, start=1):
            change = _show_r2(comparison.r2_change)
            score = _show_r2(comparison.adj_r2_full)
            rows.append([str(step), change, *_f_and_p(comparison), score, comparison.verdict])
            names = self.added.get(comparison, ("?",))
            legend += wrap(f"step {step} adds {_listed(names)}")
        return [f"n = {self[0].n}", *aligned(rows), *legend, *_notes(self)]


class Path(Printed, list[Fit]):
    """Each fit of a search, shown as a change from the one above.

    Attributes:
        compare: Gives the comparison of a reduced model and what is added, on the search's rows.
    """

    compare: Callable[[Names, Names], Comparison]

    def lines(self) -> list[str]:
        if not self:
            return ["[]"]
        start = self[0]
        rows = [
            ["k", "", "F", "p", "adj R²", ""],
            [str(start.k), "start", "", "", _show_r2(start.adj_r2), ""],
        ]
        for old, new in pairwise(self):
            rows += self._rows_of_move(old, new)

        best = max(self, key=_merit)
        # The count and the change make one label, which has a line of its own if it is long.
        digits = max(len(k) for k, *_ in rows)
        rows = [[f"{k:{digits}}  {change}".rstrip(), *cells] for k, change, *cells in rows]
        lines = [f"n = {best.n}", *_table(rows)]
        if start.k > 0:
            lines += wrap(f"start: {_listed(start.predictors)}")
        lines += wrap(f"highest adj R²: {_listed(best.predictors)}")
        return lines + notes(self, "other")

    def _rows_of_move(self, old: Fit, new: Fit) -> list[list[str]]:
        """A row for each predictor that is dropped or added. The first has the move's figures."""
        dropped = without(old.predictors, new.predictors)
        added = without(new.predictors, old.predictors)
        if added and not dropped:
            comparison = self.compare(old.predictors, added)
            verdict = comparison.verdict
        elif dropped and not added:
            comparison = self.compare(new.predictors, dropped)
            verdict = _OPPOSITE[comparison.verdict]
        else:
            comparison = None  # There is an F only if one model is nested in the other.
            verdict = verdict_for(round(new.adj_r2 - old.adj_r2, _TIE_PLACES))

        changes = [f"- {name}" for name in dropped] + [f"+ {name}" for name in added]
        first_change = changes[0] if changes else ""
        rows = [[str(new.k), first_change, *_f_and_p(comparison), _show_r2(new.adj_r2), verdict]]
        for change in changes[1:]:
            rows.append(["", change, "", "", "", ""])
        return rows


def _table(rows: list[list[str]]) -> list[str]:
    """A line for each row, unless a long name would make the table much too wide for a phone."""
    lines = aligned(rows)
    if max(map(len, lines)) <= _WIDEST_TABLE:
        return lines
    return aligned_within_width(rows)


def _merit(fit: Fit) -> tuple[float, int]:
    """Higher adjusted R² is better and, in a tie, fewer predictors."""
    return round(fit.adj_r2, _TIE_PLACES), -len(fit.predictors)


def _listed(names: Iterable[str]) -> str:
    text = ", ".join(map(str, names))
    return text if text else "none"


def _show_r2(value: float | None) -> str:
    return "-" if value is None else format_number(value)


def _f_and_p(comparison: Comparison | None) -> list[str]:
    """The cells for F and its p-value, which are dashes if there is no F."""
    if comparison is None:
        return ["-", "-"]
    return [show_statistic(comparison.f, is_f=True), show_p(comparison.p_value)]


def _notes(comparisons: list[Comparison]) -> list[str]:
    lines = []
    if any(comparison.q > 0 and comparison.f is None for comparison in comparisons):
        lines.append("F is undefined for a perfect fit")
    return lines + notes(comparisons, "other")
