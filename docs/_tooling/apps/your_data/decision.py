"""The terms that the reader is asking about, and the evidence on adding them.

Everything below the list of predictors is about one pair of models, on the same rows. The full
model has the ticked terms, and the term in question even if that is not ticked.
"""

from collections import defaultdict
from enum import StrEnum
from functools import cached_property
from typing import Any

import adjr2
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.terms import Term, Variable, names_of, predictors_of, variables_of
from _tooling.common.bridge import progress
from adjr2 import Comparison, CrossValidation, Fit

LAST_STEP = "last step"  # The `focus` that asks about a block.
SIGNIFICANCE_LEVEL = 0.05

Steps = dict[int, list[Term]]  # By the reader's number for each, in order. None is empty.


class Prediction(StrEnum):
    """What adding the terms does to the leave-one-out error."""

    FALLS = "falls"
    TOO_CLOSE = "is too close to call"
    RISES = "rises"


def prediction(errors: CrossValidation) -> Prediction:
    change = errors.mse_full - errors.mse_reduced
    if abs(change) <= errors.se:
        return Prediction.TOO_CLOSE
    return Prediction.FALLS if change < 0 else Prediction.RISES


def is_significant(comparison: Comparison) -> bool:
    return comparison.p_value is not None and comparison.p_value < SIGNIFICANCE_LEVEL


def critical_value(n: int, k: int, q: int) -> float:
    """Return the F that is significant."""
    threshold = adjr2.thresholds(n=n, k=k, q=q, level=SIGNIFICANCE_LEVEL)["f_test"]
    assert threshold is not None  # Only AICc can lack a threshold.
    return threshold


class Decision:
    """Whether to add some terms to the other ticked ones."""

    def __init__(self, model: Model, added: tuple[Term, ...]) -> None:
        self.model = model
        self.added = list(added)
        self.reduced = [term for term in model.ticked if term not in added]
        self.full = self.reduced + self.added
        self.name = listed(names_of(self.added))
        self.is_ticked = added[0] in model.ticked

    @property
    def in_table_order(self) -> list[Term]:
        """The terms of the full model."""
        return [term for term in self.model.candidates if term in self.full]

    @property
    def arguments(self) -> dict[str, Any]:
        """The two models, as adjr2's functions take them."""
        return {
            "response": self.model.response.name,
            "reduced": predictors_of(self.reduced),
            "added": predictors_of(self.added),
        }

    @cached_property
    def evidence(self) -> adjr2.Assessment:
        progress("Weighing the evidence", 0.6)
        return adjr2.assess(self.model.data(), **self.arguments)

    @property
    def is_partly_redundant(self) -> bool:
        """Whether an added column brings no slope, as when one factor is nested in another."""
        evidence = self.evidence
        added_columns = len(evidence.full.coefficients) - len(evidence.reduced.coefficients)
        return evidence.comparison.q < added_columns

    @property
    def centred(self) -> list[Variable]:
        """The numbers that a product of the full model multiplies."""
        products = [term for term in self.full if term.is_product]
        return [variable for variable in variables_of(products) if not variable.is_factor]

    @cached_property
    def fit_at_the_means(self) -> Fit:
        """The full model, with each of those numbers measured from its mean."""
        if not self.centred:
            return self.evidence.full
        data = self.model.data()
        is_used = ~self.model.unusable(self.full)
        for variable in self.centred:
            data[variable.name] = variable.values - variable.values[is_used].mean()
        response = self.model.response.name
        return adjr2.fit(data, response=response, predictors=predictors_of(self.full))

    def steps(self, choices: Choices) -> Steps:
        """Return the steps of the full model. A term that is not ticked has the last to itself."""
        steps = ticked_steps(self.model, choices)
        if not self.is_ticked:
            steps[max(steps, default=0) + 1] = self.added
        return steps


def ticked_steps(model: Model, choices: Choices) -> Steps:
    """A term is in the first step unless it was moved, and a product is never before its parts."""
    steps = defaultdict(list)
    for term in model.ticked:
        chosen = [int(choices.get(f"step {each.key}", "1")) for each in (term, *term.parts)]
        steps[max(chosen)].append(term)
    return dict(sorted(steps.items()))


def questions(model: Model, choices: Choices) -> dict[str, tuple[Term, ...]]:
    """Return the terms that would be added, by each `focus` that the reader may choose."""
    added: dict[str, tuple[Term, ...]] = {}
    for term in model.candidates:
        if term in model.comparisons:
            added[term.key] = (term,)
        elif term in model.held:  # It can leave only together with its products.
            products = [other for other in model.ticked if term in other.parts]
            added[term.key] = (term, *products)
    steps = ticked_steps(model, choices)
    if steps:
        added[LAST_STEP] = tuple(steps[max(steps)])
    return added


def chosen_focus(model: Model, choices: Choices) -> str | None:
    """Return the reader's choice, or else their latest tick. None if no term can be tested."""
    possible = questions(model, choices)
    measurements = [term for term in model.unticked if not term.variables[0].column.looks_like]
    latest = [term for term in model.ticked if term.key == choices.get("latest")]
    by_default = [*latest, *reversed(model.ticked), *measurements, *model.unticked]
    preferences = [choices.get("focus"), *(term.key for term in by_default)]
    return next((focus for focus in preferences if focus in possible), None)
