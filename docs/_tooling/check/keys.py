"""Keys: the names of the values that a symbol or a phrase may mean.

"SSE" may mean sse_reduced or sse_full in a comparison, and sse in a single fit, so those three
are its keys. "The full model's SSE" has only the last two.
"""

from _tooling.page.values import Values
from _tooling.page.vocabulary import QUANTITIES

Keys = tuple[str, ...]

MODELS = ("reduced", "full")


def keys_for(quantities: tuple[str, ...], model: str = "") -> Keys:
    """The keys of these quantities in one model, or in either."""
    models = (model,) if model else MODELS
    endings = [f"_{name}" for name in models] + [""]
    return tuple(quantity + ending for quantity in quantities for ending in endings)


def in_model(keys: Keys, model: str) -> Keys:
    """The keys without those of the other model. With no model, all of them."""
    if not model:
        return keys
    other = "_full" if model == "reduced" else "_reduced"
    return tuple(key for key in keys if not key.endswith(other)) or keys


def changes_in(keys: Keys) -> Keys:
    """The keys of the changes in these values, from one model to the other."""
    return tuple(f"{key}_change" for key in keys)


def without_counts(keys: Keys) -> Keys:
    """The keys without those of counts, such as n or k_full."""
    counts = keys_for(tuple(name for name, quantity in QUANTITIES.items() if quantity.is_count))
    return tuple(key for key in keys if key not in counts)


def present(keys: Keys, result: Values) -> list[str]:
    """The keys that have a number in a result. One without a model needs a result of one model."""
    return [
        key
        for key in keys
        if key in result and f"{key}_full" not in result and not isinstance(result[key], str | None)
    ]
