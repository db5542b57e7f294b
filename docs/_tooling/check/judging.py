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

_WORST_FIRST = [Outcome.WRONG, Outcome.EXEMPT, Outcome.LEFT, Outcome.LOOSE, Outcome.CHECKED, None]
_FATE = {Outcome.LEFT: "not checked", Outcome.EXEMPT: "exempt"}
_LONGEST_CONTEXT = 200  # In characters, some of which may be blanks for notes and code.
_LAST_WORDS = pattern(r"( \S+ \s+ ){,6} \S* $", example="our flats with an SSE of (")
_FIRST_WORDS = pattern(r"\S* ( \s+ \S+ ){,6}", example="), on 10 degrees of freedom")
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
    working.stated.append(number.written)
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
    working.inputs += equation.inputs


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
    """One finding for the claims of one span, from the worst of their outcomes."""
    span = claims[0].span
    judgements = [_judge(claim) for claim in claims]
    worst = min(judgements, key=lambda judgement: _WORST_FIRST.index(judgement.outcome))
    quoted = f"“{' '.join(span.text.split())}”"
    if worst.outcome is None and isinstance(claims[0], Verdict):
        return _unjudged(claims[0], quoted)
    if worst.outcome is Outcome.WRONG:
        message = f"{quoted} {worst.objection}."
    elif worst.outcome is Outcome.LOOSE:
        pairs = zip(claims, judgements, strict=True)
        message = _looseness([c for c, j in pairs if j.outcome is Outcome.LOOSE], quoted)
    elif worst.outcome in _FATE:
        message = f"{quoted} is {_FATE[worst.outcome]}: {_in_context(span)}"
    else:
        message = ""
    # Rules on formulas only object, so a formula that draws no objection has passed them.
    outcome = worst.outcome or Outcome.CHECKED
    return Finding(span.line, outcome, worst.rule, message, len(_COUNTED_NUMBER.findall(span.text)))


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
    before = _LAST_WORDS.search(said[max(span.start - _LONGEST_CONTEXT, 0) : span.start])
    after = _FIRST_WORDS.match(said[span.end :])
    assert before and after  # Both patterns match anything.
    return " ".join(f"{before[0]}{span.text}{after[0]}".split())
