"""The sentence around a claim, and what its words show of the author's intent.

Patterns are matched against a normal form of the sentence. It is in lower case, each name of a
quantity is replaced by its keys in brackets, and any other formula by §. So "Adjusted $R^2$ is
$a + b$" becomes "⟦adj_r2_reduced+adj_r2_full+adj_r2⟧ is §".
"""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from _tooling.check import formulas
from _tooling.check.keys import Keys, keys_for
from _tooling.check.patterns import pattern
from _tooling.check.symbols import MODEL_OF_WORD
from _tooling.page.numbers import NUMBER
from _tooling.page.vocabulary import QUANTITY_NAME, quantities_called

# Parts of patterns, in verbose form, that several modules use.
GOES_UP = r"""
    ris(?:es?|en|ing) | rose | increas\w+ | improv(?:e[sd]?|ing) | climb\w* | jump\w*
  | gr[oe]w[sn]? | up
"""
GOES_DOWN = r"""
    f[ae]ll(?:s|en|ing)? | drop\w* | decreas\w+ | declin\w+ | sli[pd](?:e?s|ped)?
  | shr[iau]nks? | down
"""
RAISES = r"""
    rais(?:e[sd]?|ing) | increas(?:e[sd]?|ing) | improv(?:e[sd]?|ing) | boost\w* | lift\w* | helps?
"""
LOWERS = r"""
    lower(?:s|ed|ing)? | reduc(?:e[sd]?|ing) | decreas(?:e[sd]?|ing) | cut(?:s|ting)? | hurts?
"""
# "The critical F" is not the example's F.
ANOTHER_KIND = r"""
    critical | expected | true | population | predicted | average | smallest | largest | squared
  | own | root
"""

QUANTITY = pattern(r"⟦ (?P<keys> [^⟧]* ) ⟧", example="⟦sse_reduced+sse_full+sse⟧")
MODEL = pattern(
    rf"""
    \b (?P<model> {"|".join(MODEL_OF_WORD)} )
    \s (?: model | regression | equation | fit | one )
    """,
    example="the smaller model",
)
REMOVING = pattern(
    r"""\b(
        delet\w+ | dropping | remov(ing|al) | omit\w* | eliminat\w+ | backward | prun\w+
      | discard\w* | impos\w+ | exclud(e|ing)
      | (is|are|was|were|be|been|I|we|you) [ ] (removed|dropped)
      | (leav|tak)\w+ ([ ]\w+)? [ ] out
      # The verb, and not "the drop in SSE" or "the drop for each column".
      | (drop|remove) (?! [ ] (in|of|from|by|to|is|was|for|at)\b )
    )\b""",
    example="if we leave it out",
)
UNREAL = pattern(
    r"""\b(
        would | could | were\sto | instead | wrong\w* | mistak\w+ | incorrect\w* | forg[eo]t\w*
    )\b""",
    example="dividing by 21 would give",
)
TESTING = pattern(
    r"""
      \b( level | test | critical | significan | confidence | alpha | percentile | cut-?off
        | threshold )
    | \bp \W{,2} <
    """,
    example="at the 5% level",
)
# An error on data that the model was not fitted to is not the SSE or the MSE of a result.
HELD_OUT = pattern(
    r"""\b(
        held.out | hold.?out | out.of.sample | (cross.)?validat\w+ | leave.one.out | folds?
      | test \s (set|data|sample|error|⟦) | (new|unseen) \s (data|observations)
    )""",
    example="on new observations",
)
CONTRAST = pattern(
    r"\b( unlike | whereas | while | but | yet | other | both | contrast )\b",
    example="whereas the other has",
)

_SUPPOSING = pattern(
    r"""
      \b( suppos\w+ | imagine | whether | any | tempt\w+ | (need(ed)?|require|demand)s? )\b
    | ^\W* (over|under|above|below) \s      # "Over 1, adjusted R² goes up"
    """,
    example="Suppose that F is",
)
_CONDITIONAL = pattern(
    r"""
    \b( when | whenever | iff? | unless )\b
    (?! \s only | \s (you|we) \s (add|drop|remove|delete) )    # "when we add it" states a fact
    """,
    example="if it exceeds 1",
)
FORMULA = pattern(r"\$+ (?P<tex> [^$]+ ) \$+", example="$F = 3$")
_READS_AS_A_WORD = pattern(rf"R\^2 | [Ftp] | -?{NUMBER}", example="R^2", match_case=True)
_ALREADY_MARKED = pattern(r"( ⟦ .*? ⟧ )", example="⟦n⟧")


@dataclass(frozen=True)
class Sentence:
    """The parts of a sentence on each side of a claim, as written."""

    before: str
    after: str

    @property
    def text(self) -> str:
        return f"{self.before} {self.after}"

    @cached_property
    def words(self) -> str:
        """The normal form of the whole."""
        return normal_form(self.text)

    @cached_property
    def words_before(self) -> str:
        return normal_form(self.before)

    @cached_property
    def words_after(self) -> str:
        return normal_form(self.after)

    @cached_property
    def is_supposed(self) -> bool:
        """Whether it only entertains the claim."""
        if _SUPPOSING.search(self.before):
            return True
        return bool(UNREAL.search(self.words) or _CONDITIONAL.search(self.words))


@lru_cache(20_000)
def normal_form(text: str) -> str:
    text = " ".join(text.split())
    text = FORMULA.sub(lambda formula: _in_words(formula["tex"]), text)
    parts = []
    for part in _ALREADY_MARKED.split(text):
        if not part.startswith("⟦"):
            part = QUANTITY_NAME.sub(_marked_name, part.replace("*", ""))
        parts.append(part)
    return "".join(parts).lower()


@cache
def _in_words(tex: str) -> str:
    tex = tex.strip().strip("|").replace("{2}", "2")
    if _READS_AS_A_WORD.fullmatch(tex):
        return tex.replace("^2", "²")
    first, *others = formulas.read(tex)[0].chains[0].sides
    if first.is_lone and first.symbols and not others:
        return _marked(first.symbols[0].keys)
    return "§"


def _marked_name(name: re.Match[str]) -> str:
    return _marked(keys_for(quantities_called(name[0])))


def _marked(keys: Keys) -> str:
    return f"⟦{'+'.join(keys)}⟧"


def quantities_in(words: str) -> list[Keys]:
    """The keys of each quantity that is named in a normal form."""
    return [tuple(keys.split("+")) for keys in QUANTITY.findall(words)]


def model_in(words: str) -> str:
    """Which of "reduced" and "full" the words name, or "" unless they name just one."""
    models = {MODEL_OF_WORD[word.lower()] for word in MODEL.findall(words)}
    return models.pop() if len(models) == 1 else ""
