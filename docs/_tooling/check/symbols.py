"""What a symbol in a formula may mean, in the notation of this site or of another book."""

from dataclasses import dataclass
from functools import cache

from _tooling.check.keys import Keys, changes_in, keys_for
from _tooling.check.patterns import pattern
from _tooling.page.vocabulary import quantities_with_symbol

# The words for each model, in a subscript or in a sentence.
MODEL_OF_WORD = {
    "reduced": "reduced",
    "restricted": "reduced",
    "small": "reduced",
    "smaller": "reduced",
    "simpler": "reduced",
    "full": "full",
    "unrestricted": "full",
    "large": "full",
    "larger": "full",
    "big": "full",
    "bigger": "full",
}
_MODEL_OF_SUBSCRIPT = MODEL_OF_WORD | {
    "r": "reduced",
    "0": "reduced",
    "red": "reduced",
    "f": "full",
    "u": "full",
    "ur": "full",
}
# Which model these mean depends on the book, and on whether a predictor is added or dropped.
_EITHER_MODEL = pattern(
    r"^( [1-3] | i{1,3} | old | new | original | expanded | base | baseline | before | after )$",
    example="new",
)
_TAG = pattern(r"[a-z]+ | [\d.]+ | \*", example="_{full}")
# On these letters a subscript makes another quantity: t_i is not t, nor is n_1 the sample size.
_CHANGED_BY_A_SUBSCRIPT = ("F", "t", "p", "n", "N", "d")
_DELTA = r"\Delta"


@dataclass(frozen=True)
class Symbol:
    keys: Keys  # Empty if the symbol is not known.
    label: str = ""  # A subscript that names no model, but keeps SSE_1 and SSE_2 apart.


@dataclass(frozen=True)
class MarkedSymbol:
    """A symbol, and what else is written on it."""

    symbol: Symbol
    squared: bool
    dfs: tuple[int, ...]  # As in F(1, 20).


@cache
def read_symbol(base: str, marks: str) -> MarkedSymbol:
    """Reads a base such as SSE with its marks, such as _{full} or ^2."""
    base = base.replace(" ", "")
    squared = "^2" in marks
    if squared and quantities_with_symbol(base.removeprefix(_DELTA) + "^2"):
        base += "^2"  # R² is a quantity of its own, where t² is the square of one.
        squared = False
    tags = _TAG.findall(marks.replace("^2", "").lower())
    dfs = _degrees_of_freedom(base, tags)
    is_change = base.startswith(_DELTA) and not quantities_with_symbol(base)
    if is_change and squared:
        symbol = Symbol(())
    elif is_change:
        symbol = Symbol(changes_in(_tagged(base.removeprefix(_DELTA), tags).keys))
    elif len(dfs) == 2:
        symbol = _with_two_dfs(base, tags)
    else:
        symbol = _tagged(base, tags)
    return MarkedSymbol(symbol, squared, dfs)


def _degrees_of_freedom(base: str, tags: list[str]) -> tuple[int, ...]:
    if not base.endswith("F"):
        return ()
    return tuple(int(tag) for tag in tags if tag.isdigit())


def _with_two_dfs(base: str, tags: list[str]) -> Symbol:
    """F(1, 20) may be the statistic or its critical value, unless a subscript says which."""
    others = [tag for tag in tags if not tag.isdigit()]
    if others:
        return _tagged(base, others)
    return Symbol(keys_for((*quantities_with_symbol(base), "f_test")))


def _tagged(base: str, tags: list[str]) -> Symbol:
    """The symbol, given the words and numbers in its marks."""
    quantities = quantities_with_symbol(base)
    model = "full" if base == r"\nu" and not tags else ""
    label = ""
    for tag in tags:
        if quantities_with_symbol(f"{base}_{tag}") or base.endswith(_CHANGED_BY_A_SUBSCRIPT):
            quantities = quantities_with_symbol(f"{base}_{tag}")
        elif tag in _MODEL_OF_SUBSCRIPT:
            model = _MODEL_OF_SUBSCRIPT[tag]
            if "df" in quantities:
                quantities = ("df",)  # A model's df are its residual ones.
        elif _EITHER_MODEL.match(tag):
            model = ""
            label = tag
        else:
            return Symbol(())
    return Symbol(keys_for(quantities, model), label)
