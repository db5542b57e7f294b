"""A verdict: a word that says which way something moves, or how a test comes out.

`Verdict` answers three questions from the words nearby, so that `rules.verdicts` can judge it:

- Is it stated as a fact, or is it denied, hedged, asked or quoted?
- Which way does it point? "Dropping it raises adjusted R²" says that adding it lowers adjusted R².
- Which quantities are its subjects?

Most patterns are matched against a sentence's normal form, which is
in lower case, with each quantity's name
replaced by its keys in ⟦brackets⟧, and any other formula by §. So "SSE is $a + b$" becomes
"⟦sse_reduced+sse_full+sse⟧ is §".
"""

from dataclasses import dataclass
from functools import cached_property

from _tooling.check.claims import SENTENCE_ENDS, Claim
from _tooling.check.formulas import Chain
from _tooling.check.patterns import pattern
from _tooling.check.sentences import (
    GOES_DOWN,
    GOES_UP,
    HELD_OUT,
    LOWERS,
    QUANTITY,
    RAISES,
    REMOVING,
    Sentence,
    model_in,
    quantities_in,
)
from _tooling.page.values import Values, same

_CHOOSES = r"(?: prefer | favou?r | select | choose | pick ) s"
_CLEARS_THE_BAR = r"clears [ ] the [ ] bar | pays [ ] its [ ] way | is [ ] preferred"

# The name of each group is the kind of the verdict.
VERDICT = pattern(
    rf"""\b(?:
      (?P<unchanged>
          unchanged | is[ ]a[ ]tie | (?:does|did) [ ] not [ ] (?:change|move)
        | (?:stay|remain)\w* [ ] (?:exactly[ ])? (?: the[ ]same | put | where[ ]it )
      )
    | (?P<rises>
          {GOES_UP} | {RAISES} | higher | larger | greater | bigger
        | {_CLEARS_THE_BAR} | {_CHOOSES} (?=[ ]the)
      )
    | (?P<falls> {GOES_DOWN} | {LOWERS} | smaller | misses[ ]the[ ]bar )
    | (?P<significant>
          (?:in|non-?)? significant | (?: reach\w* | short[ ]of ) [ ] significance
        | rejects? (?= [ ]the[ ] (?:null|hypothesis) | [ ]\$H_ )
      )
    | (?P<keeps> (?:keep|accept|reject)s? (?= [ ] (?: it | the[ ](?:predictor|variable) )\b ) )
    | (?P<covers> (?:contain|include|cover|exclude)s? [ ] (?: zero | 0(?!\.?\d) ) )
    )\b""",
    example="stays exactly the same",
)
DIRECTIONS = ("rises", "falls", "unchanged")
_OPPOSITE = {"rises": "falls", "falls": "rises", "unchanged": "unchanged"}

# Whether it is stated as a fact.
_ASIDE = pattern(r", \s ( (un)?like \s [^,]+ | however | therefore | too ) ,", example=", too,")
_CLAUSE_BREAK = pattern(
    r"[,;:(—] | \b(?: but | so | yet | while | although | because )\b", example="because"
)
_NEGATION = pattern(
    r"\b( not | no | never | cannot | neither | nor | nowhere | fail\w* | far\sfrom | hardly )\b"
    r"| n['’]t",
    example="doesn't",
)
_NEGATIVE_WORD = pattern(r"[n-]sig | short | ^exclude", example="insignificant")
_HEDGE = pattern(
    r"""\b(
        can | may | might | should | to | be | whether | often | usually | always | means?
      | practical\w*
    )\b""",
    example="it may",
)
_TO_WITHOUT_HEDGING = pattern(r"\bto \s ( reach | \W?\d ) | (fails?|has) \s to", example="fails to")
_AUXILIARY = pattern(r"\b( does | did | not | will | would )$", example="it does not")
_QUESTION = pattern(r"\? \W* $", example="rise?")
_OPEN_QUOTATION = pattern(r""" “[^”]*$ | ^[^"]* " [^"]* $ """, example="he said “it")
_WOULD_AFTER_AN_ACT = pattern(r"( ing (\s\S+){,3} ) \s would", example="Deleting it would")
_CHANCE = pattern(r"chance | probability | of\sthe\stime", example="a third of the time")
_DETERMINER = pattern(
    r"\b( the | an? | any | every | each | its | this | that | no | of | tiny | small )$",
    example="after a",
)
_VERB_OF_MOTION = pattern(
    r"\b( go\w* | went | mov\w+ | push\w* | c[ao]m\w+ | edg\w+ | cre\w+ | is | bring\w* | ⟦.*⟧ )$",
    example="it goes",
)

# The direction.
# "Adding it lowers SSE, but dropping it raises adjusted R²" has two actions.
_NEXT_ACTION = pattern(r"; | ,\s (?: and | but | while )", example=", but")
_ON_DROPPING = pattern(
    r"^(when|if) \s \w+ \s (drop|remove|delete)", example="when you drop the walk"
)
_ADDING = pattern(r"add | incl", example="adding")
_CHOOSING = pattern(rf"^( {_CHOOSES} | is\spreferred )", example="favours")
_WORD_AHEAD = pattern(r"^[\w⟦]", example="model")
_ITS_OWN = pattern(r"\bits\b | ’s \s ⟦", example="its")
_OTHER_CRITERION = pattern(r"aic | bic | signific", example="BIC")

