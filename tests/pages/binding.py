"""Decides which named value a written number stands for."""

import math
import re

import adjr2
from _tooling.source import COMMENT
from _tooling.values import slug

from .formulas import DERIVED, SYMBOLS, Wrong, look_up, read

_NOUNS = {
    r"\s+(rows|observations|cases)\b": "n",
    r"\s+(more|new|extra|added|further|noise|dummy|dummies|and \d+ degrees)\b": "q",
    r"\s+(predictor|slope|covariate|regressor|(explanatory )?variable)s?\b": "k",
    r"\s+levels\b": "levels",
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


def by_noun(before, after):
    name = next((name for noun, name in _NOUNS.items() if re.match(noun, after, re.I)), None)
    if re.search(r"\bon \d+ and $", before) and slug(after).startswith("df"):
        return "df_full"
    if name == "k" and re.search(r"\badd(s|ed|ing)?\W*$", before, re.I):
        return "q"
    return "k_full" if name == "k" and _model_in(before) == "full" else name


def _model_in(text):
    return [None, *(_MODELS[word] for word in slug(text).split("_") if word in _MODELS)][-1]


def for_model(sentence, values):
    """In a sentence about one model, a symbol without a subscript is that model's."""
    suffix = f"_{_model_in(re.sub(r'[$][^$]+[$]', '', sentence))}"
    return {n.removesuffix(suffix): v for n, v in values.items() if n.endswith(suffix)} | values


def of_arithmetic(before, after, values):
    """What a sentence calls its arithmetic, as in "F is $…$" or "$…$ is the partial F"."""
    if named := re.match(r"\s*is the ([^,.;]+)", after):
        before, after = named[1], ""
    elif not (re.search(r"\b(is|was|of|equals)\s*$", before) or slug(after).startswith("df")):
        return None
    try:
        return by_sentence(before, after, values)
    except Wrong:
        return None


def by_sentence(before, after, known, number=None):
    """The last name in the sentence so far, for the model that the sentence points to."""
    words, later = slug(spelled(before)).split("_"), slug(after).split("_")
    ahead = re.match(r"[\s*]*(?:(?:in|for) the )?(reduced|full|before|after|without)\b", after)
    model = _MODELS[ahead[1]] if ahead else _model_in(spelled(before))
    model = {"from": "reduced", "to": "full", "becomes": "full"}.get(words[-1], model)
    if re.search(r"\b(by|(gain|drop|fall|rise|reduction|change) of)( about| only)?\W*$", before):
        model = "change"
    words += ["df"] * (later[0] == "df")
    for end in range(len(words), 0, -1):
        for name in ("_".join(words[start:end]) for start in range(max(end - 4, 0), end)):
            paired = f"{name}_{model}"
            if name == "adj_r2" and "chance" in words and "chance" in known:
                return "chance"
            if paired in known or (paired in DERIVED and f"{name}_full" in [*known, "s_full"]):
                return paired
            if name not in known and f"{name}_full" in known:
                raise Wrong(f"could be {name}_reduced or {name}_full")
            if name in known or name in DERIVED or name == "adj_r2":
                return name
    if number == known.get("n") and re.match(r" [a-z]{3}", after):  # As in "40 house sales".
        return "n"
    raise Wrong("is not tied to a value")


def by_cell(header, label, column, values):
    """A table's cell is named by its row's label and its column's head."""
    heads = spelled(COMMENT.sub("", header)).split("|")
    row, head = slug(spelled(label)), slug("".join(heads[column : column + 1]))
    row, head = (
        {"without": "reduced", "with": "full"}.get(x.split("_")[0], x) for x in (row, head)
    )
    for name in (f"{row}_{head}", f"{head}_{row}", head, row):
        if name in values or name in DERIVED.keys() - {head, row}:
            return name
    raise Wrong(
        f"is in row {row!r} and column {head!r}, which the block does not print. "
        "Label it as the block does, or follow it with <!-- its_name -->"
    )


def by_note(note, values):
    """A note holds a name, or a Python expression in names and in adjr2."""
    if note in values:
        return look_up(note, values)
    numbers = {name: float(v) for name, v in values.items() if not isinstance(v, str | None)}
    library = vars(math) | {name: getattr(adjr2, name) for name in adjr2.__all__} | vars(adjr2)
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
