"""The invisible notes of a page, which are HTML comments such as <!-- ask: f -->."""

import json
import re
from typing import Any, NamedTuple

COMMENT = re.compile(r"<!--\s*(.*?)\s*-->", re.DOTALL)
CODE_SPAN = re.compile(r"`[^`]*`")

_LINE_OF_A_NOTE = re.compile(r"\n\s*(?=(?:hint|route|slip|wrong): )")


def notes_in(text: str, prefix: str = "") -> list[str]:
    """The notes that begin with `prefix`, without it. One inside backticks is only quoted."""
    notes = COMMENT.findall(CODE_SPAN.sub("", text))
    return [note.removeprefix(prefix).strip() for note in notes if note.startswith(prefix)]


def asks(text: str) -> list[str]:
    """What each `ask:` note in the text asks for."""
    return notes_in(text, "ask:")


class Ask(NamedTuple):
    """An `ask:` note: `NAME` or `NAME: one choice; another`, and then any `more`.

    A topic's note has that in JSON. A lesson's has it in further lines, each of which is
    `hint: WORDS`, `route: FORMULA`, `slip: FORMULA | CAUSE` or `wrong: CHOICE | CAUSE`.
    """

    name: str
    options: list[str]
    more: dict[str, Any]

    @classmethod
    def read(cls, note: str) -> "Ask":
        first, *lines = _LINE_OF_A_NOTE.split(note)
        plain, brace, in_json = first.partition("{")
        name, _, options = plain.partition(":")
        listed = [_on_one_line(option) for option in options.split(";") if option.strip()]
        more = json.loads(brace + in_json) if brace else {}
        for line in lines:
            kind, _, rest = _on_one_line(line).partition(": ")
            if kind == "hint":
                more["hint"] = rest
            elif kind == "route":
                more.setdefault("routes", []).append(rest)
            elif kind == "slip":
                more.setdefault("slips", []).append(_answer_and_cause(kind, rest))
            else:
                choice, cause = _answer_and_cause(kind, rest)
                if choice not in listed:
                    raise ValueError(f"wrong: {choice} is not one of the listed choices")
                more.setdefault("causes", {})[choice] = cause
        return cls(name.strip(), listed, more)

    def written(self, **more: Any) -> str:
        """The note as a topic writes it, with `more` added."""
        in_json = json.dumps(self.more | more, ensure_ascii=False)
        if self.options:
            return f"{self.name}: {'; '.join(self.options)} {in_json}"
        return f"{self.name} {in_json}"


def _answer_and_cause(kind: str, line: str) -> tuple[str, str]:
    answer, separator, cause = line.partition(" | ")
    if not separator:
        raise ValueError(f"write {kind}: {line} | and then its cause")
    return answer, cause


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
