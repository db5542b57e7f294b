"""Some of the ticked predictors tested as one block, with the others as its controls."""

from dataclasses import dataclass

from _tooling.apps.your_data import wording
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import listed
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show
from _tooling.common.templates import render
from adjr2 import Verdict


@dataclass(frozen=True)
class Outcome:
    """What adding the block does."""

    verdict: Verdict
    headline: str
    results: dict[str, str]  # Each figure by its label.
    sentence: str


def section(model: Model, choices: Choices) -> str:
    if not model.ticked:
        return ""
    block = names_in_block(model, choices)
    return render(
        "apps/your_data/templates/block.html",
        predictors=model.ticked,
        block=block,
        outcome=_outcome(block, model) if block else None,
    )


def names_in_block(model: Model, choices: Choices) -> list[str]:
    return [
        column.name for column in model.ticked if choices.get(f"block {column.index}") == "true"
    ]


def _outcome(block: list[str], model: Model) -> Outcome:
    comparison = model.compare_block(tuple(block))
    controls = [name for name in model.names if name not in block]
    reduced_model = listed(controls) if controls else "the intercept alone"
    return Outcome(
        verdict=comparison.verdict,
        headline=f"Adjusted R² {HEADLINES[comparison.verdict]}",
        results={
            "Adjusted R², controls": show(comparison.adj_r2_reduced),
            "With the block": show(comparison.adj_r2_full),
            "Change in R²": show(comparison.r2_change),
            "Partial F": show(comparison.f, f=True),
        },
        sentence=(
            f"Adding {listed(block)} to {reduced_model} changed R² by "
            f"{show(comparison.r2_change, 3)}, {wording.partial_f_test(comparison)}."
        ),
    )
