"""The flats' rents are dragged, and the line, its squares and R² follow."""

from _tooling.apps.explorers import dragged
from _tooling.common.plot import Plot

SETTINGS = {
    "model": dragged.model("door"),
    "plot": Plot(across=(33, 107), up=(5, 27), height=300),
    "flats": list(zip(dragged.FLATS["flat"], dragged.FLATS["area"], strict=True)),
}
STAND_IN = "squares_with_another", dragged.comparing("door")
