"""What every kind of problem is made from: a setting, a possible fit and stock sentences."""

import random
from dataclasses import dataclass
from typing import Any

import adjr2
from _tooling.slips import short
from adjr2 import Comparison

ASK_F = "Find the partial $F$. <!-- ask: f -->"
ASK_VERDICT = "What happens to adjusted R²? <!-- ask: verdict -->"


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


@dataclass(frozen=True)
class Draft:
    """Unless it is `fair`, it is thrown away and drawn again."""

    question: str
    solution: str
    code: str
    fair: bool = True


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


def call(function: str, given: dict[str, Any], before: str = "", after: str = "") -> str:
    """A block that prints one comparison, held in `c`."""
    arguments = "".join(f"    {name}={value},\n" for name, value in given.items())
    lines = [
        f"from adjr2 import {function}{', thresholds' * ('thresholds' in after)}\n",
        before,
        f"c = {function}(\n{arguments})",
        "print(c)",
        after,
    ]
    return "\n".join(filter(None, lines))


def equals(value: float | None) -> str:
    assert value is not None
    exact = abs(round(value, 4) - value) < 1e-12
    return f"= {short(value)}" if exact else rf"\approx {adjr2.format_number(value)}"


def count_df(c: Comparison) -> str:
    return rf"The full model has $\nu = {c.n} - {c.k} - {c.q} - 1 = {c.df_full}$."


def work_f(c: Comparison) -> str:
    assert c.sse_reduced is not None and c.sse_full is not None
    old, new = short(c.sse_reduced), short(c.sse_full)
    gain = f"{old} - {new}" if c.q == 1 else f"({old} - {new})/{c.q}"
    return f"$$\nF = \\frac{{{gain}}}{{{new}/{c.df_full}}} {equals(c.f)}\n$$"


def conclude(c: Comparison) -> str:
    return {
        "rises": "$F$ exceeds 1, so adjusted R² rises.",
        "unchanged": "It is a tie, so adjusted R² is unchanged.",
        "falls": "$F$ is below 1, so adjusted R² falls.",
    }[c.verdict]


def paragraphs(*parts: str) -> str:
    return "\n\n".join(parts)
