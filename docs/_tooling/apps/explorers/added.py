"""The points of the added-variable plot are dragged, and t, F and adjusted R² cross together."""

from _tooling.apps.explorers import dragged
from _tooling.common.plot import Plot

_MODEL = dragged.model("walk")

SETTINGS = {
    "model": _MODEL,
    "plot": Plot(across=(-9, 9), up=(-6, 6), height=225),
    "flats": list(zip(dragged.FLATS["flat"], _MODEL["leftover"], strict=True)),
}
STAND_IN = "added_variable_wedge", dragged.comparing("walk")
