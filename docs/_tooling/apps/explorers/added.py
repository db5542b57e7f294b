"""The points of the added-variable plot are dragged, and t, F and adjusted R² cross together."""

from typing import Any

from _tooling.apps.explorers import dragged
from _tooling.apps.explorers.explorer import Explorer
from _tooling.common.plot import Plot
from _tooling.figures.models import flats_adding

MODELS = flats_adding("walk")


def template_values() -> dict[str, Any]:
    return {
        "model": dragged.for_the_script(MODELS),
        "plot": Plot(across=(-9, 9), up=(-6, 6), height=225),
        "flats": dragged.handles(MODELS, dragged.added_residuals(MODELS)),
    }


EXPLORER = Explorer("added", "How steep must the line be?", template_values)
