"""Which quantity a number is, where the words around it leave no doubt.

The answer is a tuple of keys, which are the names of the values that the number may be. In "SSE is
480" they are sse_reduced, sse_full and sse, and "SSE falls to 480" rules out the first. The tuple
is empty where the words leave doubt.

Start at `in_sentence` or `in_table`. Most patterns are matched against a sentence's `words`,
`words_before` or `words_after`. These are in lower case, with each quantity's name
replaced by its keys in ⟦brackets⟧, and any other formula by §. So "SSE is $a + b$" becomes
"⟦sse_reduced+sse_full+sse⟧ is §".
"""

from dataclasses import dataclass

from _tooling.check.keys import Keys, changes_in, in_model, keys_for
from _tooling.check.patterns import pattern
from _tooling.check.sentences import (
    ANOTHER_KIND,
    GOES_DOWN,
    GOES_UP,
    HELD_OUT,
    LOWERS,
    MODEL,
    QUANTITY,
    RAISES,
    REMOVING,
    Sentence,
    model_in,
    normal_form,
    quantities_in,
)
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Written
from _tooling.page.vocabulary import ANY_NOUN, QUANTITIES, quantities_counting

_HEDGES = r"""
    (?: \W+ (?:about|roughly|approximately|around|only|just|exactly|now|still|again|then) )*
"""

# Counts.
_COUNTED_NOUN = pattern(
    rf"^\s+ (?P<noun> (?-x:{ANY_NOUN}) )\b (?! [ ] (per|each|in[ ]each) )", example=" rows"
)
_PART_OF_A_WHOLE = pattern(r"\b( each | every | per | other | los\w+ )\b", example="each group has")
_NOT_A_TOTAL = pattern(r"average | missing", example="are missing")
_HAS = pattern(r"\b( has | have | with | had ) (\s only)? $", example="the full model has")
_SAMPLE_OF = pattern(r"\b( sample | cross.section ) \s of $", example="a sample of")

# Models.
_CLAUSE_BREAK = pattern(r"[,;:] | \s (?: and | but | while | whereas | than ) \s", example=" but ")
_MODEL_AHEAD = pattern(
    rf"^(?: ⟦.*?⟧ \s )? (?: in | for | under ) \s the \s {MODEL.pattern}",
    example="for the full model",
)
_WITH_AND_WITHOUT = pattern(r"^with \s .* without", example="with it and 0.54 without")

# What stands between a quantity's name and the number. `_Link` names the parts.
_LINK = pattern(
    rf"""
    ^\)? (?P<gap> [^⟦§,;:(\d]*? )      # words with no quantity, formula or number among them
    (?: ,\s (?=from) )?
    (?P<link> \b(?: is|was|are|were|equals?|becomes?|of|at|from|to|by ) | [=≈:,(] ) {_HEDGES} \s*
    (?:     # an earlier number, if this is the second of a pair
        [-−]? {NUMBER} %? (?: \s\w+ )? ,? \s (?P<pair> to | and ) {_HEDGES} \s
    )? $
    """,
    example=" goes from about 500 to ",
)
_FINAL_ARTICLE = pattern(r"\s (the|its|an?) $", example="half of the")
# After a number, these show that it is a ratio, a difference or part of a sum, and not the value.
_RELATIVE = pattern(
    r"""^(
        times | points? | per | (high|low|larg|small|few)er | more | less | of\sthe
      | [-−+×÷·/] \s? [\d(]     # the start of some arithmetic
    )""",
    example="times as large",
)
_CHANGE_IN = pattern(
    rf"\b( change | gain | reduction | difference | {GOES_UP} | {GOES_DOWN} ) \s in $",
    example="the drop in",
)
# Before a quantity's name, these show that the number is of something else: "the ratio of SSE".
_NOT_THE_SUBJECT = pattern(
    rf"""\b(
        (?<!the[ ]value[ ]) (?<!the[ ]values[ ]) of
      | for | in | on | to | between | than | per | over | times | {ANOTHER_KIND}
    )$""",
    example="the ratio of",
)
# Five words, or a new clause, between a name and a number leave it in doubt that they go together.
_FAR_APART = pattern(r"(\w+\s){5} | \b( and | but | that | which | not | so )\b", example="and it")
_PUSHES = pattern(rf"\b( {RAISES} | {LOWERS} | (tak|bring|push)\w* )$", example="the walk takes")
_MOVES = pattern(rf"\b( {GOES_UP} | {GOES_DOWN} )\b", example="goes down")
_TO_AHEAD = pattern(r"^(\w+\s)? to\b", example="down to 480")
_SETTLES = pattern(r"\b( comes?\s(out|in) | stays? | remains? | stands? )$", example="comes out")
_QUALIFIER = pattern(r"^( of | for | in | with | then | now )", example="of the full model")
_ENDS_A_PAIR = pattern(r"^\W*$ | ^after", example="after.")

# An earlier item of a list, and what leads up to it.
_EARLIER_ITEM = pattern(
    rf"""
    ^(?P<before> .* [ ] ) (?P<number> [-−]? {NUMBER} %? )
    [ ]+ for [ ] [a-z -]+ ( , | ,?[ ]and ) [ ] $
    """,
    example="Their t statistics are 3.1 for age, ",
)

