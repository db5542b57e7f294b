"""Walks through a passage, and sends each number, formula and verdict to its check."""

import re
from dataclasses import dataclass, field

from _tooling.source import COMMENT
from _tooling.values import slug

from . import binding, theory, verdicts
from .arithmetic import agrees, check_chain, require
from .formulas import Wrong, leaves, literal, look_up, read, written

_NUMBER = r"(?:(?<![\w)])[-−–])?(?:\d{1,3}(?:[,\u202f]\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?"
_CLAIM = re.compile(
    rf"\$\$(?P<display>.+?)\$\$|\$(?P<wrapped>{_NUMBER})\$|\$(?P<inline>[^$]+)\$|{verdicts.PATTERN}"
    rf"|(?P<number>(?<![^\W_])(?<![\w][-.]){_NUMBER}(?:e[-+]?\d+|,\d+)?(?:\s?%)?"
    rf"|(?<=\d-){_NUMBER}|(?:(?<=than )|(?<=above )|(?<=below )|(?<=exceeds ))one(?=[.,;:]))",
    re.DOTALL | re.IGNORECASE,
)
# Code, addresses, attributes, numbering and labels such as "lesson 2" make no claims.
_INERT = re.compile(
    r"`[^`]*`|\]\([^)]*\)|\{ [.#][^}]*\}|<!--.*?-->|</?[a-z]+(?: [^<>$]*)?>|\\\$|&#?\w+;"
    r"|^[#\s]*\d+\. |\b(?:lesson|step|part) \d+\b",
    re.DOTALL | re.IGNORECASE,
)
_FIGURES = ("display", "inline", "wrapped", "number")
_SAYS_SOMETHING = r"[=<>]|\\(approx|[lgn]eq?)\b|(?<![\d^_])(?<![_^]\{)\d"
_COMPARATORS = {
    ("<", r"\ge"): r"below|under|(less|smaller) than|short of",
    (">", r"\le"): r"above|exceed(s|ed)?|(greater|more|larger) than|clears?|beats?",
}


@dataclass
class Context:
    """What earlier lines of a box or paragraph have supposed, stated and worked out."""

    settings: dict = field(default_factory=dict)
    steps: list = field(default_factory=list)
    condition: object = None


