"""Holds the words that say which way something moves against the way that it does."""

import re
from collections import namedtuple

from _tooling.values import same, slug

from . import theory
from .formulas import Wrong, look_up

WORDS = {
    "rises": r"ris(?:es?|en|ing)|rose|rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|improve[sd]?"
    r"|climb(?:s|ed)?|(?:go|goes|went|gone) up|(?:is|was) higher",
    "falls": r"f[ae]ll(?:s|en|ing)?|lower(?:s|ed|ing)|lower(?= adjusted| R²| it\b)|drop(?:s|ped)"
    r"|decreas(?:e[sd]?|ing)|decline[sd]?|reduces|worsens"
    r"|(?:go|goes|went|gone) down|(?:is|was) lower",
    "unchanged": r"unchanged|(?:stay|remain)(?:s|ed)? the same|(?:does|did) not (?:change|move)",
}
PATTERN = "|".join(f"(?P<{verdict}>\\b(?:{words})\\b)" for verdict, words in WORDS.items())
_SUBJECT = r"(?<![a-z0-9])(adj_r2|r2|sse|mse|df|s)(?![a-z0-9])"
_NOUN = r"\b(a|an|the|any|every|each|no|of|that|this|tiny|small|large|real)\s+$"
CONDITIONAL = r"\b(when|whenever|if|unless|suppose)\b"

# `clause` runs up to the word.
Said = namedtuple("Said", "verdict subject clause sentence")


def direction(change):
    return "unchanged" if same(change, 0.0) else "rises" if change > 0 else "falls"


def asserts_nothing(word, before, sentence):
    """A question, or a noun as in "a rise"."""
    noun = re.fullmatch(r"rise|fall|increase|decrease|decline|climb", word, re.I)
    return sentence.rstrip("*_ ").endswith("?") or bool(noun and re.search(_NOUN, before, re.I))


def subject_of(word, before, after):
    """What moves: the object of "raises", otherwise the last quantity named, or adjusted R²."""
    transitive = re.match(r"rais|lower|reduc|increas|decreas|improv", word, re.I)
    ahead = re.match(rf"(?:the_|its_|plain_)*{_SUBJECT}", slug(after)) if transitive else None
    return ahead[1] if ahead else ["adj_r2", *re.findall(_SUBJECT, slug(before))][-1]


def movement(subject, values):
    if subject == "adj_r2":
        return str(look_up("verdict", values))
    old, new = (float(look_up(f"{subject}_{model}", values)) for model in ("reduced", "full"))
    return "unchanged" if same(old, new) else direction(new - old)


def check(said, conditions, values, among):
    """`conditions` are the formulas in symbols that go with the word; `among`, cases to try."""
    word, subject = said.verdict, said.subject

    def follows(words):
        return re.search(rf"({words})(\W+\w+){{0,2}}\W*$", said.clause, re.I)

    denied = bool(follows(r"\b(not|never|cannot|nor)|n['’]t"))
    if conditions or follows(r"\b(never|cannot|always)"):
        met = [case for case in among if all(theory.truth(chain, case) for chain in conditions)]
        for case in met:
            if ((found := movement(subject, case)) == word) == denied:
                raise Wrong(f"is false in general: {subject} {found} at {theory.describe(case)}")
        if not met:
            raise Wrong("has conditions that cannot hold together")
    elif follows(r"\b(can|may|might)") and not denied:
        if all(movement(subject, case) != word for case in among):
            raise Wrong(f"says that {subject} can do what it never does")
    elif re.search(r"\b(chance|probability|often|of the time)\b", said.sentence, re.I):
        if word != "rises":
            raise Wrong("is not what adjr2 gives the chance of, which is a rise")
    elif "verdict" not in values:
        raise Wrong("has no comparison to speak of. Give its condition, as in <!-- when F > 1 -->")
    elif ((found := movement(subject, values)) == word) == denied:
        raise Wrong(
            f"is not what happens: in this example, {subject} {found}. Correct the word or, "
            "if it is meant in general, give its condition, as in <!-- when F > 1 -->"
        )
