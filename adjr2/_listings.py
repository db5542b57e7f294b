"""Several results on the same rows: a plain dict or list that prints as one table."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from adjr2._numbers import format_number, to_figures
from adjr2._printing import Printed, aligned, notes, show_f, wrap
from adjr2._table import Names
from adjr2.results import Comparison, Fit, verdict_for


class Table(Printed, dict[str, Comparison]):
    """For each name, the comparison that adds it: `last` of all, or else next."""

    last = False

    def lines(self) -> list[str]:
        if not (rows := list(self.values())):
            return ["{}"]
        shared, own = ("full", "reduced") if self.last else ("reduced", "full")
        column, turn = ("without", "last") if self.last else ("with", "next")
        table = [["", "q", "F", "p", column, "adding it"]]
        for name, c in self.items():
            table.append([str(name), str(c.q), *_test(c), _score(c, f"adj_r2_{own}"), c.verdict])
        if all(c.q == 1 for c in rows):
            table = [[name, *others] for name, _, *others in table]
        score = _score(rows[0], f"adj_r2_{shared}")
        top = [f"n = {rows[0].n}, adjusted R² = {score}", f"Adjusted R² {column} each, and what it"]
        return [*top, f"does when that one is added {turn}:", *aligned(table), *_notes(rows)]


class Steps(Printed, list[Comparison]):
    """The comparison that each step makes with all the steps before it."""

    added: dict[Comparison, Names]

    def lines(self) -> list[str]:
        table, names = [["step", "ΔR²", "F", "p", "adj R²", ""]], []
        for step, c in enumerate(self, 1):
            table.append([str(step), _score(c, "r2_change"), *_test(c), _score(c), c.verdict])
            names += wrap(f"step {step} adds {', '.join(map(str, self.added.get(c, '?')))}")
        return [f"n = {self[0].n}", *aligned(table), *names, *_notes(self)] if self else ["[]"]


class Path(Printed, list[Fit]):
    """Each fit of a search, shown as a change from the one above."""

    compare: Callable[[Names, Names], Comparison]

    def lines(self) -> list[str]:
        if not self:
            return ["[]"]
        table = [["k", "", "F", "p", "adj R²", ""]]
        table.append([str(self[0].k), "start", "", "", _score(self[0], "adj_r2"), ""])
        best = self[0]
        for old, new in pairwise(self):
            gone, come, c, verdict = self._move(old, new)
            first, *others = [f"- {x}" for x in gone] + [f"+ {x}" for x in come] or [""]
            table.append([str(new.k), first, *_test(c), _score(new, "adj_r2"), verdict])
            table += [["", change, *[""] * 4] for change in others]
            best = max(best, new, key=lambda fit: (round(fit.adj_r2, 12), -len(fit.predictors)))
        start, top = (", ".join(map(str, fit.predictors)) or "none" for fit in (self[0], best))
        ends = [*wrap(f"start: {start}") * bool(self[0].k), *wrap(f"highest adj R²: {top}")]
        return [f"n = {best.n}", *aligned(table, labels=2), *ends, *notes(self, "other")]

    def _move(self, old: Fit, new: Fit) -> tuple[Names, Names, Comparison | None, str]:
        """What goes and what comes. There is an F only if one model holds the other."""
        gone = tuple(name for name in old.predictors if name not in new.predictors)
        come = tuple(name for name in new.predictors if name not in old.predictors)
        c, lead = None, round(new.adj_r2 - old.adj_r2, 12)
        if bool(gone) != bool(come):
            c = self.compare((new if gone else old).predictors, gone + come)
            lead = {"rises": 1, "unchanged": 0, "falls": -1}[c.verdict] * (-1 if gone else 1)
        return gone, come, c, verdict_for(lead)


def _score(result: Any, name: str = "adj_r2_full") -> str:
    return format_number(getattr(result, name))


def _test(c: Comparison | None) -> list[str]:
    if c is None or c.f is None or c.p_value is None:
        return ["-", "-"]
    if c.f < 1e7:
        f = show_f(c.f, format_number(c.f, 2 if c.f < 1e3 else 0))
    else:
        f = f"{to_figures(c.f, 2):.1e}"
    return [f, "<0.001" if c.p_value < 1e-3 else format_number(c.p_value, 3)]


def _notes(rows: list[Comparison]) -> list[str]:
    perfect = any(c.q and c.f is None for c in rows)
    return ["F is undefined for a perfect fit"] * perfect + notes(rows, "other")
