"""The flats' rents are dragged, and the line, its squares and R² follow."""

from typing import Any

from _tooling.apps.explorers import dragged
from _tooling.apps.explorers.explorer import Explorer
from _tooling.common.plot import Plot
from _tooling.figures.models import flats_adding

MODELS = flats_adding("door")


def template_values() -> dict[str, Any]:
    return {
        "model": dragged.for_the_script(MODELS),
        "plot": Plot(across=(33, 107), up=(5, 27), height=300),
        "flats": dragged.handles(MODELS, MODELS.data["area"]),
    }


EXPLORER = Explorer("points", "Can you make R² fall?", template_values)
