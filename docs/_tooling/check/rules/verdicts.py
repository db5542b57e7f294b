"""Rules on verdicts. Each judges a word only where its subject and its comparison are clear."""

from _tooling.check import formulas, theory
from _tooling.check.claims import TEST_LEVELS
from _tooling.check.patterns import pattern
from _tooling.check.rules.rule import Outcome, Wrong, rule
from _tooling.check.sentences import FORMULA, model_in, normal_form
from _tooling.check.verdicts import DIRECTIONS, Verdict, direction, movement
from _tooling.common.notation import CRITERIA, LABELS
from _tooling.common.numbers import read_number
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Values

_USUAL_LEVEL = 0.05

_FROM_TO = pattern(
    rf"""
    ^(?: ,\s | (?:the\s)? ⟦[^⟧]*⟧\s | (?:the|its)\s )? (?: \w+ ,? \s ){{,2}}
    from \s (?:about\s)? (?P<start> [-−]? {NUMBER} %? ) \s
    to \s (?:about\s)? (?P<end> [-−]? {NUMBER} %? )
    """,
    example="the power from 0.64 to about 0.91",
)
_NEVER = pattern(r"\b( never | cannot )$", example="it never")
_LEVEL = pattern(r"(?<![\d.]) ( \d+ \\?% | 0? \. \d+ ) (?![\d%])", example="at 5%")
_PREDICATE = pattern(
    r"\b( statistically | is | was | are | were | not | remains? )\b | ['’][ts]", example="it is"
)
_INTERVAL_IN_WORDS = pattern(
    rf"""
    interval [^.]*? (?: from | between ) \s (?P<low> [-−]? {NUMBER} )
    \s (?: to | and ) \s (?P<high> [-−]? {NUMBER} )
    """,
    example="the interval runs from −9.56 to 1.16",
)
_CRITERION_AS_SUBJECT = pattern(
    r"\b (?P<name> aicc | aic | bic | cp ) ( \s (still|also|too|therefore) )? $",
    example="bic still",
)
_CHOOSES_A_MODEL = pattern(r"^( prefer | favo | select | choose | pick )", example="selects")


@rule(
    Verdict,
    passes="It went down from 0.6 to 0.583.",
    fails="It went up from 0.6 to 0.583.",
)
def way_from_one_number_to_another(verdict: Verdict) -> Outcome | None:
    """A direction agrees with the two numbers that follow it, whatever they are of."""
    if verdict.kind not in DIRECTIONS or not verdict.is_stated:
        return None
    if "from" not in verdict.sentence.after or verdict.is_denied or verdict.is_evaluative:
        return None
    after = FORMULA.sub(lambda found: _result_of(found["tex"]), verdict.sentence.after)
    ends = _FROM_TO.match(normal_form(after))
    if ends is None or ends["start"] == ends["end"]:
        return None
    start = float(read_number(ends["start"]))
    end = float(read_number(ends["end"]))
    if direction(start, end) != verdict.kind:
        raise Wrong(f"is not the way from {ends['start']} to {ends['end']}")
    return Outcome.CHECKED


@rule(
    Verdict,
    passes="Adjusted R² rises when $F > 1$.",
    fails="Adjusted R² falls when $F > 1$.",
)
def direction_in_general(verdict: Verdict) -> Outcome | None:
    """A direction that is claimed always, or on a condition, is true of every such comparison."""
    is_general = verdict.conditions or _NEVER.search(verdict.clause)
    if not is_general or verdict.is_hedged or not _claims_a_direction(verdict):
        return None
    for quantity in verdict.subjects:
        failure = _counterexample(verdict, quantity)
        if failure:
            raise Wrong(f"is false in general, as at {failure}")
    was_tried = all(theory.can_be_tried(chain) for chain in verdict.conditions)
    return Outcome.CHECKED if was_tried else Outcome.LEFT


@rule(Verdict, passes="Adjusted R² falls.", fails="Adjusted R² rises.")
def direction_in_the_example(verdict: Verdict) -> Outcome | None:
    """A direction that is claimed of the example is the one in its result."""
    if not _claims_a_direction(verdict) or not verdict.is_about_the_example:
        return None
    if verdict.may_be_about_removing:
        return None
    outcome = None
    for quantity in verdict.subjects:
        found = _movements(quantity, verdict.example.focus)
        found = found or _movements(quantity, verdict.example.results)
        agreements = [(way == verdict.direction_on_adding) != verdict.is_denied for way in found]
        outcome = _outcome_of(agreements) or outcome
        if outcome is Outcome.WRONG:
            raise Wrong(
                f"is not what happens: on adding, {LABELS[quantity]} {found[0]}. "
                "If it is meant in general, follow it with <!-- when F > 1 --> or the like"
            )
    return outcome


