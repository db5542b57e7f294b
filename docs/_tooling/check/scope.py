"""All that an example computes, and whether a written number is one of those values."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import adjr2
from _tooling.common.notation import describe
from _tooling.common.numbers import read_number
from _tooling.page.derived import MANY, cases_of, completed
from _tooling.page.execute import Run
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Values, Written, slug

Keys = tuple[str, ...]  # The names of the values that a symbol or a phrase may mean.
LEVELS = (0.001, 0.01, 0.05, 0.1, 0.025, 0.9, 0.95, 0.99)
_NO_NUMBER = str | None
_UNKNOWN = (
    "which the example does not compute. Compute it in the block, show its arithmetic, "
    "or follow it with <!-- exempt: why -->"
)


class Wrong(Exception):
    """What is wrong with a claim, and how to mend it."""


def present(keys: Keys, case: Values) -> list[str]:
    """A name without a model serves only a result that has one model."""
    usable = (key for key in keys if key in case and not isinstance(case[key], _NO_NUMBER))
    return [key for key in usable if f"{key}_full" not in case]


@dataclass
class Scope:
    cases: list[Values]
    named: Values  # What a note may name.
    inputs: list[Any]  # The arguments of the block's calls.
    loose: list[Any]  # Its literals, printed numbers and variables.
    story: str
    worked: list[float] = field(default_factory=list)  # From the page's own arithmetic.
    _derived: dict[tuple[int, ...], Any] = field(default_factory=dict)  # Copies share it.

    @classmethod
    def of(cls, runs: list[Run], shown: str, story: str) -> "Scope":
        named = {name: value for run in reversed(runs) for name, value in run.named.items()}
        inputs = [v for run in runs for call in run.calls for v in call.arguments.values()]
        spaced = re.sub(r"(?<=\d)_(?=\d)", "", shown).replace(",", ", ")
        loose = [read_number(text) for text in re.findall(rf"(?<![\w.])-?{NUMBER}%?", spaced)]
        loose += [number for run in runs for number in run.numbers()]
        cases = [case for run in runs for case in cases_of(run)]
        inputs = [value for value in inputs if isinstance(value, Real)]
        return cls(cases, {"level": 0.05} | named | {"bar": 1.0}, inputs, loose, story)

    def narrowed(self, variable: str) -> "Scope | None":
        """To the result in this variable, or in this row of a printed table."""
        prefix = f"{slug(variable, plain=True)}_"
        own = {n.removeprefix(prefix): v for n, v in self.named.items() if n.startswith(prefix)}
        is_result = {"n", "verdict", "f"} & own.keys()
        return replace(self, cases=[completed(own)], named=self.named | own) if is_result else None

    def quoted_in(self, text: str) -> "Scope":
        """To the results whose F is in the text, unless it sets one against another."""
        figures = [Written(number) for number in re.findall(r"\d*\.\d+", text)]
        cases = [c for c in self.cases if "f" in c and any(n.fits(c["f"]) for n in figures)]
        contrast = re.search(r"(?i)\b(unlike|whereas|while|but|yet|other|both|contrast)\b", text)
        return replace(self, cases=cases) if cases and not contrast else self

    def found(self, keys: Keys) -> Iterator[tuple[str, Any]]:
        # A bare F is the partial one, if there is one and the text speaks of no other.
        partial = "f" in keys and "f_test" not in keys and any("f" in case for case in self.cases)
        if partial and not re.search("overall|global|omnibus|whole|ANOVA", self.story):
            keys = tuple(key for key in keys if "overall" not in key)
        for case in self.cases:
            for key in present(keys, case):
                yield key, case[key]
                if key.endswith("_change") or (key == "t" and not case.get("signed_t")):
                    yield key, -case[key]

    def values(self, keys: Keys) -> list[Any]:
        return [value for _, value in self.found(keys)]

    def known(self) -> list[Any]:
        cases = self.cases[: 1 if len(self.cases) > 6 * MANY else None]
        if (key := tuple(map(id, cases))) not in self._derived:
            names = tuple({name for case in cases for name in case})
            values = {(type(v), str(v)): v for v in replace(self, cases=cases).values(names)}
            self._derived[key] = cases, list(values.values())  # The cases, to keep their ids.
        return [*self._derived[key][1], *self.loose, *self.worked, 0, 1, 2]

    def knows(self, number: Written) -> bool:
        """A size may be given without its sign, and a block may hold 19% as 19."""
        shares = [float(v) / 100 for v in self.loose if "%" in number.text and v > 2]
        return any(number.fits(v) or (v < 0 and number.fits(-v)) for v in self.known() + shares)

    def hold(self, number: Written, keys: Keys = ()) -> None:
        """To the values that it is tied to or, if there are none, to some value of the example."""
        values = self.values(keys)
        if not values and not self.knows(number):
            raise Wrong(f"has {number.text}, {_UNKNOWN}")
        if not values or any(map(number.fits, values)):
            return
        # The page may have worked out a value that the block lacks, such as a wrong turn.
        if not any(map(number.fits, self.worked)) or replace(self, worked=[]).knows(number):
            raise Wrong(f"has {number.text} for {self.explain(keys)}")

    def explain(self, keys: Keys) -> str:
        options = (f"{describe(key)}, which is {float(v):.8g}" for key, v in self.found(keys))
        return "; or for ".join(list(dict.fromkeys(options))[:4])

    def by_note(self, note: str) -> list[Any]:
        """A note holds a name, or a Python expression in names and in adjr2."""
        library = vars(math) | {name: getattr(adjr2, name) for name in adjr2.__all__} | vars(adjr2)
        flat = re.sub(r"len\((\w+)\)", r"len_\1", re.sub(r"(?<=\w)\.(?=[a-z])", "_", note))
        found = [self.named[flat]] if flat in self.named else []
        for case in [{}, *self.cases[:MANY]] if not found else ():
            named = {n: float(v) for n, v in (case | self.named).items() if not isinstance(v, str)}
            for expression in {flat, note} if re.search("[a-z]", note) else ():
                with suppress(Exception):
                    found.append(float(eval(expression, library, named)))
        if not found:
            known = ", ".join(self.named)
            raise Wrong(f"has the note “{note}”, which names no value. Known here: {known}")
        return found

    def hold_to_note(self, number: Written, note: str) -> None:
        values = self.by_note(note)
        if not any(not isinstance(value, str) and number.fits(value) for value in values):
            raise Wrong(f"has {number.text} for {note}, which is {values[0]}")
        self.loose.append(number.value)  # Arithmetic may now use it.
