"""Controls that make a choice, and tables. The page's script sends back what the reader sets."""

import json
from collections.abc import Mapping, Sequence

from _tooling.apps.your_data.reading.grid import Remedy
from _tooling.common.markup import Html, tag


def control_id(choice: str) -> str:
    return f"choose-{choice.replace(' ', '-')}"


def button(remedy: Remedy, **attributes: object) -> Html:
    choices = json.dumps(remedy.choices)
    return tag("button", remedy.label, type="button", data_choices=choices, **attributes)


def checkbox(choice: str, name: str, checked: bool) -> Html:
    box = tag("input", type="checkbox", id=control_id(choice), data_choice=choice, checked=checked)
    return tag("label", box, tag("span", name))


def select(choice: str, options: Mapping[str, str], chosen: str, **attributes: object) -> Html:
    items = [tag("option", text, value=x, selected=x == chosen) for x, text in options.items()]
    return tag("select", items, id=control_id(choice), data_choice=choice, **attributes)


def labelled(label: str, choice: str, control: Html) -> Html:
    return tag("p.pick", tag("label", label, **{"for": control_id(choice)}), control)


def labelled_select(label: str, choice: str, options: Mapping[str, str], chosen: str) -> Html:
    return labelled(label, choice, select(choice, options, chosen))


def labelled_number(label: str, choice: str, value: object) -> Html:
    identity = control_id(choice)
    field = tag("input", type="number", min=1, id=identity, data_choice=choice, value=value)
    return labelled(label, choice, field)


def headed_table(kind: str, heads: Sequence[str], rows: list[Html]) -> Html:
    head = tag("tr", [tag("th", text, scope="col") for text in heads])
    return tag(f"table.{kind}", tag("thead", head), tag("tbody", rows))
