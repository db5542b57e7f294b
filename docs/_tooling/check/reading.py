"""Goes through a paragraph, and finds the claims that it makes. It judges none of them.

A claim is a number, a formula or a verdict, such as "rises". Most of the work is to tell from the
words nearby how a formula is meant:

- as a calculation, whose figures must be the example's: "$F = 20/24 < 1$";
- as a condition, which need not hold of the example: "it rises when $F > 1$";
- as a supposition, with figures of its own: "suppose that $F = 3$".

A note is an author's <!-- comment --> straight after a claim. In a pattern, ⟦f⟧ is the name of a
quantity, as `sentences.normal_form` marks it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from _tooling.check import formulas, naming
from _tooling.check.claims import SENTENCE_ENDS, Claim, Number, Paragraph, ProseNumber, Span
from _tooling.check.example import Example
from _tooling.check.formulas import EQUAL, Chain, Statement
from _tooling.check.keys import Keys
from _tooling.check.mathematics import Condition, Equation, Formula, Inequality
from _tooling.check.patterns import pattern
from _tooling.check.sentences import ANOTHER_KIND, UNREAL, Sentence, model_in
from _tooling.check.verdicts import VERDICT, Verdict
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Written

_SIGNED = rf"(?: (?<![\w)%]) [-−–] )? {NUMBER}"  # The dash of "3–5" is no sign.
_CLAIM = pattern(
    rf"""
      \$ (?P<number_in_tex> {_SIGNED} ) \$
    | \$ k [ ]?=[ ]? (?P<folds> \d+ ) \$ (?=[ ]folds)       # this k counts no predictors
    | (?P<dollars> \$\$? ) (?P<tex> [^$]+ ) (?P=dollars)
    | (?P<reported_f> \*?F\*? \( \d+ ,[ ]? \d+ \) [ ]?=[ ]? {NUMBER} )     # *F*(1, 20) = 0.83
    | {VERDICT.pattern}
    | (?P<number>
        (?<![^\W_]) (?<!\w\.) (?<![a-z]-)       # not the end of x1, v1.2 or top-10
        {_SIGNED} (,\d+)? ( [ ]?% | [ ]percent\w* )?
        (?! [\d.]* [a-z] )                      # nor the start of 3rd
      )
    | (?P<one>                                  # 1 as a word
        \bunity\b
        # After "than", "above", "below" or "exceeds", cut to one length as a look-behind must be.
      | (?<= than[ ] | bove[ ] | elow[ ] | eeds[ ] ) one (?=[.,;])
      )
    """,
    example="F is 0.83",
)

# Numbers.
_PER_CENT = pattern(r"[ ]? ( % | percent.* )", example="5 percent")
_ROUGHLY = pattern(
    r"\b( about | roughly | nearly | around | almost | approx\w+ ) [ ] $", example="is about "
)
# F, t or p as the subject of a sentence, up to a word such as "above".
_BOUNDED_STATISTIC = pattern(
    r"""
    (?<!of[ ]) (?<!in[ ]) ⟦ (?P<letter> [ftp] ) (_value)? _ [^⟧]* ⟧
    ( ,\s [\d.]+ , )?                           # its value, between commas
    (?P<verb> ( \s [a-z'’]+ ){,3} ) \s $
    """,
    example="⟦f_full+f⟧, .83, is not ",
)
_STATISTIC = {"f": "F", "t": "|t|", "p": "p"}
_NOT = pattern(r"not | n.t", example="doesn't")
_IN_GENERAL = pattern(r"\b( must | to | can | may | will )\b | \ban? \s ⟦", example="an ⟦f⟧")

# Formulas.
_ADJUSTED = pattern(r"\b adj(usted|\.) [ ] $", example="the adjusted ")
_LEADING_R = pattern(r"^\s* R", example="R^2 = 0.5", match_case=True)
_K_COUNTS_PARAMETERS = pattern(
    r"\$k ( [ ]=[ ]\d+ )? \$ [ a-z]{,26} [ ] ( parameters | coefficients )",
    example="$k = 4$ parameters",
)
_LETTER_K = pattern(r"(?<![A-Za-z]) k \b", example="n - k", match_case=True)
_ADDS = pattern(
    r"\b( add(s|ed|ing)? | one[ ]more | a[ ](second|third|fourth|fifth) )\b", example="one more"
)
_FULL = pattern(r"\b( full | unrestricted | larger )\b", example="the full model")
_NEARBY = 40  # A model that is named within so many characters of a formula is the one it is about.
_ADDED_TO = pattern(r"\b( to | other ) [ ] $", example="is added to ")
_OF_ANOTHER_KIND = pattern(rf"\b( {ANOTHER_KIND} ) [ ] $", example="the critical ")
_ENDS_WITH_IN = pattern(r"\b in [ ] $", example="the gain in ")
_PER_GROUP = pattern(r"^\W* ( per | in[ ]each | each )\b", example=" per group")
_REASON = pattern(
    r"\b( since | because | as | so | thus | hence | therefore | yet | but ) \W* $",
    example="because ",
)
_HERE = pattern(r"\b( here | already ) \W* $", example="Here ")
_SMALL_P = pattern(r"^p \s* <", example="p < .001")
_PROVISO = pattern(
    r"\b( if | when | whenever | unless | average | expect\w* ) \W* $", example="on average, "
)
_ENDS_WITH_IF = pattern(r"\b( if | when | whenever ) [ ] $", example="only when ")
_EQUIVALENT = pattern(
    r"""
    ( exactly[ ]when | if[ ]and[ ]only[ ]if | iff | equivalent[ ]to | same[ ]as )
    ( [ ]the )? ( [ ]\w+ )? \s* $
    """,
    example="is the same as the condition ",
)

# Verdicts.
_CLAUSE_ENDS = SENTENCE_ENDS + ",;:|"
_CONDITIONAL = pattern(r"\b( when | whenever | if )\b", example="rises when")
_PARTICULAR = pattern(r"\d\.\d | \bhere\b", example="from 0.54")


def claims_in(paragraph: Paragraph) -> list[Claim]:
    return _Reader(paragraph).read()


class _Reader:
    """Reads one paragraph, or one row of a table, from left to right.

    It remembers the conditions that have been stated, and which results the row has matched so far.
    """

    def __init__(self, paragraph: Paragraph) -> None:
        self.paragraph = paragraph
        self.passage = paragraph.passage
        self.example = paragraph.example
        self.conditions: list[Condition] = []

    def read(self) -> list[Claim]:
        claims: list[Claim] = []
        verdicts = []
        for found in _CLAIM.finditer(self.passage.said):
            span = Span(self.paragraph, found.start(), found.end())
            if found["tex"]:
                claims += self.formula(span, found["tex"])
            elif found["reported_f"]:
                claims += self.formula(span, found["reported_f"].replace("*", ""))
            elif found.lastgroup and found.lastgroup in VERDICT.groupindex:
                verdicts.append((span, found.lastgroup))
            else:
                claims += self.number(span, _digits(found))
        # Verdicts go last, since a condition may follow the word that it governs.
        return claims + [self.verdict(span, kind) for span, kind in verdicts]

    def example_for(self, span: Span) -> Example:
        """The example, narrowed to the result that a note or the sentence names."""
        narrowed = self.example.narrowed(span.note)
        if narrowed:
            return narrowed
        return self.example.focused_by_name(span.sentence)

    def conditions_between(self, start: int, end: int) -> list[Chain]:
        return [each.chain for each in self.conditions if start <= each.span.start < end]

    def assumptions(self, span: Span) -> tuple[Chain, ...]:
        """What the paragraph has set to zero so far, such as k or an SSE."""
        earlier = self.conditions_between(0, span.start)
        equations = [chain for chain in earlier if chain.relations == ("=",)]
        return tuple(chain for chain in equations if chain.sides[1].number == Written("0"))

    def number(self, span: Span, digits: str) -> list[Claim]:
        written = Written(digits, roughly=bool(_ROUGHLY.search(span.sentence.before)))
        example = self.example_for(span)
        number = ProseNumber(span, example, written, keys=())
        if number.bound:
            return self.bound(number, number.bound)
        keys = span.keys_of(written, example)
        if not keys or (span.sentence.is_supposed and not span.note):
            return [number]
        if span.cell and not naming.in_table(span.cell.row, column=""):
            # A row whose label is no quantity describes one result. So its later cells are held
            # to the results that fit this one.
            self.example = self.example.focused_by_value(written, keys)
        return [replace(number, keys=keys)]

    def bound(self, number: ProseNumber, bound: re.Match[str]) -> list[Claim]:
        """Reads "F exceeds 1" as the formula F > 1. Any other bound is just a number."""
        words_before = bound.string[: bound.start()]
        statistic = _BOUNDED_STATISTIC.search(words_before)
        if statistic is None or number.value_note:
            return [number]
        if number.written.is_percentage or number.is_conventional:
            return [number]
        if _NOT.search(statistic["verb"]):
            relation = r"\ge" if bound["less"] else r"\le"
        else:
            relation = "<" if bound["less"] else ">"
        tex = f"{_STATISTIC[statistic['letter']]} {relation} {number.written.text}"
        # "An F above 1" and "F must exceed 1" say nothing of this example's F.
        with_its_article = words_before[max(statistic.start() - len("an "), 0) :]
        is_general = _IN_GENERAL.search(with_its_article) or number.sentence.is_supposed
        is_asserted = self.paragraph.is_particular and not is_general
        return self.formula(number.span, tex, is_asserted)

    def formula(self, span: Span, tex: str, is_asserted: bool = False) -> list[Claim]:
        sentence = span.sentence
        example = self.example_for(span)
        tex = _in_this_sites_notation(tex, span, example)
        # A note either picks one of the example's results, or says what the formula comes to.
        has_own_value = bool(span.note) and self.example.narrowed(span.note) is None
        formula = Formula(
            span,
            example,
            tex,
            is_supposed=has_own_value or _is_supposed(tex, sentence),
            is_asserted=is_asserted or _is_asserted(tex, span),
            may_be_false=bool(UNREAL.search(sentence.before) or _PROVISO.search(sentence.before)),
            assumptions=self.assumptions(span),
        )
        claims: list[Claim] = [formula]
        for statement in formula.statements:
            if _is_condition(statement, formula):
                claims += self.condition(formula, statement)
            else:
                claims += _calculation(formula, statement)
        return claims

    def condition(self, formula: Formula, statement: Statement) -> Iterator[Claim]:
        """The condition, and any number in it other than 0 and 1."""
        span = formula.span
        first, *equivalents = statement.chains
        if set(first.relations) != {"="}:
            equivalents += self.restated_condition(span)
        condition = Condition(span, formula.example, first, tuple(equivalents))
        self.conditions.append(condition)
        yield condition
        for side in first.sides:
            if side.number and side.number.text not in ("0", "1"):
                yield Number(span, formula.example, side.number, keys=())

    def restated_condition(self, span: Span) -> list[Chain]:
        """The inequality that this one restates, as a step of a proof or after "exactly when"."""
        before = span.sentence.before
        if span.text.startswith("$$") and self.passage.within("proof"):
            earlier = self.conditions_between(0, span.start)
        elif _EQUIVALENT.search(before):
            earlier = self.conditions_between(span.start - len(before), span.start)
        else:
            return []
        return [chain for chain in earlier if "=" not in chain.relations][-1:]

    def verdict(self, span: Span, kind: str) -> Verdict:
        sentence = span.within(SENTENCE_ENDS)
        narrowed = self.example.narrowed(span.note or _first_cell(self.passage.said))
        is_particular = self.paragraph.is_particular or _PARTICULAR.search(sentence.words)
        verdict = Verdict(
            span,
            narrowed or self.example.focused_by_name(sentence).focused_by_f(sentence.text),
            kind,
            conditions=self.conditions_of(span, sentence),
            assumptions=self.assumptions(span),
            is_particular=bool(narrowed or is_particular),
        )
        if span.note.startswith("when "):
            statements = formulas.read(span.note.removeprefix("when "))
            return replace(verdict, conditions=tuple(each.chains[0] for each in statements))
        if span.note and narrowed:
            # The note says that it is a fact of that result, whatever the other clauses suppose.
            return replace(verdict, conditions=(), stops=SENTENCE_ENDS + ",")
        return verdict

    def conditions_of(self, span: Span, sentence: Sentence) -> tuple[Chain, ...]:
        """The conditions in a verdict's clause, or else the only one in its sentence."""
        if not _CONDITIONAL.search(sentence.words) or "unless" in sentence.after.lower():
            return ()
        whole = self.conditions_between(*self.passage.around(span.start, span.end, SENTENCE_ENDS))
        has_its_own = _CONDITIONAL.search(span.within(_CLAUSE_ENDS).text)
        if len(whole) == 1 and not has_its_own:
            return tuple(whole)
        clause = self.passage.around(span.start, span.end, _CLAUSE_ENDS)
        return tuple(self.conditions_between(*clause))


def _first_cell(row: str) -> str:
    """The label of a table's row, which may name a result. It is "" if the text has no cells."""
    _, _, cells = row.partition("|")
    return cells.partition("|")[0]


def _digits(found: re.Match[str]) -> str:
    """The number that `_CLAIM` found, in figures: "5 percent" is 5%, and "unity" is 1."""
    if found["one"]:
        return "1"
    return _PER_CENT.sub("%", found["number_in_tex"] or found["folds"] or found["number"])


def _in_this_sites_notation(tex: str, span: Span, example: Example) -> str:
    """Writes into a formula what the words around it say of its symbols.

    "Adjusted $R^2$" gets its bar. A k that counts the intercept becomes K, and one that is given
    before a predictor is added becomes k_R, the reduced model's.
    """
    if _ADJUSTED.search(span.sentence.before):
        tex = _LEADING_R.sub(r"\\bar R", tex)
    if "k" in tex and _K_COUNTS_PARAMETERS.search(example.story):
        return _LETTER_K.sub("K", tex)
    if tex.startswith("k =") and _comes_before_adding(span, example):
        return "k_R" + tex.removeprefix("k")
    return tex


def _comes_before_adding(span: Span, example: Example) -> bool:
    """Whether the story gives this k before it adds a predictor."""
    sentence = span.sentence
    if example.is_about_removing:
        return False
    if _ADDED_TO.search(sentence.before) or sentence.after.startswith(" others"):
        return True
    earlier, _, later = example.story.partition(span.text)
    if _ADDS.search(earlier) or _FULL.search(earlier):
        return False
    return bool(_ADDS.search(later)) and model_in(sentence.after[:_NEARBY]) != "full"


def _is_supposed(tex: str, sentence: Sentence) -> bool:
    """Whether the words show that the formula's figures need not be the example's."""
    if tex.startswith("q") and sentence.before.lower().endswith("for "):
        return True  # "For q = 1" takes a special case.
    if _ENDS_WITH_IN.search(sentence.before) and not tex.startswith("n"):
        return True  # "The gain in $R^2 = 0.02$" gives no R², but "in $n = 24$ towns" gives n.
    if _OF_ANOTHER_KIND.search(sentence.before) or _PER_GROUP.match(sentence.after):
        return True
    return sentence.is_supposed


def _is_asserted(tex: str, span: Span) -> bool:
    """Whether the words present a formula as a fact about the example."""
    sentence = span.sentence
    if _HERE.search(sentence.before):
        return True
    if not span.paragraph.is_particular:
        return False
    if _REASON.search(sentence.before) or sentence.after.startswith(", so"):
        return True
    # "p < .001" reports a result, but "reject at p < .05" gives a rule.
    return bool(_SMALL_P.match(tex)) and "reject" not in sentence.before.lower()


def _is_condition(statement: Statement, formula: Formula) -> bool:
    """Whether it is a condition, such as F > 1, and not a calculation, such as F = 20/24."""
    if len(statement.chains) > 1:
        return True
    chain = statement.chains[0]
    if formula.is_asserted or _is_arithmetic(chain):
        return False
    numbers = [side.number for side in chain.sides if side.number]
    if chain.is_equation:
        return _sets_a_symbol(chain, numbers, formula)
    return _are_all_0_or_1(numbers) or _is_general_bound(numbers, formula)


def _is_arithmetic(chain: Chain) -> bool:
    """Whether it has nothing but numbers, or a step of arithmetic."""
    numerical = [side for side in chain.sides if side.numbers and not side.symbols]
    return len(numerical) == len(chain.sides) or not all(side.is_lone for side in numerical)


def _sets_a_symbol(chain: Chain, numbers: list[Written], formula: Formula) -> bool:
    """As in "if F = 1" or, outside any example, "with k = 0" and "when n = 30"."""
    if not chain.relations or not all(side.is_lone for side in chain.sides):
        return False
    follows_if = bool(_ENDS_WITH_IF.search(formula.sentence.before))
    if formula.span.passage.example:
        return follows_if and _are_all_0_or_1(numbers)
    return follows_if or _are_all_0_or_1(numbers)


def _is_general_bound(numbers: list[Written], formula: Formula) -> bool:
    """As in "F > 2", outside any example."""
    return not formula.span.passage.example and all(number.whole for number in numbers)


def _are_all_0_or_1(numbers: list[Written]) -> bool:
    return all(number.text in ("0", "1") for number in numbers)


def _calculation(formula: Formula, statement: Statement) -> Iterator[Claim]:
    """The equations of a statement, their numbers, and the inequalities between them."""
    span = formula.span
    example = formula.example
    if statement.interval:
        margin = statement.interval.margin
        for limit in (statement.interval.lower, statement.interval.upper):
            equation = Equation(span, example, formula, limit.sides, is_limit=True, margin=margin)
            yield equation
            yield from equation.numbers
        return
    chain = statement.chains[0]
    keys = _keys_in_words(formula)
    # F = 20/24 < 1 is cut at each inequality, into the equations F = 20/24 and 1.
    cuts = [at for at, relation in enumerate(chain.relations, 1) if relation not in EQUAL]
    equations = [
        Equation(
            span, example, formula, chain.sides[start:end], keys, is_end_of_inequality=bool(cuts)
        )
        for start, end in pairwise([0, *cuts, len(chain.sides)])
    ]
    for equation in equations:
        yield equation
        yield from equation.numbers
    for cut, (left, right) in zip(cuts, pairwise(equations), strict=True):
        yield Inequality(span, example, formula, left, chain.relations[cut - 1], right)


def _keys_in_words(formula: Formula) -> Keys:
    """The keys of the quantity that the sentence names, as in "the partial F is $20/24 = 0.83$"."""
    result = formula.last_side.number
    if result is None or len(formula.statements) > 1:
        return ()
    return formula.span.keys_of(result, formula.example)