# The subject.
# These verdicts name no quantity, and are always about adjusted R².
_ABOUT_THE_RULE = pattern(r"bar | pays | tie | preferred", example="clears the bar")
_VERDICT_LABEL = pattern(r"verdict \W* $", example="verdict:")
# The quantity may follow these: "it raises R²", or "it has the higher R²".
_TAKES_AN_OBJECT = pattern(rf"er$ | ^( {RAISES} | {LOWERS} )$", example="raises")
_OBJECT = pattern(
    rf"^( (the|its|your|plain) \s )* {QUANTITY.pattern} (?!['’]s)", example="the ⟦r2⟧"
)
_HAS = pattern(r"\b( has | had | gets | gives ) ( \s the | \s an? )? $", example="it has the")
# After the word, these show that it is no move between the models: "F falls short of 1".
_NOT_A_PLAIN_MOVE = pattern(
    r"""
    ^( the | an? | its | of | short | below | above | under | between | to (?! \s \W?\d ) )\b | ^⟦
    """,
    example="short of",
)
_SUBJECT = pattern(
    rf"""
    (?<!of[ ]) (?<!in[ ]) (?<!of[ ]the[ ]) (?<!in[ ]the[ ]) {QUANTITY.pattern}
    ( (?! \s (an?|the|and) \s ) [^⟦§\d] ){{,22}} $      # a few words, with no other subject in them
    """,
    example="⟦r2⟧ does not ",
)
_NO_SUBJECT = pattern(r"^\s* (and)? \s* (is)? $", example=" and is")
_SO_DOES = pattern(rf"so \s (does|did) \s {QUANTITY.pattern}", example="and so does ⟦r2⟧")
_FIRST_OF_TWO = pattern(
    rf"{QUANTITY.pattern} \s and \s ⟦[^⟧]*⟧ (\s both)? $", example="⟦r2⟧ and ⟦sse⟧ both"
)
_FOR_BETTER_OR_WORSE = pattern(r"improv | help | hurt", example="improves")


