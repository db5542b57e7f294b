"""What the words around a number say of it, where they leave no doubt."""

import re
from functools import cache
from typing import NamedTuple

from _tooling.check.formulas import read
from _tooling.check.scope import Keys
from _tooling.page.numbers import NUMBER
from _tooling.page.parts import COMMENT, Ask
from _tooling.page.values import Written, slug
from _tooling.page.vocabulary import MODELS, QUANTITIES, called, keys_for, words_pattern

NAME = r"⟦(?P<keys>[^⟧]*)⟧"
UP = r"ris(?:es?|en|ing)|rose|increas\w+|improv(?:e[sd]?|ing)|climb\w*|jump\w*|gr[oe]w[sn]?|up"
DOWN = r"f[ae]ll(?:s|en|ing)?|drop\w*|decreas\w+|declin\w+|sli[pd](?:e?s|ped)?|shr[iau]nks?|down"
RAISES = r"rais(?:e[sd]?|ing)|increas(?:e[sd]?|ing)|improv(?:e[sd]?|ing)|boost\w*|lift\w*|helps?"
LOWERS = r"lower(?:s|ed|ing)?|reduc(?:e[sd]?|ing)|decreas(?:e[sd]?|ing)|cut(?:s|ting)?|hurts?"
UNREAL = r"\b(would|could|were to|instead|wrong\w*|mistak\w+|incorrect\w*|forg[eo]t\w*)\b"
REMOVING = (
    r"\b(delet\w+|dropping|remov(ing|al)|omit\w*|eliminat\w+|backward|prun\w+|discard\w*|impos\w+"
    r"|exclud(e|ing)|(is|are|was|were|be|been|I|we|you) (removed|dropped)|(leav|tak)\w+( \w+)? out"
    r"|(drop|remove)(?! (in|of|from|by|to|is|was)\b))\b"
)
# "The critical F" and "the ratio of the SSEs" are not that quantity itself.
OTHER_KIND = r"critical|expected|true|population|predicted|average|smallest|largest|squared|own"
_OTHER = (
    rf"\b((?<!the value )(?<!the values )of|for|in|on|to|between|than|per|over|times|{OTHER_KIND})"
)
_ADDING = r"\b(add(s|ed|ing)?|one more|a (second|third|fourth|fifth))\b"
_MODEL = rf"\b({'|'.join(MODELS.values())})(?<=\w{{4}}) (?:model|regression|equation|fit|one)"
_COUNTED = rf"\s+({'|'.join(q.nouns for q in QUANTITIES.values())})\b(?! (per|each|in each))"
_HEDGES = r"(?:\W+(?:about|roughly|approximately|around|only|just|exactly|now|still|again|then))*"
_LINKED = (
    rf"(?P<lead>(?:\S+ ){{0,4}}\W?){NAME}\)?(?P<gap>[^⟦§,;:(\d]*?)(?:, (?=from))?"
    rf"(?P<link>\b(?:is|was|are|were|equals?|becomes?|of|at|from|to|by)|[=≈:,(]){_HEDGES}\s*"
    rf"(?:[-−]?{NUMBER}%?(?: \w+)?,? (?P<second>to|and){_HEDGES} )?$"
)
_RELATIVE = r"^(times|points?|per|(high|low|larg|small|few)er|more|less|of the|[-−+×÷·/] ?[\d(])"


def has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


@cache
def spoken(text: str) -> str:
    """In lower case, with each name of a quantity as ⟦its+keys⟧ and any other formula as §."""

    def formula(found: re.Match[str]) -> str:
        tex = found[1].strip().strip("|").replace("{2}", "2")
        if re.fullmatch(rf"R\^2|[Ftp]|-?{NUMBER}", tex):
            return tex.replace("^2", "²")
        first, *others = read(tex)[0][0].sides
        return _marked(first.symbols[0]) if first.lone and first.symbols and not others else "§"

    parts = re.split("(⟦.*?⟧)", re.sub(r"\$+([^$]+)\$+", formula, " ".join(text.split())))
    for at in range(0, len(parts), 2):
        plain = parts[at].replace("*", "")
        parts[at] = words_pattern().sub(lambda words: _marked(keys_for(called(words[0]))), plain)
    return "".join(parts).lower()


def _marked(keys: Keys) -> str:
    return f"⟦{'+'.join(keys)}⟧"


def _of_model(keys: Keys, model: str) -> Keys:
    other = {"reduced": "_full", "full": "_reduced"}.get(model, "?")
    changes = tuple(f"{key}_change" for key in keys)
    return changes if model == "change" else tuple(k for k in keys if not k.endswith(other)) or keys


def model_in(text: str) -> str:
    """The model that the text names, if it names just one."""
    found = {m for word in re.findall(_MODEL, text) for m in MODELS if word in MODELS[m].split("|")}
    return found.pop() if len(found) == 1 else ""


