"""Puts the claims of one example through the rules, and records what became of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from _tooling.check.claims import Claim, Number, Paragraph, ProseNumber, Span
from _tooling.check.example import Working
from _tooling.check.mathematics import Equation, Formula
from _tooling.check.patterns import pattern
from _tooling.check.reading import claims_in
from _tooling.check.rules import RULES
from _tooling.check.rules.rule import Outcome, Rule, Wrong
from _tooling.check.verdicts import Verdict
from _tooling.page.numbers import NUMBER

_FATE = {Outcome.LEFT: "not checked", Outcome.EXEMPT: "exempt"}
_WORDS_OF_CONTEXT = 6
_COUNTED_NUMBER = pattern(rf"(?<![\d.^_]) {NUMBER}", example="480, but not the 2 of R^2")


@dataclass(frozen=True)
class Finding:
    """What became of a number, a formula, a verdict or a paragraph."""

    line: int
    outcome: Outcome
    rule: str = ""  # The name of the rule that objected or settled it, if one did.
    message: str = ""  # For the author, unless it was checked and found right.
    numbers: int = 0  # How many numbers are written in it.


@dataclass(frozen=True)
class _Judgement:
    outcome: Outcome | None  # None if no rule settled the claim.
    rule: str = ""
    objection: str = ""


def findings_in(paragraphs: list[Paragraph]) -> Iterator[Finding]:
    """The paragraphs are all of one example."""
    claims = []
    for paragraph in paragraphs:
        judgement = _judge(paragraph)
        if judgement.objection:
            yield Finding(
                paragraph.passage.line, Outcome.WRONG, judgement.rule, judgement.objection
            )
        claims += claims_in(paragraph)
    # A sentence may quote what a later formula works out, so all the working is gathered first.
    for claim in claims:
        _record(claim, claim.example.working)
    for _, group in groupby(claims, key=lambda claim: id(claim.span)):
        finding = _finding(list(group))
        if finding:
            yield finding


def _record(claim: Claim, working: Working) -> None:
    """Adds to the example's working what the claim shows of it."""
    if isinstance(claim, Equation):
        _record_arithmetic(claim, working)
    elif isinstance(claim, Number):
        _record_number(claim, working)
    elif isinstance(claim, Formula) and claim.value_note and claim.last_side.number:
        working.noted.append(claim.last_side.number.value)


def _record_number(number: Number, working: Working) -> None:
    if number.is_input:
        working.written_inputs.append(number.written)
        return
    working.stated.add(abs(number.written.value))
    if number.span.is_given:
        working.given.add(abs(number.written.value))
    if isinstance(number, ProseNumber) and number.value_note:
        working.noted.append(number.written.value)


def _record_arithmetic(equation: Equation, working: Working) -> None:
    if not equation.step_values:
        return
    working.results += equation.step_values
    working.results += [result.value for result in equation.results]
    if equation.margin is not None:
        working.results.append(equation.margin)
    if equation.has_checked_outcome:
        working.inputs += [value for step in equation.steps for value in step.inputs]


@cache
def _rules_for(kind: type) -> list[Rule]:
    return [rule for rule in RULES if issubclass(kind, rule.subject)]


def _judge(subject: Paragraph | Claim) -> _Judgement:
    kind: type = type(subject)
    for rule in _rules_for(kind):
        try:
            outcome = rule.judge(subject)
        except Wrong as wrong:
            return _Judgement(Outcome.WRONG, rule.name, str(wrong))
        if outcome:
            return _Judgement(outcome, rule.name)
    return _Judgement(None)


def _finding(claims: list[Claim]) -> Finding | None:
    """One finding for the claims of one span: the first objection, or else the weakest outcome."""
    span = claims[0].span
    quoted = f"“{' '.join(span.text.split())}”"
    count = len(_COUNTED_NUMBER.findall(span.text))
    loose = []
    for claim in claims:
        judgement = _judge(claim)
        if judgement.outcome is Outcome.WRONG:
            message = f"{quoted} {judgement.objection}."
            return Finding(span.line, Outcome.WRONG, judgement.rule, message, count)
        if isinstance(claim, Verdict) and judgement.outcome is None:
            return _unjudged(claim, quoted)
        if judgement.outcome in (Outcome.LEFT, Outcome.EXEMPT):
            message = f"{quoted} is {_FATE[judgement.outcome]}: {_in_context(span)}"
            return Finding(span.line, judgement.outcome, judgement.rule, message, count)
        if judgement.outcome is Outcome.LOOSE:
            loose.append(claim)
    if loose:
        return Finding(span.line, Outcome.LOOSE, "", _looseness(loose, quoted), count)
    return Finding(span.line, Outcome.CHECKED, judgement.rule, numbers=count)


def _unjudged(verdict: Verdict, quoted: str) -> Finding | None:
    if not (verdict.is_stated and verdict.is_worth_reading):
        return None
    message = f"{quoted} is not judged: {_in_context(verdict.span)}"
    return Finding(verdict.span.line, Outcome.LEFT, message=message)


def _looseness(claims: list[Claim], quoted: str) -> str:
    first = claims[0]
    if isinstance(first, Verdict):
        return f"{quoted} is true of only some results: {_in_context(first.span)}"
    if isinstance(first, ProseNumber):
        return f"{quoted} is matched only loosely: {_in_context(first.span)}"
    numbers = dict.fromkeys(claim.written.text for claim in claims if isinstance(claim, Number))
    return f"{quoted} has numbers that are matched only loosely: {', '.join(numbers)}"


def _in_context(span: Span) -> str:
    """The span, with a few words on each side."""
    said = span.passage.said
    text = said[: span.start] + "\0" + said[span.end :]
    words = text.split()
    place = next(place for place, word in enumerate(words) if "\0" in word)
    near = words[max(place - _WORDS_OF_CONTEXT, 0) : place + _WORDS_OF_CONTEXT + 1]
    return " ".join(near).replace("\0", " ".join(span.text.split()))
