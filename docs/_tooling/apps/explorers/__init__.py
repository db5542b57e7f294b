"""The explorers: figures that a reader moves.

Each is a module of this folder that defines an `EXPLORER`, beside a template of the same name.
Three scripts serve them: explorers.js those with sliders, dragged.js those with points, and
shuffled.js the shuffles. One and the same HTML stands in a lesson and on the explorer's own page,
and own-page.js takes its state from the one to the other.
"""

import json
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypedDict

from markupsafe import Markup

from _tooling import figures
from _tooling.apps.explorers.explorer import Explorer, Positions, State
from _tooling.common.templates import render
from _tooling.figures import canvas
from _tooling.page.store import cached

_FOLDER = Path(__file__).parent


def _find_explorers() -> dict[str, Explorer]:
    with_a_template = [path for path in _FOLDER.glob("*.py") if path.with_suffix(".html").exists()]
    names = sorted(path.stem for path in with_a_template)
    return {name: import_module(f"{__name__}.{name}").EXPLORER for name in names}


EXPLORERS = _find_explorers()
# The sliders of the explorers that have them. Each of these is served a table of its states.
TABLED = {name: explorer.sliders for name, explorer in EXPLORERS.items() if explorer.sliders}

_DEPENDS_ON = ["apps/explorers", "figures", "common"]


class _Table(TypedDict):
    """States are kept field by field, since that compresses well."""

    keys: list[str]  # The sliders' positions in each state, such as "100,5".
    columns: dict[str, list[str]]  # Each field's text in each state, in the same order.


@cache
def html(name: str, caption: str) -> str:
    """An explorer as it starts, and any still picture that replaces it without scripts."""
    explorer = EXPLORERS[name]
    values = explorer.template_values()
    if explorer.sliders:
        values["start"] = explorer.sliders.start
        values["state"] = _look_up(name, explorer.sliders.start)
    drawing = _stand_in(name)
    stand_in = figures.inline(drawing, caption) if drawing else None
    template = f"apps/explorers/{name}.html"
    # Markdown would wrap HTML that starts with a blank line in a paragraph.
    return render(template, name=name, stand_in=stand_in, caption=caption, **values).strip()


def own_page(name: str) -> str:
    """A whole page, for a projector or a frame, that has nothing but this explorer."""
    title = EXPLORERS[name].title
    return render("apps/explorers/own-page.html", title=title, explorer=Markup(html(name, title)))


@cache
def table(name: str) -> str:
    """Every state of an explorer that has sliders, as JSON."""
    return cached(f"explorer-{name}", "", lambda: _tabulate(name), folders=_DEPENDS_ON)


def _tabulate(name: str) -> str:
    sliders = TABLED[name]
    states = sliders.states()
    columns = {}
    for field in states[sliders.start]:
        columns[field] = [state[field] for state in states.values()]
    keys = [_key(positions) for positions in states]
    return json.dumps(_Table(keys=keys, columns=columns), separators=(",", ":"))


def _look_up(name: str, positions: Positions) -> State:
    stored: _Table = json.loads(table(name))
    row = stored["keys"].index(_key(positions))
    return {field: column[row] for field, column in stored["columns"].items()}


def _key(positions: Positions) -> str:
    return ",".join(str(position) for position in positions)


def _stand_in(name: str) -> str:
    """The SVG of an explorer's still picture, or nothing if it has none."""

    def compute() -> str:
        # Imported here, so that a build with every picture cached does not wait for matplotlib.
        from _tooling.apps.explorers.stand_ins import DRAWINGS

        return canvas.svg(DRAWINGS[name]) if name in DRAWINGS else ""

    return cached(f"stand-in-{name}", "", compute, folders=_DEPENDS_ON)
