"""Rules on the thresholds that F is held against, and on the levels of tests."""

from dataclasses import replace

from _tooling.check.claims import ProseNumber
from _tooling.check.mathematics import Formula
from _tooling.check.patterns import pattern
from _tooling.check.rules.numbers import NOT_COMPUTED, require_named
from _tooling.check.rules.rule import Outcome, Wrong, rule
from _tooling.check.sentences import QUANTITY, TESTING
from _tooling.page.values import Written

_NOT_THE_BAR = "is not the bar that adjusted R² sets, which is 1"
_CRITERIA = ("aic", "aicc", "bic", "f_test")

_OTHER_CRITERION = pattern(rf"{TESTING.pattern} | aic | bic | cp", example="BIC")
_BAR_OF = pattern(r"\b bar [ ] (of|at) [ ] $", example="the bar of ")
_THAT_IS = pattern(r"( \b(that|this) | § ) \W+ i?s \s $", example="that is ")
_BOUND_ON_F = pattern(r"^\s* ( F | \|t\| ) \s* (?P<relation> [<>=] ) [^<>=]* $", example="F > 2")
_TEST_AHEAD = pattern(r"^[ ] ( test | level )\b", example=" level")
_DEMANDS = pattern(
    r"""
    (?P<name> AICc | AIC | BIC | Cp | \b5%[ ]test ) (,[ ]which)?
    [ ] ( asks[ ]for | demands | wants ) [ ] $
    """,
    example="AICc, which asks for ",
    match_case=True,
)
_FOR_A_CRITERION = pattern(
    r"^[ ] for [ ] (?P<name> AICc | AIC | BIC )", example=" for BIC", match_case=True
)
_AFTER_A_CRITERION = pattern(
    r"(?P<name> AICc | AIC | BIC ) \)? [ a-z|]{,20} $", example="BIC needs ", match_case=True
)
_CONJUNCTION = pattern(r"\b( and | or | than | but )\b", example="BIC and ")


@rule(
    Formula,
    passes="$F$ is below 1, so adjusted R² falls.",
    fails="$F$ is below 2, so adjusted R² falls.",
)
def f_is_held_against_one(formula: Formula) -> None:
    """Where adjusted R² is the only criterion in sight, the bound on F is 1."""
    bound = _BOUND_ON_F.match(formula.tex)
    number = formula.last_side.number
    if bound is None or number is None or number.value == 1:
        return
    if bound["relation"] == "=" and not formula.sentence.before.endswith("if "):
        return
    if _is_about_adjusted_r2_alone(formula.sentence.words):
        raise Wrong(_NOT_THE_BAR)


@rule(ProseNumber, passes="F misses the bar of 1.", fails="F misses the bar of 2.")
def bar_is_one(number: ProseNumber) -> Outcome | None:
    """So is the number in "the bar of 1", or in "that is below 1" after an F."""
    if _BAR_OF.search(number.sentence.before):
        is_the_bar = not _names_another_criterion(number.sentence.words_before)
    else:
        is_the_bar = _bounds_a_pronoun(number) and _is_about_adjusted_r2_alone(
            number.sentence.words
        )
    if not is_the_bar:
        return None
    if number.written.value != 1:
        raise Wrong(_NOT_THE_BAR)
    return Outcome.CHECKED


@rule(ProseNumber, passes="Use a 1% test.", fails="Use a 4% test.")
def customary_level(number: ProseNumber) -> Outcome | None:
    """A number that custom fixes is left alone. Any other level of a test is in the block."""
    if number.is_conventional:
        return Outcome.LEFT
    if not (number.written.is_percentage and _TEST_AHEAD.match(number.sentence.after)):
        return None
    level = Written(f"{number.written.value:.6f}")
    if not level.fits_any(number.example.computed.unnamed):
        raise Wrong(f"has {number.written.text}, {NOT_COMPUTED}")
    return Outcome.LOOSE


@rule(
    ProseNumber,
    passes="The thresholds are 1.74 for AIC and 2.83 for BIC.",
    fails="The thresholds are 2.83 for AIC and 1.74 for BIC.",
)
def threshold_of_its_criterion(number: ProseNumber) -> Outcome | None:
    """A threshold beside the name of a criterion is that criterion's."""
    name = _criterion_that_demands(number) or _criterion_beside(number)
    if not name:
        return None
    if name != "5% test":
        return require_named(number, (name.lower(),))
    # The critical values at other levels stand alone, without the thresholds of the criteria.
    at_this_level = number.example.results_with(("f_test", "aic"))
    example = replace(number.example, focus=at_this_level)
    return require_named(replace(number, example=example), ("f_test",))


def _criterion_that_demands(number: ProseNumber) -> str:
    """As in "BIC asks for 2.83"."""
    found = _DEMANDS.search(number.sentence.before)
    ends_its_clause = number.sentence.after.lstrip().startswith((",", "."))
    if found and ends_its_clause and number.span.paragraph.is_particular:
        return found["name"]
    return ""


def _criterion_beside(number: ProseNumber) -> str:
    """As in "2.83 for BIC", or a row headed BIC, if the number is some criterion's threshold."""
    cell = number.span.cell
    before = cell.row if cell else number.sentence.before
    found = _FOR_A_CRITERION.match(number.sentence.after) or _AFTER_A_CRITERION.search(before)
    if found is None or _CONJUNCTION.search(found[0]) or number.written.whole:
        return ""
    return found["name"] if number.written.fits_any(number.example.values(_CRITERIA)) else ""


def _bounds_a_pronoun(number: ProseNumber) -> bool:
    if number.bound is None or not number.sentence.after.startswith((",", ".")):
        return False
    lead = number.sentence.words_before[: number.bound.start()]
    return bool(_THAT_IS.search(lead)) and "F" in number.span.passage.said[: number.span.start]


def _is_about_adjusted_r2_alone(words: str) -> bool:
    return "⟦adj_r2" in words and not _names_another_criterion(words)


def _names_another_criterion(words: str) -> bool:
    return bool(_OTHER_CRITERION.search(QUANTITY.sub("", words)))
