"""Answers the questions of a lesson or a practice problem."""

from typing import NamedTuple

from _tooling.apps.practice import bank, questions
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.notes import asks
from adjr2 import format_number

_SUBMIT_EACH = """(form, answers) => answers.map((answer) => {
    form.elements.answer.value = answer;
    form.querySelector("button").click();
    const output = form.querySelector("output");
    return { outcome: output.dataset.outcome, text: output.textContent };
})"""


class Reply(NamedTuple):
    outcome: str
    text: str


def submit(form, answers):
    """The reply to each answer in turn."""
    return [Reply(**reply) for reply in form.evaluate(_SUBMIT_EACH, list(answers))]


def questions_in(markdown):
    page = source.parse(markdown)
    found = []
    for passage in page.passages:
        for ask in asks(passage.text):
            found.append(questions.question(ask, run(page.code_beside(passage))))
    return found


def questions_of_problem(name, exam=False):
    return questions_in(bank.problem(name, exam))


def choices_of(question):
    """The value of each choice. A question that takes a number has none."""
    return [value for value, _label in question.choices]


def try_everything(page, asked):
    """The key is right, every slip is named, and no other choice is right."""
    assert asked
    for form, question in zip(page.locator(".question").all(), asked, strict=True):
        if question.choices:
            _try_each_choice(form, question)
        else:
            _try_the_key_and_each_slip(form, question)


def _try_each_choice(form, question):
    choices = choices_of(question)
    for choice, reply in zip(choices, submit(form, choices), strict=True):
        cause = question.causes.get(choice, "")
        if choice == question.key:
            assert reply.outcome == "right"
        elif cause:
            assert reply.outcome == "slip"
        else:
            assert reply.outcome == "wrong"
        assert cause in reply.text


def _try_the_key_and_each_slip(form, question):
    slips = [format_number(value, 6) for value, _cause in question.slips]
    to_the_key, *to_the_slips = submit(form, [format_number(question.key), *slips])
    assert to_the_key.outcome == "right"
    for reply, (_value, cause) in zip(to_the_slips, question.slips, strict=True):
        assert reply.outcome != "right"
        assert cause in reply.text
