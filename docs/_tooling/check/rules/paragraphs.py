"""Rules on a paragraph as a whole: its pointer, its TeX, its figures and its questions."""

from collections.abc import Iterator
from contextlib import contextmanager

from _tooling import figures
from _tooling.apps.practice import questions
from _tooling.check.claims import Paragraph
from _tooling.check.keys import in_model
from _tooling.check.patterns import pattern
from _tooling.check.rules.rule import Wrong, rule
from _tooling.check.sentences import model_in, normal_form, quantities_in
from _tooling.page import forms
from _tooling.page.notes import COMMENT, Ask, asks
from _tooling.page.values import slug

_BETWEEN_SENTENCES = pattern(r"(?<=[.?]) [ ] (?=[A-Z])", example="480. Find", match_case=True)
_EASILY_CONFUSED = pattern(
    r"^( adj_r2 | r2 | p_value | df | f ) ( _reduced | _full )? $", example="r2_full"
)


@contextmanager
def _as_an_objection() -> Iterator[None]:
    """The layers under the check refuse a page with a ValueError."""
    try:
        yield
    except ValueError as error:
        raise Wrong(str(error)) from error


@rule(
    Paragraph,
    passes="F is 0.83. <!-- see: claims -->",
    fails="F is 0.83. <!-- see: nowhere -->",
)
def pointer_names_something(paragraph: Paragraph) -> None:
    """A see: note names an example of the page, or a result of the block."""
    if paragraph.lost_pointer:
        raise Wrong(f"see: {paragraph.lost_pointer} names no example on this page and no result")


@rule(Paragraph, passes="Take $x^{20}$.", fails="Take $x^20$.")
def can_be_shown(paragraph: Paragraph) -> None:
    """Its TeX can be typeset as it was meant, and its pictures and questions are well formed."""
    with _as_an_objection():
        forms.require_renderable(paragraph.passage)


@rule(Paragraph, passes="![Bars](figure:t_squared)", fails="![Bars](figure:t_sqared)")
def figure_exists(paragraph: Paragraph) -> None:
    """A function draws each of its figures."""
    with _as_an_objection():
        figures.require_known(paragraph.passage.text)


@rule(Paragraph, passes="Find it. <!-- ask: f -->", fails="Find it. <!-- ask: eff -->")
def question_has_a_key(paragraph: Paragraph) -> None:
    """The block computes what an ask: note names."""
    with _as_an_objection():
        for ask in asks(paragraph.passage.text):
            questions.question(ask, paragraph.run)


@rule(
    Paragraph,
    passes="Find the full model's R². <!-- ask: r2_full -->",
    fails="Find the full model's R². <!-- ask: r2_reduced -->",
)
def key_is_what_is_asked(paragraph: Paragraph) -> None:
    """The key is the quantity, and of the model, that the question's last sentence names."""
    text = paragraph.passage.text
    for ask in asks(text):
        words = normal_form(_BETWEEN_SENTENCES.split(COMMENT.sub("", text))[-1])
        named = tuple(key for keys in quantities_in(words) for key in keys)
        asked = in_model(named, model_in(words))
        key = slug(Ask.read(ask).name.rpartition(".")[2])
        if asked and _EASILY_CONFUSED.match(key) and not any(k.startswith(key) for k in asked):
            raise Wrong(f"ask: {ask} is not what this question asks for")
