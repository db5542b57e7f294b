"""A problem's text in the style of an exam: one question, with RSS and TSS for the sums."""

import re

from _tooling.page.notes import Ask, asks

_EXAM_NOTATION = {"SSE": "RSS", "SST": "TSS"}
_SUM_OF_SQUARES = re.compile(
    r"""
    \b (SSE|SST)
    (?= s?\b | _ )  # Alone, in the plural or with a subscript: SSE, SSEs, SSE_R
    """,
    re.VERBOSE,
)
# A whole block of code or output, from its opening ``` to its closing one.
_FENCED_BLOCK = re.compile(r"(^```.*?^```$)", re.MULTILINE | re.DOTALL)


def in_exam_notation(text: str) -> str:
    return _SUM_OF_SQUARES.sub(lambda found: _EXAM_NOTATION[found[0]], text)


def restyled(exercise: str, name: str) -> str:
    """The problem of this name with its first question alone. Code and output stay as they are."""
    first, *later = [paragraph for paragraph in exercise.split("\n\n") if asks(paragraph)]
    for paragraph in later:
        exercise = exercise.replace(f"{paragraph}\n\n", "")

    # The problem's name in the note is what gives its question five choices.
    note = asks(first)[0]
    exam_note = Ask.read(note).written(exam=name)
    exercise = exercise.replace(f"ask: {note}", f"ask: {exam_note}")

    pieces = _FENCED_BLOCK.split(exercise)
    return "".join(
        piece if piece.startswith("```") else in_exam_notation(piece) for piece in pieces
    )
