"""What every kind of problem is made from: a setting, a possible fit and stock sentences."""

import random
from dataclasses import dataclass
from typing import Any

from adjr2 import Comparison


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

    def __init__(self, name: str, number: int) -> None:
        super().__init__(name)
        self.number, self.rises = number, number % 2 == 1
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

    def opening(self, n: int, k: int) -> str:
        s = self.setting
        predictors = "predictor" if k == 1 else "predictors"
        return f"{s.who} models {s.response} for $n = {n}$ {s.rows}, with $k = {k}$ {predictors}."

    def story(self, c: Comparison, added: str = "") -> str:
        total = "" if c.sst is None else rf" out of $\mathrm{{SST}} = {c.sst:.0f}$"
        return (
            rf"{self.opening(c.n, c.k)} The fit leaves "
            rf"$\mathrm{{SSE}}_R = {c.sse_reduced:.0f}${total}. "
            rf"Adding {added or self.new} gives $\mathrm{{SSE}}_F = {c.sse_full:.0f}$."
        )

    def is_clear(self, c: Comparison) -> bool:
        """On the side of 1 that this problem is meant to be, and not by a hair."""
        return c.f is not None and (1.08 < c.f < 9 if self.rises else 0.1 < c.f < 0.93)


def block(imports: str, given: dict[str, Any], after: str = "") -> str:
    """A fence that calls the first of `imports`, prints the comparison `c`, and runs `after`."""
    arguments = "".join(f"    {name}={value},\n" for name, value in given.items())
    code = f"c = {imports.split(',')[0]}(\n{arguments})\nprint(c)\n{after}".strip()
    return f"```python\nfrom adjr2 import {imports}\n\n{code}\n```"
