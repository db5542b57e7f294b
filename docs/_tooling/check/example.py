"""The example that a claim is about: what its blocks compute, and what its text works out."""

import math
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import adjr2
from _tooling.check.block import Computed, matches, numbers_in, values_in
from _tooling.check.keys import Keys, present
from _tooling.check.patterns import pattern
from _tooling.check.sentences import CONTRAST, REMOVING, Sentence
from _tooling.common.notation import describe
from _tooling.page.derived import MANY, completed
from _tooling.page.values import Values, Written, slug

_OPTIONS_SHOWN = 4  # How many values a message offers for one name.

_OVERALL_TEST = pattern(
    r"overall | global | omnibus | whole | ANOVA", example="the overall F", match_case=True
)
_DECIMAL = pattern(r"\d* \. \d+", example="F = 4.39")
_LENGTH_OF = pattern(r"len \( (\w+) \)", example="len(scores)")
_ATTRIBUTE_DOT = pattern(r"(?<=\w) \. (?=[a-z])", example="first.f", match_case=True)

# The ways in which a sentence says which result it speaks of.
_FOR_A_NAME = pattern(r"^\W* for \s (?:the\s)? (?P<name>\w+)", example=" for the walk")
_SUBJECT = pattern(
    r"^\W* (?: (?:for|adding) \s (?:the\s)? | the\s ) (?P<name>\w+)", example="For the walk, F is"
)
_WHOSE = pattern(r"(?P<phrase> [^,]* ) , \s whose \s [^,]* $", example="the walk, whose F is")
_WORD = pattern(r"\w+", example="walk")
_SECOND_SUBJECT = pattern(r"\b( against | than | next | and\s(the|for) )\b", example="and the last")


@dataclass
class Working:
    """The numbers of an example that come from its text, and not from its blocks."""

    results: list[float] = field(default_factory=list)  # Of the arithmetic that is shown.
    inputs: list[float] = field(default_factory=list)  # Of that arithmetic, with their signs.
    written_inputs: list[Written] = field(default_factory=list)  # The same, as they are written.
    noted: list[float] = field(default_factory=list)  # Those that a note vouches for.
    stated: list[Written] = field(default_factory=list)  # Every number that is not an input.
    given: set[float] = field(default_factory=set)  # The sizes of those that the author lays down.


