"""The added-variable plot of one predictor, which the reader chooses."""

from dataclasses import dataclass

from _tooling.apps.your_data import wording
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.phrases import shortened
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.columns import Column
from _tooling.common.added_variable import Picture, lay_out
from _tooling.common.numbers import show, show_figures
from _tooling.common.templates import render

# The letters of a name that fit in the title of each axis.
_LONGEST_PREDICTOR = 24
_LONGEST_RESPONSE = 30


@dataclass(frozen=True)
class Drawing:
    """The plot, and the figures of its caption."""

    picture: Picture
    x_title: str
    y_title: str
    slope: str
    percent_removed: str  # Of the SSE.
    test: str


def section(model: Model, choices: Choices) -> str:
    on_offer = {
        str(column.index): column for column in model.candidates if column.name in model.comparisons
    }
    if not on_offer:
        return ""
    first = next(iter(on_offer.values()))
    predictor = on_offer.get(choices.get("plot", ""), first)
    return render(
        "apps/your_data/templates/added_variable.html",
        options={index: column.name for index, column in on_offer.items()},
        predictor=predictor,
        response=model.response,
        drawing=_drawing(predictor, model),
    )


def _drawing(predictor: Column, model: Model) -> Drawing | None:
    """Return None if one of the axes would have nothing on it."""
    comparison = model.comparisons[predictor.name]
    partial_r2 = comparison.partial_r2
    # The other predictors leave nothing of this one, or nothing of the response.
    if comparison.q == 0 or partial_r2 is None:
        return None
    # A factor is drawn by how far it moves the fitted values.
    if predictor.role == "factor" and partial_r2 == 0:
        return None
    points = model.added_variable(predictor)
    name = shortened(predictor.name, _LONGEST_PREDICTOR)
    return Drawing(
        picture=lay_out(points),
        x_title=f"{name} residual" if predictor.role == "number" else f"change in fit from {name}",
        y_title=f"{shortened(model.response.name, _LONGEST_RESPONSE)} residual",
        slope=show_figures(points.slope, 4),
        percent_removed=show(100 * partial_r2, 1),
        test=wording.partial_f_test(comparison),
    )
