"""A topic's file: front matter, a block of Python that draws the figures, and an exercise.

The exercise is a Jinja template, with values between << and >>.
"""

import re
from functools import cache, cached_property
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, TypedDict

from jinja2 import Environment, StrictUndefined, Template
from mkdocs.utils.meta import get_data
from mkdocs.utils.yaml import yaml_load

from _tooling.page.store import ROOT

# What Jinja calls a template in a traceback. The Python goes by the same name, so that an error
# in either is traced to its line of the topic's file.
FILE_IN_TRACEBACKS = "<template>"

_JINJA = Environment(
    trim_blocks=True,
    undefined=StrictUndefined,
    variable_start_string="<<",
    variable_end_string=">>",
)
# What a mock exam may make of a topic. A real one never asks about the rule for its own sake.
_EXAM_KINDS = ("calculation", "no calculation", "never")
# The nav numbers the lessons of the core, as in "3. The rule and its proof".
_LESSON_NUMBER = re.compile(r"^\d+\. ")


class Taught(TypedDict):
    """Where a topic is taught, as the practice page's script reads it."""

    lesson: str  # Its title.
    address: str  # From the practice page.
    core: bool


class Compiled(NamedTuple):
    drawing: CodeType
    exercise: Template


class Topic:
    """A topic's file. A malformed file still makes one, so that only its own problems fail."""

    def __init__(self, path: Path) -> None:
        self.text = path.read_text(encoding="utf-8-sig")
        self._unread, about = _front_matter(self.text)
        self.title = about.get("title", "")
        place = about.get("place", "")
        self.place = int(place) if place.isdecimal() else None
        self.lesson, _, self.section = about.get("lesson", "").partition("#")
        self.exam = about.get("exam", "calculation")
        # Whether F is above 1 in the odd-numbered problems. Otherwise that is decided at random.
        self.alternates = about.get("verdicts") == "alternate"
        # Problems published with a later draw, listed once for each draw passed over.
        self.redrawn = [int(number) for number in re.findall(r"\d+", about.get("redrawn", ""))]

    @property
    def taught(self) -> Taught:
        title = _lesson_titles().get(self.lesson, "")
        address = f"../lessons/{self.lesson}/"
        if self.section:
            address += f"#{self.section}"
        return Taught(
            lesson=_LESSON_NUMBER.sub("", title),
            address=address,
            core=bool(_LESSON_NUMBER.match(title)),
        )

    @cached_property
    def compiled(self) -> Compiled:
        """The Python and the template. Raises ValueError if the file is malformed."""
        self._require_front_matter()
        head, _, body = self.text.partition("```python\n")
        code, closing_fence, exercise = body.partition("\n```\n")
        if not (head.startswith("---\n") and head.rstrip().endswith("\n---") and closing_fence):
            raise ValueError("close the front matter with ---, and follow it with ```python")

        # Blank lines stand in for what comes before, so that an error has its line in the file.
        lines_before_code = head.count("\n") + 1
        lines_before_exercise = lines_before_code + (code + closing_fence).count("\n")
        return Compiled(
            drawing=compile("\n" * lines_before_code + code, FILE_IN_TRACEBACKS, "exec"),
            exercise=_JINJA.from_string("\n" * lines_before_exercise + exercise),
        )

    def _require_front_matter(self) -> None:
        if self._unread:
            line = self._unread.splitlines()[0]
            raise ValueError(f"write each line above the Python as `name: value`, unlike: {line}")
        if not self.title or self.place is None:
            raise ValueError("start with `title:` and `place:`, a number, between lines of ---")
        if self.exam not in _EXAM_KINDS:
            raise ValueError(f"`exam:` must be one of: {', '.join(_EXAM_KINDS)}")
        if self.lesson not in _lesson_titles():
            lessons = ", ".join(_lesson_titles())
            raise ValueError(f"name its `lesson:` in the front matter: {lessons}")


def _front_matter(text: str) -> tuple[str, dict[str, str]]:
    """What could not be read above the first fence, and the fields that could.

    Without the lines of ---, MkDocs reads plain `name: value` lines and not YAML, which would
    refuse a title with a colon in it.
    """
    lines = text.partition("```")[0].splitlines()
    fields = [line for line in lines if line.strip() not in ("", "---")]
    return get_data("\n".join(fields))


@cache
def _lesson_titles() -> dict[str, str]:
    """Each lesson's title in the nav, by the name of its file."""
    config = yaml_load((ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    return _lessons_in(config["nav"])


def _lessons_in(nav: list[Any]) -> dict[str, str]:
    titled_entries = [entry for entry in nav if isinstance(entry, dict)]
    titles: dict[str, str] = {}
    for entry in titled_entries:
        for title, target in entry.items():
            if isinstance(target, list):
                titles |= _lessons_in(target)
            elif target.startswith("lessons/"):
                titles[Path(target).stem] = title
    return titles
