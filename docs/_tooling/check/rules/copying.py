"""The rule on givens and inputs. They need no computing, so only a miscopy can be told."""

from _tooling.check.claims import Number
from _tooling.check.patterns import pattern
from _tooling.check.rules.numbers import PRINTS_A_LEVERAGE, is_computed, is_used_as_an_input
from _tooling.check.rules.rule import Wrong, rule
from _tooling.page.values import Written

# Two numbers with fewer digits than this are often one digit apart by chance.
_TELLING_DIGITS = 3
# A number whose last digit is out by one is within this many half units of the right one.
_CLOSE = 3

_NOT_A_DIGIT = pattern(r"\D", example=",")


@rule(
    Number,
    passes=r"The miss is $4/(1 - 0.171) \approx 4.83$.",
    fails=r"The miss is $4/(1 - 0.172) \approx 4.83$.",
    code=PRINTS_A_LEVERAGE,
)
def copied_correctly(number: Number) -> None:
    """A given or an input is not a slip of the pen away from a number that the working uses."""
    if not (number.is_input or number.span.is_given) or is_computed(number):
        return
    original = _source_miscopied(number) or _input_miscopied(number)
    if original:
        raise Wrong(
            f"has {number.written.text}, where the working has {original.text}. "
            "If both are meant, follow it with <!-- exempt: why -->"
        )


def _source_miscopied(number: Number) -> Written | None:
    """A number of the block or the text that it is very close to, or resembles and has replaced."""
    written = number.written
    if len(_digits(written)) < _TELLING_DIGITS:
        return None
    example = number.example
    working = example.working
    quoted = {other.size.value for other in [*working.stated, *working.written_inputs]}
    for source in [*map(Written, example.computed.visible), *working.stated]:
        distance = abs(written.size.value - source.size.value)
        is_close = 0 < distance <= _CLOSE * written.tolerance
        has_replaced = source.size.value not in quoted and _resembles(written, source)
        if (is_close or has_replaced) and example.computes(source):
            return source
    return None


def _input_miscopied(number: Number) -> Written | None:
    """For a given that nothing uses, an input that resembles it and that is not given."""
    if number.is_input or is_used_as_an_input(number):
        return None
    example = number.example
    working = example.working
    for original in working.written_inputs:
        if not _resembles(number.written, original):
            continue
        if original.value in working.given or original.fits_any(working.results):
            continue
        if len(_digits(original)) >= _TELLING_DIGITS or not example.computes(original):
            return original
    return None


def _digits(number: Written) -> str:
    """Its significant digits."""
    return _NOT_A_DIGIT.sub("", number.text).lstrip("0")


def _resembles(number: Written, original: Written) -> bool:
    """Whether they differ by a moved point, two exchanged digits, or one digit after the first."""
    digits = _digits(number)
    right = _digits(original)
    if len(digits) != len(right):
        return False
    if number.tolerance != original.tolerance:
        return digits == right
    wrong_places = [place for place in range(len(digits)) if digits[place] != right[place]]
    if len(wrong_places) == 2:
        return sorted(digits) == sorted(right)
    return len(wrong_places) == 1 and wrong_places[0] > 0