class Reading:
    def __init__(self, passage, values, context):
        self.passage, self.values, self.context = passage, values, context
        self.text = _INERT.sub(lambda m: " " * len(m[0]), passage.text).replace("\u00a0", " ")
        # Punctuation inside a formula ends no sentence and no cell.
        self.outline = re.sub(r"\$+[^$]+\$+", lambda m: "§" * len(m[0]), self.text)
        self.conditions, self.numbers, self.exempt = {}, 0, []

    def faults(self):
        """Yield the offset and message of each. Verdicts go last: they need the conditions."""
        for claim in sorted(_CLAIM.finditer(self.text), key=lambda c: c.lastgroup not in _FIGURES):
            note, is_verdict = self.note(claim), claim.lastgroup not in _FIGURES
            count = len(re.findall(r"(?<![\d.,^_])\d[\d.,]*", claim[0]))
            self.numbers += count
            try:
                if note.startswith("exempt"):
                    if not note.partition(":")[2].strip():
                        raise Wrong("is exempt without a reason: write <!-- exempt: a year -->")
                    self.exempt += [note] * (count or is_verdict)
                elif is_verdict:
                    self.verdict(claim, note)
                elif claim.lastgroup in ("display", "inline"):
                    values = binding.narrowed(note, self.values)
                    self.formula(claim[claim.lastgroup], claim, values or self.values)
                    self.result(claim, "" if values else note, values or self.values)
                else:
                    self.number(claim, note)
            except Wrong as wrong:
                yield claim.start(), f"“{' '.join(claim[0].split())}” {wrong}."

    def note(self, claim):
        attached = COMMENT.match(self.passage.text[claim.end() :].lstrip("*_ \n\u00a0"))
        if attached and not attached[1].startswith(("ask:", "see:")):
            return attached[1]
        whole = re.search(r"<!--\s*(exempt table:.*?)-->", self.passage.header or "")
        return whole[1] if whole else ""

    def around(self, claim, stops=".?!|"):
        """The start and end of the claim's sentence or, with more `stops`, its clause."""
        found = re.finditer(rf"[{stops}][*_”)]*(?:\s|$)", self.outline)
        ends = [0, *(stop.end() for stop in found), len(self.text)]
        return max(e for e in ends if e <= claim.start()), min(e for e in ends if e >= claim.end())

    def formula(self, tex, claim, values):
        sentence = self.text[slice(*self.around(claim))]
        supposed = re.search(verdicts.CONDITIONAL, sentence, re.I)
        values = binding.for_model(sentence, values)
        for statement in read(tex) if re.search(_SAYS_SOMETHING, tex) else []:
            chain, alone = statement[0], len(statement) == 1
            pointed = re.search(r"\b(here|because|since)\b|, so\b", sentence, re.I)
            pointed = pointed and "verdict" in values and not theory.is_setting(chain)
            bare = len(chain.children) == 1 and leaves(chain, "SYMBOL")
            of_example = (self.passage.example or pointed) and alone and not (supposed or bare)
            if alone and theory.is_identity(chain) and theory.is_general(statement, True):
                of_example = False
            if of_example or not theory.is_general(statement, self.passage.example):
                for chain in statement:
                    check_chain(chain, values, self.context.steps)
            elif alone and theory.is_setting(chain):
                self.context.settings[chain.children[0]] = self.conditions[claim.start()] = chain
            else:
                self.general(statement, claim, sentence, values)

    def result(self, claim, note, values):
        """Arithmetic without a symbol is named by its note, or by the sentence around it."""
        start, end = self.around(claim)
        before, after = self.text[start : claim.start()], self.text[claim.end() : end]
        if not (note or re.search(r"=|\\approx", claim[0])):
            return
        chain = read(claim[claim.lastgroup])[-1][-1]
        number, roughly = written(chain.children[-1]), "approx" in claim[0]
        if note and number is None:
            raise Wrong(f"has the note “{note}”, but does not end in a number")
        if note:
            require(number, binding.by_note(note, values), note, roughly)
            return
        bare = number is not None and not leaves(chain, "SYMBOL")
        if name := bare and binding.of_arithmetic(before, after, values):
            require(number, look_up(name, values), name, roughly)

    def general(self, statement, claim, sentence, values):
        among = theory.cases(self.context.settings.values())
        in_proof = any(box.kind == "proof" for box in self.passage.boxes)
        try:
            condition = theory.check_statement(statement, among, step=in_proof)
        except Wrong:
            sides = statement[0].children
            given = sides[1:2] == ["="] and all(isinstance(side, str) for side in sides)
            if in_proof or len(statement) > 1 or not (given or self.passage.example):
                raise
            check_chain(statement[0], values, self.context.steps)
            return
        if condition is None:
            return
        earlier = [chain for at, chain in self.conditions.items() if at >= self.around(claim)[0]]
        if in_proof:
            self.context.condition = self.context.condition or condition
            earlier = [self.context.condition]
        elif not re.search(r"exactly when|same as|\bmeans\b", sentence):
            earlier = []
        self.conditions[claim.start()] = condition
        if earlier and (case := theory.counterexample(earlier[-1], condition, among)):
            raise Wrong(f"does not match the condition before it, at {theory.describe(case)}")

    def number(self, claim, note):
        text = claim[claim.lastgroup].replace("one", "1")
        if re.search(r"^\D?0,|,(\d{1,2}|\d{4,})\b", text):
            raise Wrong("has a comma that does not group thousands. Write a decimal point")
        number, values = literal(text), binding.narrowed(note, self.values)
        start, end = self.around(claim)
        before, after = self.text[start : claim.start()], self.text[claim.end() : end]
        roughly = re.search(r"\b(about|roughly|nearly|around|almost)\W*$", before, re.I)
        if note and not values:
            return require(number, binding.by_note(note, self.values), note, roughly)
        values, name = values or self.values, binding.by_noun(before, after)
        if self.passage.header and not (before + after).strip(" *|"):
            column, label = self.outline[:start].count("|"), self.text.split("|")[1]
            if column == 1 and any(known.startswith(f"{slug(label)}_") for known in values):
                return None  # A row's label, which is checked by finding its cells.
            name = binding.by_cell(self.passage.header, label, column, values)
        for relations, words in _COMPARATORS.items() if not name else ():
            pattern = rf"((?:\bnot|n['’]t)\W+(?:\w+\W+)?)?\b({words})( the bar of)?\W*$"
            if found := re.search(pattern, before, re.I):
                symbol = binding.last_symbol(before)
                return self.formula(f"{symbol} {relations[bool(found[1])]} {number}", claim, values)
        try:
            name = name or binding.by_sentence(before, after, values, number)
            if name == "f" and re.search(r"\b(with|against)\W*$", before):
                name = "bar"
            return require(number, look_up(name, values), name, roughly)
        except Wrong as wrong:
            fits = [n for n, v in values.items() if v is not None and agrees(number, v, roughly)]
            raise Wrong(
                f"{wrong}. If it stands for another value, follow it with that name, as in "
                f"<!-- {(fits or ['sse_full'])[0]} -->; "
                "if nothing computes it, with <!-- exempt: why -->"
            ) from None

    def verdict(self, claim, note):
        start, end = self.around(claim, ".?!")
        first, last = self.around(claim, ".?!,;:|")
        clause, rest = self.text[first : claim.start()], self.text[claim.end() : end]
        said = verdicts.Said(
            claim.lastgroup, claim[0], clause, binding.spelled(rest), self.text[start:end]
        )
        if not note and verdicts.asserts_nothing(said, self.passage.example):
            return
        values = binding.narrowed(note, self.values)
        stated = {at: c for at, c in self.conditions.items() if c.children[0] not in ("q", "k")}
        conditions = [chain for at, chain in stated.items() if first <= at < last]
        conditions = conditions or [chain for at, chain in stated.items() if start <= at < end]
        if note.startswith("when "):
            conditions = [statement[0] for statement in read(note[5:])]
        elif values:
            conditions = []
        elif note:
            if (found := verdicts.direction(binding.by_note(note, self.values))) != said.kind:
                raise Wrong(f"is not what {note} says, which is: {found}")
            return
        elif self.passage.header:
            values = binding.narrowed(self.text.split("|")[1], self.values)
        replaced = [chain.children[0] for chain in conditions]
        among = theory.cases(c for key, c in self.context.settings.items() if key not in replaced)
        for subject in verdicts.subjects_of(said, binding.spelled(self.text[: claim.start()])):
            verdicts.check(said, subject, conditions, values or self.values, among)
