"""What every kind of problem is made from: a setting, a possible fit and stock sentences.

A published problem keeps its figures only while the same random numbers are drawn in the same
order, so no call to the generator may be added, removed or moved.
"""

import random
import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from _tooling.apps.practice.settings import SETTINGS
from _tooling.common.numbers import show
from adjr2 import Comparison, f_range

# Few random vectors are exactly orthogonal to two columns, but one batch is usually enough for one.
_BATCHES = 10
_TRIES_IN_A_BATCH = 300
# A count that is one, however it is written: "1" or "$k = 1$", but not "12".
_ONE = re.compile(r"\b1\b")


class Draw(random.Random):
    """The random numbers of one problem. Its name is the seed, which keeps its address stable."""

    def __init__(self, name: str, number: int, alternates: bool) -> None:
        super().__init__(name)
        self.name = name
        self.number = number
        # A stream of its own, so that rewording never changes a problem's figures.
        self.wording = random.Random(name)
        # Whether adjusted R² is to rise in this problem.
        if alternates:
            self.rises = number % 2 == 1
        else:
            self.rises = random.Random(f"{name} verdict").random() < 0.5
        self.setting = SETTINGS[number % len(SETTINGS)]
        self.predictors = self.sample(self.setting.predictors, len(self.setting.predictors))
        self.new = self.predictors[-1]

    def in_turn(self, kinds: Sequence[str]) -> str:
        """One of these, chosen so that a topic's problems use each equally often.

        It stays the same when the figures are drawn again, or the kinds that are seldom fair
        would seldom be seen.
        """
        turn, place = divmod(self.number, len(kinds))
        return random.Random(f"turn {turn}").sample(kinds, len(kinds))[place]

    # Figures

    def sums(self, q: int = 1, f: float | None = None) -> dict[str, Any]:
        """Arguments for `compare`: whole sums of squares, with a whole mean square.

        F is near `f` if that is given, and otherwise on this problem's side of 1.
        """
        while True:
            k = self.randint(1, 4)
            df = self.randint(8, 40)
            mse = self.randint(4, 25)
            target_f = self._f_on_its_side() if f is None else f
            gain = round(q * mse * target_f)
            accidental_tie = f is None and gain == q * mse
            if gain > 0 and not accidental_tie:
                break
        given = {"n": df + k + q + 1, "k": k}
        if q > 1:
            given["q"] = q
        return given | {"sse_reduced": df * mse + gain, "sse_full": df * mse}

    def _f_on_its_side(self) -> float:
        if self.rises:
            return self.uniform(1.1, 5)
        return self.uniform(0.2, 0.95)

    def total(self, sse: int) -> int:
        """An SST that is well above this SSE, and a multiple of 50."""
        fifties = round(sse * self.uniform(1.4, 3.5) / 50)
        return 50 * (fifties + 1)

    def unrelated(self, columns: Sequence[Sequence[int]], size: int) -> list[int]:
        """Whole numbers up to `size` that could be residuals from a regression on `columns`.

        They sum to zero and are orthogonal to each column. If none are found, all are zero.
        """
        n = len(columns[0])
        # RandomState, since numpy promises that its stream will never change.
        generator = np.random.RandomState(self.getrandbits(32))
        for _ in range(_BATCHES):
            tries = generator.randint(-size, size + 1, (_TRIES_IN_A_BATCH, n), dtype=np.int64)
            tries[:, -1] -= tries.sum(axis=1)  # Each try's last entry brings its sum to zero.
            tries = tries[abs(tries[:, -1]) <= size]
            for column in columns:
                tries = tries[tries @ column == 0]
            if len(tries) > 0:
                return [int(value) for value in tries[0]]
        return [0] * n

    def which_are_true(self, is_true: Mapping[str, bool]) -> dict[str, str]:
        """Five choices such as "I, III", for statements by numeral, each with what is wrong."""
        sizes = range(len(is_true) + 1)
        subsets = [subset for size in sizes for subset in combinations(is_true, size)]
        right = tuple(numeral for numeral in is_true if is_true[numeral])
        wrong = self.sample([subset for subset in subsets if subset != right], 4)
        choices = {}
        for subset in subsets:
            if subset == right or subset in wrong:
                misjudged = sorted(set(subset) ^ set(right))
                choices[", ".join(subset) or "none"] = _look_again_at(misjudged)
        return choices

    # Tests of a fair draw

    def is_clear(self, c: Comparison) -> bool:
        """Whether F is on this problem's side of 1, and neither very near to 1 nor far from it."""
        if c.f is None:
            return False
        if self.rises:
            return 1.08 < c.f < 9
        return 0.1 < c.f < 0.93

    def is_settled(self, **figures: Any) -> bool:
        """Whether F stays clear of 1, however these arguments of `f_range` were rounded."""
        low, high = f_range(**figures)
        return low > 1.03 or high < 0.97

    # Sentences

    def restart_wording(self) -> None:
        self.wording.seed(f"{self.name} wording")

    def say(self, *wordings: str) -> str:
        """One of these wordings."""
        return self.wording.choice(wordings)

    def study(self, rows: object = "", predictors: object = "") -> str:
        """A first sentence, with the count of rows and of predictors if they are given."""
        who = self.setting.who
        response = self.setting.response
        noun = self.say("predictor", "predictor", "explanatory variable")
        if not _ONE.search(str(predictors)):
            noun += "s"
        sample = f"{rows or 'a sample of'} {self.setting.rows}"
        model = f"{predictors or 'several'} {noun}"
        return self.say(
            f"{who} models {response} for {sample}, with {model}.",
            f"From records of {sample}, {who.lower()} regresses {response} on {model}.",
            f"{who} has data on {sample}, and fits a regression of {response} on {model}.",
            f"In the data from {sample}, {response} is regressed on {model}.",
            f"You are given a linear model of {response}, fitted to {sample} with {model}.",
            f"To explain {response} across {sample}, {who.lower()} uses {model}.",
        )

    def opening(self, n: int, k: int) -> str:
        """A first sentence that gives both counts by their symbols."""
        return self.study(f"$n = {n}$", f"$k = {k}$")

    def story(self, c: Comparison, added: str = "") -> str:
        """An opening, and the SSE before and after the addition. By default, `new` is added."""
        added = added or self.new
        reduced = rf"$\mathrm{{SSE}}_R = {show(c.sse_reduced, 0)}$"
        if c.sst is not None:
            reduced += rf" out of $\mathrm{{SST}} = {show(c.sst, 0)}$"
        full = rf"$\mathrm{{SSE}}_F = {show(c.sse_full, 0)}$"
        before = self.say(
            f"The fit leaves {reduced}.",
            f"That model has {reduced}.",
            f"The result is {reduced}.",
        )
        after = self.say(
            f"Adding {added} gives {full}.",
            f"A colleague adds {added} and reports {full}.",
            f"Refitted with {added} as well, it has {full}.",
            f"A second model, with {added} added, leaves {full}.",
        )
        return f"{self.opening(c.n, c.k)} {before} {after}"

    def find(self, what: str) -> str:
        """The instruction to find something."""
        verb = self.say("Find", "Calculate", "Determine")
        return f"{verb} {what}."

    def verdict(self) -> str:
        """The question of which way adjusted R² moves."""
        return self.say(
            "What happens to adjusted R²?",
            "What does the addition do to adjusted R²?",
            "Which way does adjusted R² move, if at all?",
        )


def _look_again_at(numerals: list[str]) -> str:
    if not numerals:
        return ""
    listed = "all three" if len(numerals) == 3 else " and ".join(numerals)
    return f"Look again at {listed}. The worked solution gives the reason for each."
