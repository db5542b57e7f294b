"""All of the site's own HTML comes from Jinja templates, at build time and in the browser.

Values are escaped unless they are `Markup`, so what a reader gave us stays text.

A widget that search should skip has an outer tag that it does not use inside: the theme's indexer
stops skipping at the first closing tag of the same name.
"""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parent.parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(template: str, /, **values: object) -> Markup:
    """Fill in the template at a path under `_tooling`, such as "apps/runner/block.html"."""
    return Markup(_ENVIRONMENT.get_template(template).render(values))