# Tables.
_DEPENDS_ON_THE_ROW = pattern(
    rf"""
      \b( {GOES_UP} | {GOES_DOWN} | change | gain )\b | ⟦\w*change | [δ%§]
    | \b(of|for|in) \s ⟦ | ⟧ \s? [/-]   # something made from the quantity
    | ⟦ (f|t|p_value) _                 # a test, which may be another one in each row
    """,
    example="gain in ⟦r2⟧",
)
_REDUCED_COLUMN = pattern(r"\b( reduced | restricted | without )\b", example="without age")
_FULL_COLUMN = pattern(r"\b( full | unrestricted )\b", example="full")

# Printed labels.
_LABEL = pattern(
    rf"(?P<phrase> [a-z][a-z\s-]* ) \s (?P<link> is | was | of ) {_HEDGES} \s* $",
    example="has a leverage of about ",
)
_NOUN_AHEAD = pattern(r"^(?! (and|for|in|on|with)\b ) [a-z⟦]", example="numbers")
_LONGEST_LABEL = 3  # In words.
_LABEL_WINDOW = 80  # A label is looked for in so many characters before the number.


@dataclass(frozen=True)
class _Link:
    """The words that join a quantity's name to a number.

    The examples are for the 50 of "The walk takes SSE down from 60 to 50".
    """

    before_name: str  # "the walk takes"
    keys: Keys  # Those of the name, SSE.
    gap: str  # "down", between the name and the linking word.
    word: str  # "from", the linking word. Others are "is", "of" and "=".
    pair_word: str  # "to" or "and" if the number is the second of a pair, and otherwise "".


def in_sentence(sentence: Sentence, number: Written, removing: bool) -> Keys:
    """The keys of a number in running text.

    If the example is about `removing` predictors, "from" and "before" need not mean the reduced
    model.
    """
    counted = _COUNTED_NOUN.match(sentence.after)
    if counted and not number.is_percentage:
        return _count(sentence, counted["noun"])
    if number.whole and _SAMPLE_OF.search(sentence.words_before):
        return ("n",)
    is_an_item = sentence.words_after.startswith("for ")
    earlier = _EARLIER_ITEM.match(sentence.before) if is_an_item else None
    if earlier:
        # In "3.1 for age and 0.6 for weight", the second number is what the first is.
        first = Sentence(before=earlier["before"], after=" for it")
        keys = in_sentence(first, Written(earlier["number"]), removing)
        return in_model(keys, _model_beside(sentence))
    return _linked(sentence, number, removing)


def _linked(sentence: Sentence, number: Written, removing: bool) -> Keys:
    """A number that follows a quantity's name is its value, a change in it, or neither."""
    link = _link(sentence)
    if link is None or _is_something_else(sentence, link, number):
        return ()
    if _CHANGE_IN.search(link.before_name) and not link.gap:
        return _stated_change(link, number)
    if _NOT_THE_SUBJECT.search(link.before_name) or _FAR_APART.search(link.gap):
        return ()
    if link.word in ("from", "to", "by"):
        return _movement(link, number, removing) if _moves(sentence, link) else ()
    if not _states_a_value(sentence, link, number):
        return ()
    return in_model(link.keys, _model_of_value(sentence, link, removing))


def _count(sentence: Sentence, noun: str) -> Keys:
    """The keys of a number that counts something, as in "24 rows"."""
    before = sentence.words_before
    if _PART_OF_A_WHOLE.search(before) or REMOVING.search(before):
        return ()
    if _NOT_A_TOTAL.search(sentence.words):
        return ()
    quantities = quantities_counting(noun)
    model = _model_beside(sentence)
    if model and "df" in quantities and _HAS.search(before):
        quantities = ("df",)  # The degrees of freedom that a model has are its residual ones.
    return in_model(keys_for(quantities), model)


def _link(sentence: Sentence) -> _Link | None:
    """The link from the last quantity that is named before the number, if there is one."""
    before = sentence.words_before + " "
    names = list(QUANTITY.finditer(before))
    if not names:
        return None
    name = names[-1]
    found = _LINK.match(before[name.end() :])
    if found is None:
        return None
    return _Link(
        before_name=_FINAL_ARTICLE.sub("", before[: name.start()].strip()),
        keys=tuple(name["keys"].split("+")),
        gap=found["gap"].strip(),
        word=found["link"],
        pair_word=found["pair"] or "",
    )


def _could_be(number: Written, keys: Keys) -> bool:
    """Only a share is written as a percentage, and a count is whole."""
    quantities = [QUANTITIES[key] for key in keys if key in QUANTITIES]
    if number.is_percentage:
        return any(quantity.is_share for quantity in quantities)
    return any(number.whole or not quantity.is_count for quantity in quantities)


