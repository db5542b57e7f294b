"""The explorers: figures that a reader moves.

Each is a module beside a template of the same name. The module has `SETTINGS`, the template's
values, and `STAND_IN`, the name and the code of the figure that is shown without scripts. One that
is moved by sliders also has `states()`, every state as finished strings for the script to look up,
and `START`, the state that is drawn at build time.
"""

import json
from functools import cache

from _tooling.apps.explorers import added, noise, points, rule, scale, shuffle
from _tooling.common.templates import render
from _tooling.page.store import cached

TABLED = {"rule": rule, "noise": noise, "scale": scale}
EXPLORERS = TABLED | {"points": points, "added": added, "shuffle": shuffle}


@cache
def table(name: str) -> str:
    """JSON: the states' keys, and each field's values in that order, which compresses well."""

    def compute() -> str:
        states = dict(EXPLORERS[name].states())
        fields = next(iter(states.values()))
        columns = {field: [state[field] for state in states.values()] for field in fields}
        return json.dumps({"keys": list(states), "columns": columns}, separators=(",", ":"))

    return cached(f"explorer-{name}", "", compute, folders=["apps/explorers", "common"])


@cache
def html(name: str, stand_in: str, caption: str) -> str:
    explorer = EXPLORERS[name]
    values = {"name": name, "stand_in": stand_in, "caption": caption, **explorer.SETTINGS}
    if name in TABLED:
        stored = json.loads(table(name))
        at = stored["keys"].index(explorer.START)
        state = {field: column[at] for field, column in stored["columns"].items()}
        values |= {"state": state, "start": explorer.START.split(",")}
    return render(f"apps/explorers/{name}.html", **values)
