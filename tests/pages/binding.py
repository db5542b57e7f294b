"""Decides which named value a written number stands for."""

import re

import adjr2
from _tooling.source import COMMENT
from _tooling.values import slug

from .formulas import DERIVED, SYMBOLS, Wrong, look_up, read

_NOUNS = {
    r"\s+(rows|observations|cases)\b": "n",
    r"\s+(more|new|extra|added|further|noise)\b": "q",
    r"\s+(predictors?|slopes?)\b": "k",
    r"\s+(test|level)\b": "level",
}
_MODELS = {"reduced": "reduced", "before": "reduced", "without": "reduced"}
_MODELS |= {"full": "full", "after": "full"}


def spelled(text):
    """Text with each formula replaced by the name of the symbol that it starts with."""

    def name(found):
        try:
            first = read(found[1])[0][0].children[0]
        except Wrong:
            return " "
        return f" {SYMBOLS.get(first, '')} " if isinstance(first, str) else " "

    return re.sub(r"\$+([^$]+)\$+", name, text)


def last_symbol(before):
    """What "exceeds" or "is below" speaks of: the last of these to be named, or else F."""
    symbols = {"f": "F", "t": "|t|", "p_value": "p", "adj_r2": r"\bar R^2"}
    named = re.findall(rf"(?<![^_])({'|'.join(symbols)})(?![^_])", slug(spelled(before)))
    return symbols[named[-1] if named else "f"]


def by_noun(after):
    return next((name for noun, name in _NOUNS.items() if re.match(noun, after, re.I)), None)


def by_sentence(before, after, known):
    """The last name in the sentence so far, for the model that the sentence points to."""
    words, later = slug(spelled(before)).split("_"), slug(after).split("_")
    models = [_MODELS[word] for word in words if word in _MODELS]
    ahead = re.match(r"[\s*]*(?:(?:in|for) the )?(reduced|full|before|after|without)\b", after)
    model = _MODELS[ahead[1]] if ahead else models[-1] if models else None
    model = {"from": "reduced", "to": "full"}.get(words[-1], model)
    words += ["df"] * (later[0] == "df")
    for end in range(len(words), 0, -1):
        for name in ("_".join(words[start:end]) for start in range(max(end - 4, 0), end)):
            paired = f"{name}_{model}"
            if name == "adj_r2" and "chance" in words and "chance" in known:
                return "chance"
            if paired in known or (paired in DERIVED and f"mse_{model}" in known):
                return paired
            if name not in known and f"{name}_full" in known:
                raise Wrong(f"could be {name}_reduced or {name}_full")
            if name in known or name in DERIVED or name == "adj_r2":
                return name
    raise Wrong("is not tied to a value")


def by_cell(header, label, column, values):
    """A table's cell is named by its row's label and its column's head."""
    heads = spelled(COMMENT.sub("", header)).split("|")
    row, head = slug(spelled(label)), slug("".join(heads[column : column + 1]))
    for name in (f"{row}_{head}", f"{head}_{row}", head, row):
        if name in values or name in DERIVED.keys() - {head, row}:
            return name
    raise Wrong(f"is in row {row!r} and column {head!r}, which the block does not print")


def by_note(note, values):
    """A note holds a name, or a Python expression in names and in adjr2."""
    if note in values:
        return look_up(note, values)
    numbers = {name: float(v) for name, v in values.items() if not isinstance(v, str | None)}
    library = {name: getattr(adjr2, name) for name in adjr2.__all__} | vars(adjr2)
    try:
        code = compile(re.sub(r"(?<=\w)\.(?=[a-z])", "_", note), "<note>", "eval")
        if code.co_names:
            return float(eval(code, library, numbers))
    except Exception as error:
        raise Wrong(f"has the note “{note}”: {error}. Known here: {', '.join(numbers)}") from None
    raise Wrong(f"has the note “{note}”, which names no value")


def narrowed(variable, values):
    """The values with those of one result in front, if `variable` holds one."""
    prefix = f"{slug(variable)}_"
    own = {name.removeprefix(prefix): v for name, v in values.items() if name.startswith(prefix)}
    return values | own if {"n", "verdict", "f_test"} & own.keys() else None
