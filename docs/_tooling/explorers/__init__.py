"""Every state of each explorer, as finished strings. The script only looks them up.

An explorer is a module beside a template of the same name. The module has `states()`; `START`, the
state drawn at build time; `SETTINGS`, the template's values; and `STAND_IN`, the name and the code
of the figure that is shown without scripts.
"""

import json
from functools import cache

from _tooling.explorers import noise, rule, scale
from _tooling.page.store import cached
from _tooling.page.widgets import widget

EXPLORERS = {"rule": rule, "noise": noise, "scale": scale}


@cache
def table(name: str) -> str:
    """JSON: the names of the fields, and each state's values in that order."""

    def compute() -> str:
        states = dict(EXPLORERS[name].states())
        fields = list(next(iter(states.values())))
        rows = {key: [state[field] for field in fields] for key, state in states.items()}
        return json.dumps({"fields": fields, "states": rows}, separators=(",", ":"))

    return cached(f"explorer-{name}", "", compute, tooling="explorers/*.py browser/*.py")


@cache
def html(name: str, stand_in: str) -> str:
    explorer, stored = EXPLORERS[name], json.loads(table(name))
    state = dict(zip(stored["fields"], stored["states"][explorer.START], strict=True))
    values = {"name": name, "state": state, "start": explorer.START.split(",")}
    return widget(f"explorers/{name}", stand_in=stand_in, **values, **explorer.SETTINGS)