class Sentence(NamedTuple):
    """The parts of a sentence on each side of a claim, as written."""

    before: str
    after: str

    @property
    def supposed(self) -> bool:
        """It only entertains the claim."""
        leading = r"\b(suppos\w+|imagine|whether|any|tempt\w+|(need(ed)?|require|demand)s?)\b"
        leading += r"|^\W*(over|under|above|below) "
        conditional = r"\b(when|whenever|iff?|unless)\b(?! only| (you|we) (add|drop|remove|delete))"
        return has(leading, self.before) or self.has(f"{UNREAL}|{conditional}")

    def has(self, pattern: str) -> bool:
        return has(pattern, spoken(f"{self.before} {self.after}"))

    def precedes_adding(self, formula: str, story: str) -> bool:
        """Then a k in the formula cannot count the full model's slopes."""
        earlier, _, later = story.partition(formula)
        early = not has(rf"{_ADDING}|\b(full|unrestricted|larger)\b", earlier)
        early = early and has(_ADDING, later) and model_in(self.after[:40]) != "full"
        others = has(r"\b(to|other) $", self.before) or self.after.startswith(" others")
        return (early or others) and not has(REMOVING, story)

    def tie(self, number: Written, removing: bool) -> Keys:
        """While `removing` predictors, "from" and "before" speak of the full model."""
        before, after = spoken(self.before) + " ", spoken(self.after)
        clause = re.split(r"[,;:]| and | but | while | whereas | than ", before)[-1]
        ahead = re.match(rf"(?:⟦.*?⟧ )?(?:in|for|under) the {_MODEL}", after)
        model = model_in(ahead[0] if ahead else clause)
        if counted := "%" not in number.text and re.match(_COUNTED, self.after, re.IGNORECASE):
            names = called(counted[1], "nouns")
            own_df = model and "df" in names and has(r"\b(has|have|with|had)( only)? $", clause)
            part = has(rf"\b(each|every|per|other|los\w+)\b|{REMOVING}", before)
            vague = part or self.has("average|missing")
            return () if vague else _of_model(keys_for(("df",) if own_df else names), model)
        if has(r"\b(sample|cross.section) of $", before) and number.whole:
            return ("n",)
        if not (found := re.search(_LINKED, before)) or has(_RELATIVE, after):
            return ()
        keys, link, second = tuple(found["keys"].split("+")), found["link"], found["second"]
        lead, gap = re.sub(r" (the|its|an?)$", "", found["lead"].strip()), found["gap"].strip()
        kinds, percent = [QUANTITIES[key] for key in keys if key in QUANTITIES], "%" in number.text
        if not any(kind.share if percent else number.whole or not kind.whole for kind in kinds):
            return ()
        if has(rf"\b(change|gain|reduction|difference|{UP}|{DOWN}) in$", lead) and not gap:
            plain = link in ("is", "was", "of") and not (percent or second)
            return _of_model(keys, "change") * plain
        if has(f"{_OTHER}$", lead) or has(r"(\w+ ){5}|\b(and|but|that|which|not|so)\b", gap):
            return ()
        if link in ("from", "to", "by"):
            pushed = not gap and has(rf"\b({RAISES}|{LOWERS}|(tak|bring|push)\w*)$", lead)
            moved = (pushed or has(rf"\b({UP}|{DOWN})\b", gap)) and not second
            if link == "by":
                return _of_model(keys, "change") * (moved and not percent)
            spans = second == "to" or (not second and has(r"^(\w+ )?to\b", after))
            end = "" if removing else "full" if second or link == "to" else "reduced"
            paired = tuple(
                k for k in keys if k not in QUANTITIES and k[0] != "f"
            )  # One for each model.
            return _of_model(paired, end) * (spans if link == "from" else moved)
        gaps = {"at": r"\b(comes? (out|in)|stays?|remains?|stands?)$"}
        gaps |= dict.fromkeys(("is", "was", "are", "were"), r"^$|^(of|for|in|with|then|now)")
        unsure = second == "to" or (second and number.whole and not has(r"^\W*$|^after", after))
        unsure = unsure or (link in ",(" and not has(r"^[,.)]", after))
        if unsure or not has(gaps.get(link, "^$"), gap) or (link == "of" and number.text in "01"):
            return ()
        ends = ["without", "with(?= .*without)", *["before", "after"] * (not removing)]
        if found_ends := [at for at, word in enumerate(ends) if re.match(word, after)]:
            return _of_model(keys, list(MODELS)[found_ends[0] % 2])
        return _of_model(keys, model if ahead or not second else "")


def criterion_beside(before: str, after: str) -> Keys:
    """As in "BIC asks for 3.5", "3.5 for BIC", or a row headed BIC."""
    names = r"(AICc|AIC|BIC)"
    found = re.match(f" for {names}", after) or re.search(rf"{names}\)?[ a-z|]{{,20}}$", before)
    return (found[1].lower(),) if found and not has(r"\b(and|or|than|but)\b", found[0]) else ()


def tie_cell(row: str, column: str) -> Keys:
    """A table's cell is named by its row's label and its column's head, if they name one thing."""
    both = spoken(f"{row} {column}")
    found = [tuple(keys.split("+")) for keys in re.findall(NAME, both)]
    found = found or [keys_for(called(column.strip(), "nouns"))]
    # A change, or a test's statistic, may be of another comparison in each row.
    vague = rf"\b({UP}|{DOWN}|change|gain)\b|[δ%§]|\b(of|for|in) ⟦|⟧ ?[/-]|⟦(f|t|p_value)_"
    words = {"reduced": r"\b(reduced|restricted|without)\b", "full": r"\b(full|unrestricted)\b"}
    models = "".join(model for model in words if has(words[model], both))
    return _of_model(found[0], models) * (len(found) == 1 and not has(rf"{vague}|⟦\w*change", both))


def require_asked(ask: str, text: str) -> None:
    """The key must be the quantity, and of the model, that the question's last sentence names."""
    sentence = spoken(re.split(r"(?<=[.?]) (?=[A-Z])", COMMENT.sub("", text))[-1])
    asked = _of_model(tuple("+".join(re.findall(NAME, sentence)).split("+")), model_in(sentence))
    key = slug(Ask.read(ask).name.rpartition(".")[2])
    judged = any(asked) and re.fullmatch(r"(adj_r2|r2|p_value|df|f)(_reduced|_full)?", key)
    if judged and not any(name.startswith(key) for name in asked):
        raise ValueError(f"ask: {ask} is not what this question asks for")