@dataclass(frozen=True)
class Example:
    computed: Computed
    story: str  # All of its text.
    working: Working
    results: list[Values]  # Those of `computed`, unless a note has picked one.
    named: Values  # What a note may name.
    focus: list[Values] = field(default_factory=list)  # The results that the sentence is about.

    @classmethod
    def of(cls, computed: Computed, story: str) -> "Example":
        return cls(computed, story, Working(), computed.results, computed.named)

    @property
    def is_about_removing(self) -> bool:
        """Whether its text speaks of taking a predictor out."""
        return _speaks_of_removing(self.story)

    def narrowed(self, variable: str) -> "Example | None":
        """To the result in this variable, or in this row of a printed table, if there is one."""
        if not variable:
            return None
        prefix = f"{slug(variable, plain=True)}_"
        own = {
            name.removeprefix(prefix): value
            for name, value in self.named.items()
            if name.startswith(prefix)
        }
        if not {"n", "verdict", "f"} & own.keys():
            return None
        return replace(self, results=[completed(own)], named=self.named | own, focus=[])

    def focused_by_name(self, sentence: Sentence) -> "Example":
        """On the result that a sentence names, as in "the walk has F = 3" or "3 for the walk"."""
        subjects = self.computed.by_subject
        if len(subjects) < 2 or self.results is not self.computed.results:
            return self
        ahead = _FOR_A_NAME.match(sentence.after.lower())
        if ahead and ahead["name"] in subjects:
            return replace(self, focus=subjects[ahead["name"]])
        name = _subject_of(sentence, set(subjects))
        # A sentence about one model may well give the figures of another beside it.
        tests = [result for result in subjects.get(name, []) if "adj_r2" not in result]
        return replace(self, focus=tests) if tests else self

    def focused_by_f(self, text: str) -> "Example":
        """On the results whose F is in the text, unless it sets one result against another."""
        numbers = [Written(number) for number in _DECIMAL.findall(text)]
        tests = [result for result in self.results if "f" in result]
        quoted = [test for test in tests if any(number.fits(test["f"]) for number in numbers)]
        if not quoted or CONTRAST.search(text):
            return self
        return replace(self, focus=quoted)

    def focused_by_value(self, number: Written, keys: Keys) -> "Example":
        """On the results that have this value."""
        fitting = [
            result
            for result in self.focus or self.results
            if number.fits_any(result[key] for key in present(keys, result))
        ]
        return replace(self, focus=fitting) if fitting else self

    def found(self, keys: Keys) -> list[tuple[str, Any]]:
        """Each value that the keys have, with its key."""
        if self._means_partial_f(keys):
            keys = tuple(key for key in keys if "overall" not in key)
        return list(values_in(self.focus, keys)) or list(values_in(self.results, keys))

    def _means_partial_f(self, keys: Keys) -> bool:
        """A bare F is the partial one, if there is one and the text speaks of no other."""
        if "f" not in keys or "f_test" in keys or _OVERALL_TEST.search(self.story):
            return False
        return any("f" in result for result in self.results)

    def values(self, keys: Keys) -> list[Any]:
        return [value for _, value in self.found(keys)]

    def results_with(self, keys: Keys) -> list[Values]:
        """The results in question that have a value for every one of the keys."""
        results = self.focus or self.results
        return [result for result in results if len(present(keys, result)) == len(keys)]

    def explain(self, keys: Keys) -> str:
        """As in "F, which is 0.83333333"."""
        options = [f"{describe(key)}, which is {float(v):.8g}" for key, v in self.found(keys)]
        return "; or for ".join(list(dict.fromkeys(options))[:_OPTIONS_SHOWN])

    def computes(self, number: Written, signed: bool = False) -> bool:
        """Whether the number is some value of the blocks, or one that a note vouches for."""
        if matches(number, self.working.noted, signed):
            return True
        if self.results is self.computed.results:
            return self.computed.has(number, signed)
        return self.computed.has(number, signed, numbers_in(self.results))

    def values_of_note(self, note: str) -> list[Any]:
        """What a note may come to. It is a name, or a Python expression in names and in adjr2."""
        flattened = _LENGTH_OF.sub(r"len_\1", _ATTRIBUTE_DOT.sub("_", note))
        if flattened in self.named:
            return [self.named[flattened]]
        if not any(letter.islower() for letter in note):
            return []  # A bare number would vouch for itself.
        values = []
        for result in [{}, *self.results[:MANY]]:
            for expression in dict.fromkeys([flattened, note]):
                values += _evaluated(expression, result | self.named)
        return values


@cache
def _speaks_of_removing(story: str) -> bool:
    return bool(REMOVING.search(story))


def _subject_of(sentence: Sentence, names: set[str]) -> str:
    """The one of the names that the sentence is about, or "" if that is in doubt."""
    before = sentence.before.lower()
    mentioned = names & set(_WORD.findall(sentence.text.lower()))
    whose = _WHOSE.search(before) if "whose" in before else None
    if whose:
        owners = [word for word in _WORD.findall(whose["phrase"]) if word in names]
        return owners[-1] if owners else ""
    subject = _SUBJECT.match(before)
    if subject is None or mentioned != {subject["name"]}:
        return ""
    if CONTRAST.search(before) or _SECOND_SUBJECT.search(before):
        return ""
    return subject["name"]


def _evaluated(expression: str, named: Values) -> list[float]:
    """The value of a Python expression, or nothing if it has none with these names."""
    numbers = {name: float(value) for name, value in named.items() if not isinstance(value, str)}
    try:
        return [float(eval(expression, _library(), numbers))]
    except Exception:  # An author's expression can fail in any way.
        return []


@cache
def _library() -> dict[str, Any]:
    # Asking for the public names loads their modules, whose limits a note may name too.
    public = {name: getattr(adjr2, name) for name in dir(adjr2)}
    return vars(math) | public | vars(adjr2)