def _is_something_else(sentence: Sentence, link: _Link, number: Written) -> bool:
    """Whether it cannot be the quantity, as in "F is 3 times as large" or "the test MSE is 9"."""
    if not _could_be(number, link.keys) or _RELATIVE.match(sentence.words_after):
        return True
    is_error = "mse" in link.keys or "sse" in link.keys
    return is_error and bool(HELD_OUT.search(sentence.words))


def _stated_change(link: _Link, number: Written) -> Keys:
    """The keys of a change, as in "the drop in SSE is 20"."""
    if link.word in ("is", "was", "of") and not link.pair_word and not number.is_percentage:
        return changes_in(link.keys)
    return ()


def _moves(sentence: Sentence, link: _Link) -> bool:
    """Whether the quantity moves: "SSE falls by 20", "it takes SSE to 480", "from 500 to 480"."""
    if link.pair_word:
        return link.word == "from" and link.pair_word == "to"
    if link.word == "from":
        return bool(_TO_AHEAD.match(sentence.words_after))
    if link.gap:
        return bool(_MOVES.search(link.gap))
    return bool(_PUSHES.search(link.before_name))


def _movement(link: _Link, number: Written, removing: bool) -> Keys:
    """The keys of a movement's size ("by"), its start ("from") or its end ("to")."""
    if link.word == "by":
        return () if number.is_percentage else changes_in(link.keys)
    # Only a value that belongs to one model, such as sse_full, can start or end a movement.
    of_one_model = [key for key in link.keys if key not in QUANTITIES]
    # "F goes from 3 to 5" may be about two partial tests, so no kind of F is held to a model.
    keys = tuple(key for key in of_one_model if not key.startswith("f"))
    if removing:
        return keys
    is_start = link.word == "from" and not link.pair_word
    return in_model(keys, "reduced" if is_start else "full")


def _states_a_value(sentence: Sentence, link: _Link, number: Written) -> bool:
    """Whether it is the value, as in "SSE is 480", "an SSE of 480" or "its SSE, 480, is less"."""
    after = sentence.words_after
    if link.pair_word == "to":
        return False
    if link.pair_word and number.whole and not _ENDS_A_PAIR.match(after):
        return False  # "F is 3 and 20 rows remain"
    if link.word in (",", "(") and not after.startswith((",", ".", ")")):
        return False
    if link.word == "of" and number.text in ("0", "1"):
        return False  # "An F of 1" speaks of the threshold, and not of the example.
    return _gap_suits_link(link)


def _gap_suits_link(link: _Link) -> bool:
    """Whether the gap is empty, or as in "SSE stays at" or "SSE of the full model is"."""
    if link.word == "at":
        return bool(_SETTLES.search(link.gap))
    if link.word in ("is", "was", "are", "were") and _QUALIFIER.match(link.gap):
        return True
    return not link.gap


def _model_of_value(sentence: Sentence, link: _Link, removing: bool) -> str:
    """Which of "reduced" and "full" the value belongs to, or "" if the words do not say."""
    after = sentence.words_after
    if after.startswith("without"):
        return "reduced"
    if _WITH_AND_WITHOUT.match(after):
        return "full"
    if after.startswith("before") and not removing:
        return "reduced"
    if after.startswith("after") and not removing:
        return "full"
    if link.pair_word and not _MODEL_AHEAD.match(after):
        return ""  # A model that is named earlier goes with the first of the pair.
    return _model_beside(sentence)


def _model_beside(sentence: Sentence) -> str:
    """The model that is named straight after the number, or else in its clause."""
    ahead = _MODEL_AHEAD.match(sentence.words_after)
    if ahead:
        return model_in(ahead[0])
    return model_in(_CLAUSE_BREAK.split(sentence.words_before + " ")[-1])


def in_table(row: str, column: str) -> Keys:
    """A cell is named by its row's label and its column's head, if they name one quantity."""
    words = normal_form(f"{row} {column}")
    named = quantities_in(words)
    if not named:
        named = [keys_for(quantities_counting(column.strip()))]  # A head such as "Rows".
    if len(named) > 1 or _DEPENDS_ON_THE_ROW.search(words) or HELD_OUT.search(words):
        return ()
    is_reduced = bool(_REDUCED_COLUMN.search(words))
    is_full = bool(_FULL_COLUMN.search(words))
    if is_reduced == is_full:
        return named[0]
    return in_model(named[0], "reduced" if is_reduced else "full")


def possible_labels(sentence: Sentence, number: Written) -> list[str]:
    """The labels under which a block may have printed the number, longest first.

    For "its squared miss is 96.4", they are "its squared miss", "squared miss" and "miss".
    """
    found = _LABEL.search(sentence.before[-_LABEL_WINDOW:])
    if found is None or _RELATIVE.match(sentence.words_after):
        return []
    if number.whole and _NOUN_AHEAD.match(sentence.words_after):
        return []  # "The mean of 3 numbers"
    words = found["phrase"].split()
    labels = []
    for start in range(max(len(words) - _LONGEST_LABEL, 0), len(words)):
        lead = _FINAL_ARTICLE.sub("", " ".join(words[:start]))
        if not _NOT_THE_SUBJECT.search(lead):
            labels.append(" ".join(words[start:]))
    return labels
