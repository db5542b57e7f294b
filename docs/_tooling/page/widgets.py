"""The HTML of the site's widgets, each from the template at a path under `_tooling`.

A widget that search should skip has an outer tag that it does not use inside: the theme's indexer
stops skipping at the first closing tag of the same name.
"""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from _tooling.page.store import TOOLING

_TEMPLATES = Environment(
    loader=FileSystemLoader(TOOLING),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def widget(template: str, /, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)
