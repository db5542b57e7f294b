"""The error for input that is impossible, or past a limit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any


@dataclass(frozen=True)
class Mention:
    """A place where a message names an argument and its value, as in "n=3"."""

    name: str
    value: object


class InputError(ValueError):
    """Input that is impossible, or past a limit.

    Attributes:
        argument: The name of the argument that is at fault.
        hint: For a typed figure, the reason or advice that ends the message. It may be empty.
    """

    def __init__(self, argument: str, *parts: str | Mention, hint: str = "") -> None:
        self.argument = argument
        self.hint = hint
        self._parts = parts
        super().__init__(self.reword(lambda name, value: f"{name}={value}"))

    def reword(self, mention: Callable[[str, str], str], hint: str | None = None) -> str:
        """The message, for a form or a report that has its own names for the arguments.

        `mention` is given the name and the value of each argument that the message quotes, and
        returns the words for them. A `hint` takes the place of the error's own.

        Examples:
            >>> import adjr2
            >>> labels = {"sse": "the SSE", "sst": "the total"}
            >>> try:
            ...     adjr2.adjusted_r2(n=20, k=2, sse=9, sst=8)
            ... except adjr2.InputError as error:
            ...     error.reword(lambda name, value: f"{labels[name]} ({value})", hint="")
            'the SSE (9) must not exceed the total (8)'
        """
        message = ""
        for part in self._parts:
            if isinstance(part, Mention):
                message += mention(part.name, f"{part.value}")
            else:
                message += part
        if hint is None:
            hint = self.hint
        return f"{message}: {hint}" if hint else message

    def __reduce__(self) -> tuple[Any, ...]:
        # Otherwise pickle would try to make the error again from its message alone.
        return partial(type(self), hint=self.hint), (self.argument, *self._parts), vars(self)


def impossible(
    argument: str, value: object, *condition: str | Mention, hint: str = ""
) -> InputError:
    """The error that says "argument=value", and then the condition that this value breaks."""
    # The value is kept as text, because the error must pickle even if the value cannot.
    return InputError(argument, Mention(argument, f"{value}"), " ", *condition, hint=hint)
