"""Arithmetic in which the result of every operation is written down, and so rounded."""

import math
import operator
from decimal import ROUND_HALF_UP, Context, Decimal


def _without_float_error(step):
    return Decimal(f"{step:.13g}")


def figures(count):
    """The habit of writing a step to so many significant figures."""
    context = Context(prec=count, rounding=ROUND_HALF_UP)
    return lambda step: float(context.create_decimal(_without_float_error(step)))


def decimals(count):
    """The habit of writing a step to so many decimal places."""
    place = Decimal(10) ** -count
    return lambda step: float(_without_float_error(step).quantize(place, ROUND_HALF_UP))


def _value(number):
    return number.value if isinstance(number, Written) else number


def _operation(function):
    return lambda self, other: self.step(function(self.value, _value(other)))


def _reflected(function):
    return lambda self, other: self.step(function(_value(other), self.value))


class Written:
    """A number, with the habit by which whatever is worked out from it is written down."""

    def __init__(self, value, write_down):
        self.value = float(value)
        self.write_down = write_down

    def step(self, value):
        return Written(self.write_down(float(value)), self.write_down)

    def ln(self):
        return self.step(math.log(self.value))

    __add__ = _operation(operator.add)
    __radd__ = _reflected(operator.add)
    __sub__ = _operation(operator.sub)
    __rsub__ = _reflected(operator.sub)
    __mul__ = _operation(operator.mul)
    __rmul__ = _reflected(operator.mul)
    __truediv__ = _operation(operator.truediv)
    __rtruediv__ = _reflected(operator.truediv)
    __pow__ = _operation(operator.pow)
