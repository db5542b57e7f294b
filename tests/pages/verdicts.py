"""Holds the words that say which way something moves against the way that it does."""

import re
from collections import namedtuple

from _tooling.values import same, slug

from . import theory
from .formulas import Wrong, look_up

_GOES = r"(?:go|goes|went|gone|edge[sd]|moves?|moved)"
WORDS = {
    "rises": r"ris(?:es?|en|ing)|rose|rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|improve[sd]?"
    rf"|climb(?:s|ed)?|jump(?:s|ed)|gr[oe]ws?|boosts|{_GOES} up|(?<=\| )up(?= \|)"
    r"|(?:is|was|gets) (?:higher|better|larger)(?! than \d)|(?:higher|larger)(?= adjusted R| R²)",
    "falls": r"f[ae]ll(?:s|en|ing)?|lower(?:s|ed|ing)|lower(?= adjusted| R²| it\b)|drop(?:s|ped)"
    r"|decreas(?:e[sd]?|ing)|decline[sd]?|reduces|worsens|deteriorates|slips(?=[.,]| from)|hurts"
    rf"|{_GOES} down|(?<=\| )down(?= \|)"
    r"|(?:is|was|gets) (?:lower|worse|smaller|reduced)(?! than \d)",
    "unchanged": r"unchanged|(?:stay|remain)(?:s|ed)? the same|(?:does|did) not (?:change|move)",
}
# Said of an example, these give its verdict too. Elsewhere they are only terms.
IDIOMS = {
    "clears": r"clears? the bar|above the bar(?! of)|pays? its way"
    r"|(?:prefer|favou?r)s the (?:full|larger)",
    "misses": r"misses the bar|below the bar(?! of)|(?:prefer|favou?r)s the (?:reduced|smaller)",
    "ties": r"is a tie",
    "significant": r"(?:in)?significant|rejects? the null",
}
MEANING = {"clears": "rises", "misses": "falls", "ties": "unchanged"}
PATTERN = "|".join(rf"(?P<{name}>\b(?:{words})\b)" for name, words in (WORDS | IDIOMS).items())
CONDITIONAL = r"\b(when|whenever|if|unless|suppose)\b"

_SUBJECT = r"(?<![a-z0-9])(adj_r2|verdict|r2|sse|mse|df|s)(?![a-z0-9])"
_NOUN = r"\b(an?|the|any|every|each|no|of|that|this|tiny|small|large|real)\s+$"
_REVERSED = r"^\W*(dropping|removing)\b|\b(reduced|smaller) model (has|gets)\b"
# These count only right beside R², because they are said of so much else.
_EVERYDAY = r"higher|larger|better|worse$|smaller|gr[oe]w|jump|hurts|boosts|prefer|favou?r"
_OPPOSITE = {"rises": "falls", "falls": "rises"}
_ADVICE = (
    "Correct the word; or, if it is meant in general, follow it with its condition, as in "
    "<!-- when F > 1 -->; or, if it is about something else, with <!-- exempt: why -->"
)

# `clause` runs up to the word, and `rest` from it to the end of the sentence.
Said = namedtuple("Said", "kind word clause rest sentence")


def direction(change):
    return "unchanged" if same(change, 0.0) else "rises" if change > 0 else "falls"


def asserts_nothing(said, in_example):
    """A question, a noun as in "a rise", a term outside an example, or other talk."""
    noun = re.fullmatch(r"rise|fall|increase|decrease|decline|climb", said.word, re.I)
    noun = noun and re.search(_NOUN, said.clause, re.I)
    if not in_example:
        noun = noun or said.kind in IDIOMS or said.word.lower() in ("higher", "larger")
    elif re.match(r" in (adjusted )?R²", said.rest):
        noun = False
    beside = re.search(r"R²\W*$", said.clause) or re.match(r" (adjusted )?R²", said.rest)
    if re.search(_EVERYDAY, said.word) and not beside:
        return True
    return bool(noun) or said.sentence.rstrip("*_ \n").endswith("?")


def subjects_of(said, before):
    """What moves: the object of "raises", otherwise the last quantity named, or adjusted R²."""
    before = slug(re.sub(r", (un)?like [^,]+,", "", before))
    transitive = re.match(
        r"rais|lower|reduc|increas|decreas|improv|higher|larger|hurt|boost", said.word
    )
    ahead = (
        re.match(rf"(?:in_|the_|its_|plain_)*{_SUBJECT}", slug(said.rest)) if transitive else None
    )
    found = [ahead[1]] if ahead else ["adj_r2", *re.findall(_SUBJECT, before)][-1:]
    found += re.findall(rf"{_SUBJECT}_and_(?:adj_r2|r2|sse|mse)(?:_both)?$", before)
    return found + re.findall(rf"so_do(?:es)?_{_SUBJECT}", slug(said.rest))


def movement(subject, values):
    if subject in ("adj_r2", "verdict"):
        return str(look_up("verdict", values))
    old, new = (float(look_up(f"{subject}_{model}", values)) for model in ("reduced", "full"))
    return "unchanged" if same(old, new) else direction(new - old)


def check(said, subject, conditions, values, among):
    """`conditions` are the formulas in symbols that go with the word; `among`, cases to try."""

    def follows(words):
        return re.search(rf"({words})(\W+\w+){{0,2}}\W*$", said.clause, re.I)

    word, denied = said.kind, bool(follows(r"\b(not|never|cannot|nor|fails? to)|n['’]t"))
    if word == "significant":
        p, level = (float(look_up(name, values)) for name in ("p_value", "level"))
        if (p < level) == (denied != said.word.lower().startswith("in")):
            raise Wrong(f"is not what the test says: p is {p:.4g}, at the level {level}")
        return
    if word in MEANING:
        word, subject = MEANING[word], "adj_r2"
    if re.search(_REVERSED, said.clause, re.I):
        word = _OPPOSITE.get(word, word)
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
    elif "verdict" not in values or re.search(r"\b(whenever|exactly when)\b", said.sentence):
        raise Wrong(f"has no comparison to speak of. {_ADVICE}")
    elif ((found := movement(subject, values)) == word) == denied:
        raise Wrong(f"is not what happens: in this example, {subject} {found}. {_ADVICE}")
