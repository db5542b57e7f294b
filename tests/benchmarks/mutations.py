"""Single mistakes to make in a page. Their sites are found without the check's own parser."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

from _tooling.publish.refresh import refreshed

NUMBER = re.compile(r"(?<![A-Za-z_\d.])\d+(?:,\d{3})*(?:\.\d+)?")  # 1,200.5, but not the 1 of x1
NUMBER_IN_CODE = re.compile(r"(?<![\w.])\d+(\.\d+)?(?![\w.])")  # 0.25, but not 1e5
STRING = re.compile(r'"[^"\n]*"')
SUBSCRIPT = re.compile(r"(?<=_)[RF]\b")  # The R of SSE_R
NO_CLAIM = re.compile(
    r"""
      ^(`{3,}) \w+ \n .*? ^\1 $         # a fence
    | `[^`\n]*`                         # code in a line
    | <!--.*?-->                        # a note
    | \]\( [^)]* \)                     # the address of a link
    | ^\#* [ ]? \d+ \. [ ]              # the number of a heading or an item
    | (?:lesson|[Ss]tep) [ ] \d
    | \[ \d ex \]                       # spacing in TeX
    | (?:R|r|s_y) \^2                   # an exponent in the name of a symbol
    | ^(?:search|tags): [ ] [^\n]*      # front matter
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
CODE_OF_A_LAB = re.compile(
    r"""
      ^(?!\#[ ]) .*             # a line that is no comment
    | ^\#[ ]%% (?![ ]alt) .*    # the start of a cell, unless it describes a plot
    """,
    re.VERBOSE | re.MULTILINE,
)
BLOCK_WITH_OUTPUT = re.compile(
    r"^```python\n (?P<code> .*? ) ^```\n .*? ^```text\n .*? ^```$",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
OUTER_FENCE = re.compile(r"^````", re.MULTILINE)  # Around Markdown that is only shown.
END_OF_AN_EXAMPLE = re.compile(r"\n#|\n/+ ex|\Z")  # The next heading, example or exercise.
END_OF_A_SENTENCE = re.compile(r"[.?!](\s|$)|\n\n|$")
DETERMINER = re.compile(r"\b(a|the|every|tiny)\s+$", re.IGNORECASE)

# A word is changed into each of the others in its row.
VERDICTS = [
    ("rises", "falls", "is unchanged"),
    ("rise", "fall"),
    ("rose", "fell"),
    ("raises", "lowers"),
    ("raise", "lower"),
    ("increases", "decreases"),
    ("go up", "go down"),
    ("goes up", "goes down"),
    ("unchanged", "raised", "lowered"),
]


@dataclass(frozen=True)
class Mutant:
    kind: str
    line: int
    change: str
    text: str  # The whole page.
    still_true: bool = False


@dataclass(frozen=True)
class Site:
    """A number or a word of the page."""

    start: int
    text: str

    @property
    def end(self):
        return self.start + len(self.text)


def mutants(text, random, lab=False):
    """Every mistake in the page's prose. `random` picks which other number to put in."""
    prose = CODE_OF_A_LAB.sub(_blank, text) if lab else text
    prose = NO_CLAIM.sub(_blank, prose)
    numbers = _sites(NUMBER, prose)
    for site in numbers:
        yield from _of_one_number(text, site)
        others = sorted({other.text for other in numbers} - {site.text})
        if others:
            new = random.choice(others)
            still_true = _are_roundings(site.text, new)
            yield _mutant("another number", text, {site: new}, still_true)
    yield from _exchanged_neighbours(text, numbers)
    yield from _exchanged_cells(text, numbers)
    for site in _sites(SUBSCRIPT, prose):
        yield _mutant("subscript", text, {site: "F" if site.text == "R" else "R"})
    yield from _of_verdicts(text, prose)


def _of_one_number(text, site):
    yield _mutant("last digit", text, {site: _next_last_digit(site.text)})
    is_zero = _value(site.text) == 0
    if text.endswith(("-", "−"), 0, site.start):
        with_its_sign = Site(site.start - 1, text[site.start - 1 : site.end])
        yield _mutant("sign", text, {with_its_sign: site.text})
    else:
        yield _mutant("sign", text, {site: f"-{site.text}"}, still_true=is_zero)
    a_tenth = f"{_value(site.text).scaleb(-1):f}"
    yield _mutant("decimal point", text, {site: a_tenth}, still_true=is_zero)


def _exchanged_neighbours(text, numbers):
    for first, second in pairwise(numbers):
        on_one_line = "\n" not in text[first.end : second.start]
        if on_one_line and first.text != second.text:
            still_true = _are_roundings(first.text, second.text) or _commute(text, first, second)
            yield _mutant("neighbours", text, {first: second.text, second: first.text}, still_true)


def _exchanged_cells(text, numbers):
    """Each cell of a table changes places with the one under it."""
    cells = {}
    for site in numbers:
        lead = text[text.rfind("\n", 0, site.start) + 1 : site.start]
        if lead.startswith("|"):
            cells[_line(text, site.start), lead.count("|")] = site
    for (row, column), upper in cells.items():
        lower = cells.get((row + 1, column))
        if lower and lower.text != upper.text:
            yield _mutant("table cells", text, {upper: lower.text, lower: upper.text})


def _of_verdicts(text, prose):
    for words in VERDICTS:
        any_of_them = re.compile(rf"\b({'|'.join(words)})\b", re.IGNORECASE)
        for site in _sites(any_of_them, prose):
            if _is_no_verdict(prose, site):
                continue
            # A question asserts nothing, whichever word it has.
            is_asked = END_OF_A_SENTENCE.search(prose[site.end :])[0].startswith("?")
            for new in words:
                if new != site.text.lower():
                    yield _mutant("verdict", text, {site: new}, still_true=is_asked)


def input_mutants(text):
    """Changes one number in a block's code, and refreshes the output under it."""
    for block in BLOCK_WITH_OUTPUT.finditer(text):
        is_only_shown = len(OUTER_FENCE.findall(text[: block.start()])) % 2 == 1
        if not is_only_shown:
            yield from _of_one_block(text, block)


def _of_one_block(text, block):
    said = _numbers_said_beside(text, block)
    before = NUMBER.findall(block[0])
    code_start = block.start("code") - block.start()
    for found in NUMBER_IN_CODE.finditer(STRING.sub(_blank, block["code"])):
        site = Site(code_start + found.start(), found[0])
        new = _next_last_digit(site.text)
        try:
            edited = refreshed(_edited(block[0], {site: new}).encode()).decode()
        except ValueError:
            continue  # The block fails, so there is no output to publish.
        after = NUMBER.findall(edited)
        is_stale = any(_is_among(each, before) and not _is_among(each, after) for each in said)
        yield Mutant(
            kind="block input",
            line=_line(text, block.start() + site.start),
            change=f"{site.text} → {new}",
            text=text[: block.start()] + edited + text[block.end() :],
            still_true=not is_stale,
        )


def _numbers_said_beside(text, block):
    """The numbers in the prose of the block's example or section."""
    starts = [text.rfind(mark, 0, block.start()) for mark in ("\n#", "/ example", "/ exer")]
    end = END_OF_AN_EXAMPLE.search(text, block.end()).start()
    return NUMBER.findall(NO_CLAIM.sub(_blank, text[max(0, *starts) : end]))


def _mutant(kind, text, edits, still_true=False):
    """`edits` has the new text of each site, in the order of the page."""
    change = ", ".join(f"{site.text} → {new}" for site, new in edits.items())
    first = next(iter(edits))
    return Mutant(kind, _line(text, first.start), change, _edited(text, edits), still_true)


def _edited(text, edits):
    for site, new in reversed(edits.items()):
        text = text[: site.start] + new + text[site.end :]
    return text


def _sites(pattern, prose):
    return [Site(found.start(), found[0]) for found in pattern.finditer(prose)]


def _blank(found):
    """Spaces in place of a match, so that everything else keeps its place and its line."""
    return "\n".join(" " * len(line) for line in found[0].split("\n"))


def _line(text, place):
    return text.count("\n", 0, place) + 1


def _next_last_digit(number):
    return number[:-1] + str((int(number[-1]) + 1) % 10)


def _value(number):
    return Decimal(number.replace(",", ""))


def _rounds_to(long, short):
    if "." not in short:
        return _value(long) == _value(short)
    return _value(long).quantize(_value(short), ROUND_HALF_UP) == _value(short)


def _is_among(number, printed):
    return any(_rounds_to(other, number) for other in printed)


def _are_roundings(first, second):
    return _rounds_to(first, second) or _rounds_to(second, first)


def _commute(text, first, second):
    """Whether they are two terms of a sum or a product, which may change places."""
    if text.startswith(("/", "^"), second.end):
        return False
    between = text[first.end : second.start].strip()
    before = text[: first.start].rstrip()[-1:]
    if between in ("+", r"\times") and before in "=({$":
        return True
    return between == before and between in ("+", "-")


def _is_no_verdict(prose, site):
    """Whether it is a noun, as in "a rise", or the adjective "lower"."""
    if site.text == "lower" and not prose.startswith((" adjusted", " R²"), site.end):
        return True
    return bool(DETERMINER.search(prose[: site.start])) and not site.text.endswith("s")