@dataclass(frozen=True)
class Verdict(Claim):
    """A word or phrase that `VERDICT` finds, with the sentence around it."""

    kind: str  # The name of a group of VERDICT.
    conditions: tuple[Chain, ...]  # On which it is said to hold, as in "when F > 1".
    assumptions: tuple[Chain, ...]  # What its paragraph has set to zero so far, such as k.
    is_particular: bool  # Whether its sentence is about the example at all.
    stops: str = SENTENCE_ENDS  # The marks that end the text which bears on it.

    @cached_property
    def sentence(self) -> Sentence:
        return self.span.within(self.stops)

    @property
    def word(self) -> str:
        return self.span.text.lower()

    @cached_property
    def clause(self) -> str:
        """Its clause as far as the word, in normal form."""
        return _CLAUSE_BREAK.split(_ASIDE.sub("", self.sentence.words_before))[-1]

    @property
    def is_denied(self) -> bool:
        """Whether it is negated: "does not rise", "is insignificant". Two negatives cancel."""
        has_negation = bool(_NEGATION.search(self.clause.split(" and ")[-1]))
        return has_negation != bool(_NEGATIVE_WORD.search(self.word))

    @property
    def is_hedged(self) -> bool:
        """Whether it stops short of a claim, as in "may rise"."""
        return bool(_HEDGE.search(_TO_WITHOUT_HEDGING.sub("", self.clause)))

    @property
    def is_comparative(self) -> bool:
        """Whether it is an adjective, as in "is lower", and not a verb, as in "does not lower"."""
        return self.word.endswith("er") and not _AUXILIARY.search(self.clause)

    @property
    def is_evaluative(self) -> bool:
        """Whether it is a word such as "improves", which means up for R² but down for SSE."""
        return bool(_FOR_BETTER_OR_WORSE.search(self.word))

    @property
    def is_stated(self) -> bool:
        """Whether the author says it, and does not ask it or quote it."""
        sentence = self.sentence
        is_asked = _QUESTION.search(sentence.words_after)
        return not (is_asked or _OPEN_QUOTATION.search(sentence.words_before))

    @property
    def is_worth_reading(self) -> bool:
        """Whether to list it for proofreading, unlike "a rise", "the larger model" or "add up"."""
        if self.word in ("up", "down"):
            return bool(_VERB_OF_MOTION.search(self.clause))
        return not _DETERMINER.search(self.clause) or bool(self.subjects)

    @cached_property
    def is_about_the_example(self) -> bool:
        """Whether it is stated as a fact about the example."""
        if not self.is_particular or self.is_hedged:
            return False
        # "Deleting it would raise" is as good as a statement of fact.
        before = _WOULD_AFTER_AN_ACT.sub(r"\1", self.sentence.before)
        plain = Sentence(before, self.sentence.after)
        return not (plain.is_supposed or _CHANCE.search(plain.words))

    @cached_property
    def is_from_full_to_reduced(self) -> bool | None:
        """Whether it describes removing the predictor. None if the words do not say."""
        if self.word == "is preferred":
            return self._prefers_reduced()
        if self.is_comparative or _CHOOSING.match(self.word):
            return self._compares_reduced()
        action = _NEXT_ACTION.split(self.sentence.words_before)[-1]
        return bool(REMOVING.search(action) or _ON_DROPPING.match(self.sentence.words_after))

    def _prefers_reduced(self) -> bool | None:
        """Whether the model that "is preferred" is the reduced one. None if that is unclear."""
        if not self.is_about_the_example or _OTHER_CRITERION.search(self.example.story):
            return None  # It is preferred by which criterion?
        model = model_in(self.clause) or _model_described(self.clause.split("model ")[-1])
        return model == "reduced" if model else None

    def _compares_reduced(self) -> bool | None:
        """Whether "higher" or "favours" is said of the reduced model. None if that is unclear."""
        after = self.sentence.words_after
        model = model_in(self.clause) or _model_described(after.partition("than")[0])
        if not model and (_WORD_AHEAD.match(after) or _ITS_OWN.search(self.clause)):
            return None  # It is higher than what?
        return model == "reduced"

    @property
    def direction_on_adding(self) -> str:
        """The direction that it claims for adding the predictor, or "" if that is unclear."""
        if self.kind not in DIRECTIONS or self.is_from_full_to_reduced is None:
            return ""
        return _OPPOSITE[self.kind] if self.is_from_full_to_reduced else self.kind

    @property
    def may_be_about_removing(self) -> bool:
        """Whether the example removes a predictor, and the sentence does not say what it does."""
        if self.is_from_full_to_reduced or _ADDING.search(self.sentence.words):
            return False
        return self.example.is_about_removing

    @cached_property
    def subjects(self) -> list[str]:
        """The quantities that are said to move. Only adjusted R², R², SSE, MSE and s are judged."""
        if _ABOUT_THE_RULE.search(self.word) or _VERDICT_LABEL.search(self.sentence.words_before):
            return ["adj_r2"]
        judged = ["adj_r2", "r2"]
        if not self.is_evaluative and not self._is_about_other_errors():
            judged += ["sse", "mse", "s"]
        quantities = [_quantity_in(words) for words in self._subjects_in_words()]
        return [quantity for quantity in quantities if quantity in judged]

    def _subjects_in_words(self) -> list[str]:
        """The words for each subject. "R² and SSE both move, and so does s" has three."""
        subjects = [found[0] for found in _FIRST_OF_TWO.finditer(self.clause)]
        main = self._main_subject()
        if main:
            subjects.append(main)
            subjects += [found[0] for found in _SO_DOES.finditer(self.sentence.words_after)]
        return subjects

    def _main_subject(self) -> str:
        """The words that name the object of "raises", or what stands just before "rises"."""
        after = self.sentence.words_after
        found = _OBJECT.match(after)
        if found and _TAKES_AN_OBJECT.search(self.word):
            is_adjective = self.is_comparative and not _HAS.search(self.clause)
            return "" if is_adjective else found[0]
        if _NOT_A_PLAIN_MOVE.match(after) and not _CHOOSING.match(self.word):
            return ""
        return self._subject_before()

    def _subject_before(self) -> str:
        """The words from the quantity that stands before the verdict, or "" if none does."""
        if self.conditions and _NO_SUBJECT.match(self.clause):
            # As in "R² rises if …, and falls if …", where the one subject serves every clause.
            named = [found[0] for found in QUANTITY.finditer(self.sentence.words_before)]
            return named[0] if len(named) == 1 else ""
        found = _SUBJECT.search(f"{self.clause} ")
        return found[0] if found else ""

    def _is_about_other_errors(self) -> bool:
        """Whether it speaks of a root mean square, or of errors on new data."""
        return "root ⟦" in self.clause or bool(HELD_OUT.search(self.sentence.words))


def _quantity_in(words: str) -> str:
    """The first quantity that the words may name, whichever model it is of."""
    keys = quantities_in(words)[0]
    return keys[0].removesuffix("_reduced").removesuffix("_full")


def _model_described(words: str) -> str:
    """The model that is named, or that is described as "with" or "without" something."""
    if "model" in words:
        return model_in(words)
    first_word = words.split(" ")[0]
    return model_in(words) or {"with": "full", "without": "reduced"}.get(first_word, "")


def direction(old: float, new: float) -> str:
    if same(old, new):
        return "unchanged"
    return "rises" if new > old else "falls"


def movement(quantity: str, result: Values) -> str:
    """The way that a quantity moves from the reduced model to the full, or "" if it is unknown."""
    if quantity == "adj_r2" and "verdict" in result:
        return str(result["verdict"])
    reduced = result.get(f"{quantity}_reduced")
    full = result.get(f"{quantity}_full")
    if reduced is None or full is None:
        return ""
    return direction(float(reduced), float(full))
