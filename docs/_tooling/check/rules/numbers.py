"""Rules on any number. The last of them takes every number that the others pass on."""

from statistics import NormalDist

from _tooling.check import naming
from _tooling.check.block import CONSTANTS, matches
from _tooling.check.claims import Number, ProseNumber
from _tooling.check.keys import Keys, without_counts
from _tooling.check.patterns import pattern
from _tooling.check.rules.rule import Outcome, Wrong, rule
from _tooling.page.values import slug

NOT_COMPUTED = (
    "which the example does not compute. Compute it in the block, show its arithmetic, "
    "or follow it with <!-- exempt: why -->"
)
_NORMAL_QUANTILES = [NormalDist().inv_cdf(share) for share in (0.8, 0.9, 0.95, 0.975, 0.995)]

_USES_THE_NORMAL = pattern(r"\b( intervals? | confiden\w+ | power )\b", example="an interval")
_DECIMAL_COMMA = pattern(r"^\D? 0,", example="0,83")

PRINTS_A_LEVERAGE = """\
from adjr2 import fit, flats

model = fit(flats(), response="rent", predictors=["area"])
print("leverage =", 0.171)
"""


@rule(ProseNumber, passes="We saw 0.83.", fails="We saw 0,83.")
def decimal_point(number: ProseNumber) -> None:
    """Decimals follow a point."""
    if _DECIMAL_COMMA.match(number.written.text):
        raise Wrong("has a comma that does not group thousands. Write a decimal point")


@rule(Number, passes="SSE goes from 500 to 480.", fails="SSE goes from 480 to 500.")
def named_number(number: Number) -> Outcome | None:
    """A number is the quantity that a symbol, a table's headers or the words beside it name."""
    return require_named(number, number.keys)


@rule(
    ProseNumber,
    passes="Flat C has a leverage of 0.17.",
    fails="Flat C has a leverage of 0.75.",
    code=PRINTS_A_LEVERAGE,
)
def labelled_number(number: ProseNumber) -> Outcome | None:
    """A number that is called by a label of the output is the value printed with that label."""
    printed = number.example.computed.printed
    if not printed or number.sentence.is_supposed:
        return None
    labels = naming.possible_labels(number.sentence, number.written)
    label = next((label for label in labels if slug(label, plain=True) in printed), None)
    if label is None:
        return None
    value = printed[slug(label, plain=True)]
    if number.written.fits(value):
        return Outcome.CHECKED
    if _may_be_of_another_case(number):
        return None
    raise Wrong(f"has {number.written.text} for the {label}, which the block prints as {value}")


@rule(Number, passes="We saw 23.81.", fails="We saw 23.18.")
def computed_number(number: Number) -> Outcome:
    """Any other number is some value of the example, unless it is a given or part of the story."""
    if isinstance(number, ProseNumber) and (number.bound or number.is_part_of_the_story):
        return Outcome.LEFT
    if number.is_input or is_computed(number) or is_used_as_an_input(number):
        return Outcome.CHECKED if number.is_confirmed else Outcome.LOOSE
    if number.span.is_given or _is_a_normal_quantile(number):
        return Outcome.LEFT
    raise Wrong(f"has {number.written.text}, {NOT_COMPUTED}")


def require_named(number: Number, keys: Keys) -> Outcome | None:
    """Holds a number to the values of these keys, if the example has any."""
    example = number.example
    values = example.values(keys)
    if not values:
        return None
    if number.written.fits_any(values):
        # "SSE is 480" may have the SSE of the wrong model.
        is_the_only_value = all(number.written.size.fits(abs(value)) for value in values)
        return Outcome.CHECKED if is_the_only_value else Outcome.LOOSE
    # The page may have worked out a value that the block lacks, such as a wrong turn.
    if number.written.fits_any(example.working.results) and not example.computes(number.written):
        return Outcome.LOOSE
    raise Wrong(f"has {number.written.text} for {example.explain(_likely_keys(number, keys))}")


def _likely_keys(number: Number, keys: Keys) -> Keys:
    """The keys to offer in a message. In p = 0.03, p is no count of predictors."""
    others = without_counts(keys)
    if not number.written.whole and number.example.values(others):
        return others
    return keys


def _may_be_of_another_case(number: Number) -> bool:
    """A printed leverage may be of one flat, and a leverage in the text of another."""
    working = number.example.working
    if number.written.fits_any(working.results):
        return True
    entries = number.example.computed.entries
    return not number.written.whole and number.written.fits_any([*entries, *working.inputs])


def _is_a_normal_quantile(number: Number) -> bool:
    """As 1.96 is, in an example about intervals or power."""
    has_two_places = number.written.tolerance < 0.01
    is_to_be_expected = _USES_THE_NORMAL.search(number.example.story)
    return bool(has_two_places and is_to_be_expected and number.written.fits_any(_NORMAL_QUANTILES))


def is_computed(number: Number) -> bool:
    """Whether the block computes it, or the page's own arithmetic does."""
    example = number.example
    if number.written.value in CONSTANTS:
        return True
    if matches(number.written, example.working.results, number.is_signed):
        return True
    return example.computes(number.written, number.is_signed)


def is_used_as_an_input(number: Number) -> bool:
    """Whether arithmetic takes it as an input. Subtracting a known 5 does not make −5 one."""
    if number.example.computes(number.written.size):
        return False
    return matches(number.written, number.example.working.inputs, number.is_signed)
