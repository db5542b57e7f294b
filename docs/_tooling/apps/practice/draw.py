"""What every kind of problem is made from: a setting, a possible fit and stock sentences."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from adjr2 import Comparison, f_range


@dataclass(frozen=True)
class Setting:
    who: str
    response: str
    rows: str
    factor: str
    predictors: list[str]


SETTINGS = [
    Setting(who, response, rows, factor, predictors.split())
    for who, response, rows, factor, predictors in [
        ("An actuary", "claim cost", "policies", "region", "age mileage tenure power deductible"),
        ("An agronomist", "yield", "plots", "variety", "rainfall nitrogen drainage acidity shade"),
        ("An estate agent", "price", "houses", "district", "area age bedrooms frontage distance"),
        ("A hospital", "length of stay", "patients", "ward", "age weight pulse dose severity"),
        ("A retailer", "turnover", "shops", "format", "footfall area staff parking rent"),
        ("An airline", "delay", "flights", "airport", "distance load wind traffic visibility"),
        ("A bank", "loss", "loans", "sector", "term balance income collateral rate"),
        ("A utility", "demand", "days", "tariff", "temperature wind daylight humidity price"),
        ("A school", "exam score", "pupils", "class", "attendance homework sleep age travel"),
        ("A factory", "strength", "batches", "supplier", "heat pressure time moisture speed"),
        ("An ecologist", "growth", "trees", "species", "girth altitude light rainfall crowding"),
    ]
]


class Draw(random.Random):
    """Seeded by the problem's name, which is what keeps its address stable."""

    def __init__(self, name: str, number: int, alternates: bool) -> None:
        super().__init__(name)
        # A stream of its own, so that rewording never changes a problem's figures.
        self.wording = random.Random(name)
        coin = random.Random(f"{name} verdict").random() < 0.5
        self.number, self.rises = number, number % 2 == 1 if alternates else coin
        self.setting = SETTINGS[number % len(SETTINGS)]
        self.predictors = self.sample(self.setting.predictors, len(self.setting.predictors))
        self.new = self.predictors[-1]

    def sums(self, q: int = 1, f: float | None = None) -> dict[str, Any]:
        """Whole sums with a whole mean square. F is near `f`, or on this problem's side of 1."""
        while True:
            k, df, mse = self.randint(1, 4), self.randint(8, 40), self.randint(4, 25)
            wanted = f or (self.uniform(1.1, 5) if self.rises else self.uniform(0.2, 0.95))
            gain = round(q * mse * wanted)
            if gain and (f or gain != q * mse):
                sizes = {"n": df + k + q + 1, "k": k} | ({"q": q} if q > 1 else {})
                return sizes | {"sse_reduced": df * mse + gain, "sse_full": df * mse}

    def total(self, sse: int) -> int:
        return 50 * (round(sse * self.uniform(1.4, 3.5) / 50) + 1)

    def unrelated(self, columns: Sequence[Sequence[int]], size: int) -> list[int]:
        """Whole numbers up to `size` that could be residuals from a regression on `columns`."""
        # RandomState, since numpy promises that its stream will never change.
        tries = np.random.RandomState(self.getrandbits(32))
        found = tries.randint(-size, size + 1, (3000, len(columns[0])), dtype=np.int64)
        found[:, -1] -= found.sum(axis=1)
        found = found[(abs(found[:, -1]) <= size) & ~(found @ np.transpose(columns)).any(axis=1)]
        return [int(value) for value in found[0]] if len(found) else [0] * len(columns[0])

    def say(self, *wordings: str) -> str:
        return self.wording.choice(wordings)

    def study(self, rows: object = "", predictors: object = "") -> str:
        """A first sentence, with either count if it is to be given."""
        s, one = self.setting, re.search(r"\b1\b", str(predictors))
        noun = self.say("predictor", "predictor", "explanatory variable") + "s" * (not one)
        sample, model = f"{rows or 'a sample of'} {s.rows}", f"{predictors or 'several'} {noun}"
        return self.say(
            f"{s.who} models {s.response} for {sample}, with {model}.",
            f"From records of {sample}, {s.who.lower()} regresses {s.response} on {model}.",
            f"{s.who} has data on {sample}, and fits a regression of {s.response} on {model}.",
            f"In the data from {sample}, {s.response} is regressed on {model}.",
            f"You are given a linear model of {s.response}, fitted to {sample} with {model}.",
            f"To explain {s.response} across {sample}, {s.who.lower()} uses {model}.",
        )

    def opening(self, n: int, k: int) -> str:
        return self.study(f"$n = {n}$", f"$k = {k}$")

    def story(self, c: Comparison, added: str = "") -> str:
        old = rf"$\mathrm{{SSE}}_R = {c.sse_reduced:.0f}$"
        old += "" if c.sst is None else rf" out of $\mathrm{{SST}} = {c.sst:.0f}$"
        new, added = rf"$\mathrm{{SSE}}_F = {c.sse_full:.0f}$", added or self.new
        before = self.say(
            f"The fit leaves {old}.", f"That model has {old}.", f"The result is {old}."
        )
        after = self.say(
            f"Adding {added} gives {new}.",
            f"A colleague adds {added} and reports {new}.",
            f"Refitted with {added} as well, it has {new}.",
            f"A second model, with {added} added, leaves {new}.",
        )
        return f"{self.opening(c.n, c.k)} {before} {after}"

    def find(self, what: str) -> str:
        return f"{self.say('Find', 'Calculate', 'Determine')} {what}."

    def verdict(self) -> str:
        return self.say(
            "What happens to adjusted R²?",
            "What does the addition do to adjusted R²?",
            "Which way does adjusted R² move, if at all?",
        )

    def is_settled(self, **figures: Any) -> bool:
        """However the figures were rounded, F is on one side of 1. Takes those of `f_range`."""
        low, high = f_range(**figures)
        return low > 1.03 or high < 0.97

    def is_clear(self, c: Comparison) -> bool:
        """On the side of 1 that this problem is meant to be, and not by a hair."""
        return c.f is not None and (1.08 < c.f < 9 if self.rises else 0.1 < c.f < 0.93)


def block(imports: str, given: dict[str, Any], after: str = "") -> str:
    """A fence that calls the first of `imports`, prints the comparison `c`, and runs `after`."""
    arguments = "".join(f"    {name}={value},\n" for name, value in given.items())
    code = f"c = {imports.split(',')[0]}(\n{arguments})\nprint(c)\n{after}".strip()
    return f"```python\nfrom adjr2 import {imports}\n\n{code}\n```"