@rule(
    Verdict,
    passes="The predictor is not significant.",
    fails="The predictor is significant.",
)
def significance(verdict: Verdict) -> Outcome | None:
    """A test is significant if its p-value is below the level that the text names, or 5%."""
    if verdict.kind != "significant" or not _is_a_fact(verdict):
        return None
    if "significant" in verdict.word and not _PREDICATE.search(verdict.clause):
        return None  # "Three significant figures"
    levels = _levels_in(verdict.sentence.text) or _levels_in(verdict.example.story)
    levels = levels or [_USUAL_LEVEL]
    p_values = verdict.example.values(("p_value",))
    outcome = _outcome_of([(p < level) != verdict.is_denied for p in p_values for level in levels])
    if outcome is Outcome.WRONG:
        raise Wrong(f"is not what the test says: p is {p_values[0]:.4g}, at the level {levels[0]}")
    return outcome


@rule(Verdict, passes="BIC rejects the predictor.", fails="BIC keeps the predictor.")
def choice_of_a_criterion(verdict: Verdict) -> Outcome | None:
    """A criterion keeps a predictor if F exceeds its threshold."""
    subject = _CRITERION_AS_SUBJECT.search(verdict.clause)
    keeps = _says_it_keeps(verdict)
    if subject is None or keeps is None or not _is_a_fact(verdict):
        return None
    if verdict.span.is_given:
        return None  # An exercise may offer it as a statement to judge.
    name = subject["name"]
    tests = verdict.example.results_with(("f", name))
    outcome = _outcome_of([(test["f"] > test[name]) == keeps for test in tests])
    if outcome is Outcome.WRONG:
        f = tests[0]["f"]
        threshold = tests[0][name]
        raise Wrong(f"is not what {CRITERIA[name]} does: F is {f:.4g}, against {threshold:.4g}")
    return outcome


@rule(
    Verdict,
    passes=r"The interval, $1.8 \pm 2.1$, contains zero.",
    fails=r"The interval, $1.8 \pm 2.1$, excludes zero.",
)
def zero_in_an_interval(verdict: Verdict) -> Outcome | None:
    """An interval that is given in the same sentence contains zero if its limits say so."""
    if verdict.kind != "covers" or not verdict.is_stated or verdict.is_hedged:
        return None
    intervals = _intervals_in(verdict.sentence.before)
    if len(intervals) != 1 or verdict.sentence.is_supposed:
        return None
    low, high = intervals[0]
    if (low <= 0 <= high) == verdict.is_denied:
        raise Wrong(f"is not true of the interval from {low:.4g} to {high:.4g}")
    return Outcome.CHECKED


def _is_a_fact(verdict: Verdict) -> bool:
    return verdict.is_stated and verdict.is_about_the_example


def _claims_a_direction(verdict: Verdict) -> bool:
    return bool(verdict.is_stated and verdict.direction_on_adding and verdict.subjects)


def _outcome_of(agreements: list[bool]) -> Outcome | None:
    """From whether each result that a verdict may be about agrees with it."""
    if not agreements:
        return None
    if all(agreements):
        return Outcome.CHECKED
    return Outcome.LOOSE if any(agreements) else Outcome.WRONG


def _movements(quantity: str, results: list[Values]) -> list[str]:
    ways = [movement(quantity, result) for result in results]
    return [way for way in ways if way]


def _counterexample(verdict: Verdict, quantity: str) -> str:
    """Describes a comparison that meets the verdict's conditions and moves another way, if any."""
    claimed = verdict.direction_on_adding
    is_denied = verdict.is_denied

    def moves_as_claimed(comparison: Values) -> bool:
        return (movement(quantity, comparison) == claimed) != is_denied

    # It may rest on one thing that the paragraph assumed earlier.
    for assumption in verdict.assumptions:
        premises = [*verdict.conditions, assumption]
        if not theory.where_it_does_not_follow(premises, moves_as_claimed):
            return ""
    return theory.where_it_does_not_follow(verdict.conditions, moves_as_claimed)


def _result_of(tex: str) -> str:
    """The number that a formula ends with, or else the formula."""
    number = formulas.read(tex)[-1].chains[-1].sides[-1].number
    return number.text if number else f"${tex}$"


def _levels_in(text: str) -> list[float]:
    numbers = [float(read_number(number)) for number in _LEVEL.findall(text)]
    return [number for number in numbers if number in TEST_LEVELS]


def _says_it_keeps(verdict: Verdict) -> bool | None:
    """Whether it says that the added predictor is kept. None if it says neither."""
    if verdict.kind == "keeps":
        return not verdict.word.startswith("reject")
    if _CHOOSES_A_MODEL.match(verdict.word):
        model = model_in(" ".join(verdict.sentence.words_after.split()[:3]))
        return model == "full" if model else None
    return None


def _intervals_in(text: str) -> list[tuple[float, float]]:
    """The lower and the upper limit of each interval, in words or in a formula."""
    intervals = [
        (float(read_number(found["low"])), float(read_number(found["high"])))
        for found in _INTERVAL_IN_WORDS.finditer(normal_form(text))
    ]
    for formula in FORMULA.finditer(text):
        for statement in formulas.read(formula["tex"]):
            if statement.interval:
                low = statement.interval.lower.sides[-1].evaluate()
                high = statement.interval.upper.sides[-1].evaluate()
                if low is not None and high is not None:
                    intervals.append((low, high))
    return intervals
