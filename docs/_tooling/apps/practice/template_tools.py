"""The two functions with which a topic's template writes its notes and its code."""

from collections.abc import Iterable, Mapping

from _tooling.page.notes import Ask


def ask(
    name: str,
    hint: str = "",
    slips: Iterable[tuple[float, str]] = (),
    routes: Iterable[str] = (),
    choices: Mapping[str, str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> str:
    """The `ask:` note for a question about the block's value of this name.

    Each slip is a wrong value and its cause. `choices` maps each choice to what is wrong with it,
    and `labels` maps it to longer words to show in its place.
    """
    routes = list(routes)
    if not all(isinstance(route, str) for route in routes):
        raise ValueError('write each route as text, such as f"1 - {sse} / {sst}"')
    fields = {
        "hint": hint,
        "slips": list(slips),
        "routes": routes,
        "causes": choices,
        "labels": labels,
    }
    given_fields = {field: value for field, value in fields.items() if value}
    note = Ask(name, list(choices or {}), given_fields)
    return f"<!-- ask: {note.written()} -->"


def block(imports: str, given: Mapping[str, object], after: str = "") -> str:
    """A fence that calls the first of `imports`, prints the comparison `c`, and runs `after`."""
    function = imports.split(",")[0]
    lines = [f"from adjr2 import {imports}", "", f"c = {function}("]
    lines += [f"    {name}={value}," for name, value in given.items()]
    lines += [")", "print(c)", after]
    code = "\n".join(lines).rstrip()
    return f"```python\n{code}\n```"
