"""Walks through a paragraph, and sends each number, formula and verdict to its check."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from _tooling.check import sentences, theory, verdicts
from _tooling.check.arithmetic import Arithmetic, require_value
from _tooling.check.formulas import EQUAL, Chain, read
from _tooling.check.scope import LEVELS, Keys, Scope, Wrong, present
from _tooling.check.sentences import OTHER_KIND, REMOVING, UNREAL, Sentence, has, spoken, tie_cell
from _tooling.page.numbers import NUMBER
from _tooling.page.parts import Fault, Passage
from _tooling.page.values import Written, slug
from _tooling.page.vocabulary import ONLY_SQUARED

Claim = re.Match[str]
_SIGNED = rf"(?:(?<![\w)%])[-−–])?{NUMBER}"
_CLAIM = re.compile(
    rf"\$(?P<wrapped>{_SIGNED})\$|(\$\$?)?(?P<tex>(?(2)[^$]+|\*?F\*?\(\d+, ?\d+\) ?= ?{NUMBER}))"
    rf"(?(2)\2)|{verdicts.PATTERN}|(?P<number>(?<![^\W_])(?<!\w\.)(?<![a-z]-){_SIGNED}(,\d+)?"
    r"( ?%| percent\w*)?(?![\d.]*[a-z])|\bunity\b|(?<=than |bove |elow |eeds )one(?=[.,;]))",
    re.IGNORECASE,
)
_BOUND = (
    r"\b(?:(?P<less>below|under|(less|smaller) than|short of|at most)|above|over|exceed(s|ed)?"
    r"|(greater|more|larger|bigger) than|clears?|beats?|at least)\W*$"
)
_BOUNDED = r"(?<!of )(?<!in )⟦([ftp])(?:_value)?_[^⟧]*⟧(?:, [\d.]+,)?((?: [a-z'’]+){,3}) $"
_CRITERIA = ("aic", "aicc", "bic", "f_test")
_TESTING = r"\b(level|test|critical|significan|confidence|alpha|percentile|cut-?off|threshold)"
_TESTING += r"|\bp\W{,2}<"


class Reading:
    def __init__(self, passage: Passage, scope: Scope, particular: bool) -> None:
        """Text is `particular` if it is surely about its block, not about regression at large."""
        self.passage, self.scope, self.particular = passage, scope, particular
        self.claims = list(_CLAIM.finditer(passage.said))
        self.conditions: dict[int, Chain] = {}

    def work_out(self) -> None:
        for claim in (claim for claim in self.claims if claim["tex"]):
            with suppress(Wrong):
                self.formula(claim, claim["tex"], self.passage.note_after(claim.end()))
        self.conditions.clear()

    def faults(self, counts: Counter[str]) -> Iterator[Fault]:
        """Verdicts go last, since they need the conditions."""
        for claim in sorted(self.claims, key=lambda claim: claim.lastgroup in verdicts.WORDS):
            note, kind = self.passage.note_after(claim.end()), "checked"
            try:
                if note.startswith("exempt"):
                    kind = "exempt"
                    if not note.partition(":")[2].strip():
                        raise Wrong("is exempt without a reason: write <!-- exempt: why -->")
                elif claim["tex"]:
                    self.formula(claim, claim["tex"], note)
                elif claim.lastgroup in verdicts.WORDS:
                    self.verdict(claim, note)
                elif not self.number(claim, note):
                    kind = "unchecked"
            except Wrong as wrong:
                line = self.passage.line + self.passage.text.count("\n", 0, claim.start())
                yield Fault(line, f"“{' '.join(claim[0].split())}” {wrong}.")
            counts[kind] += len(re.findall(rf"(?<![\d.^_]){NUMBER}", claim[0]))

    def sentence(self, claim: Claim, stops: str = ".?!|") -> Sentence:
        (start, end), text = self.passage.around(*claim.span(), stops), self.passage.said
        return Sentence(text[start : claim.start()], text[claim.end() : end])

    def stated(self, start: int, end: int) -> list[Chain]:
        return [chain for at, chain in self.conditions.items() if start <= at < end]

    def settings(self, claim: Claim) -> list[Chain]:
        """What the paragraph has set to zero so far, such as k or an SSE."""
        equal = (chain for chain in self.stated(0, claim.start()) if chain.relations == ("=",))
        return [chain for chain in equal if chain.sides[1].number == Written("0")]

    def tie(self, claim: Claim, number: Written) -> Keys:
        if labels := self.passage.cell_labels(*claim.span()):
            # A named row may be a part of the sample, whose figures no result holds.
            keys, apart = tie_cell(*labels), not replace(self.scope, loose=[]).knows(number)
            return () if labels[0] and (apart or "n" in keys) else keys
        return self.sentence(claim).tie(number, has(REMOVING, self.scope.story))

    def formula(self, claim: Claim, tex: str, note: str, asserted: bool = False) -> None:
        if power := re.search(rf"({ONLY_SQUARED})\^(?!2)\d", tex):
            raise Wrong(f"has {power[0]}, where only a square has a meaning")
        before, after = sentence = self.sentence(claim)
        tex = tex if claim[0][0] == "$" else tex.replace("*", "")
        if has(r"\badj(usted|\.) $", before):
            tex = re.sub(r"^\s*R", r"\\bar R", tex)
        if has(r"\$k( = \d+)?\$[ a-z]{,26} (parameters|coefficients)", self.scope.story):
            tex = re.sub(r"(?<![A-Za-z])k\b", "K", tex)  # This author counts the intercept.
        if tex.startswith("k =") and sentence.precedes_adding(claim[0], self.scope.story):
            tex = f"k_R{tex[1:]}"
        scope = self.scope.narrowed(note) or self.scope
        supposed = sentence.supposed or has(rf"\b({OTHER_KIND}|in) .$|\bfor q$", before + tex[0])
        supposed |= has(r"^\W*(per|in each|each)\b", after)
        reason = has(r"\b(since|because|as|so|thus|hence|therefore|yet|but)\W*$", before)
        reason |= after.startswith(", so") or (has(r"^p\s*<", tex) and not has("reject", before))
        asserted |= has(r"\b(here|already)\W*$", before) or (self.particular and reason)
        stated = not has(rf"{UNREAL}|\b(if|when|whenever|unless|average|expect\w*)\W*$", before)
        settings = tuple(self.settings(claim)) if stated else None
        last = (end := read(tex)[-1][-1].sides[-1]).number
        if note and scope is self.scope:
            if last:
                scope.hold_to_note(last, note)
            else:
                require_value(end, scope, note)
            supposed = True
        if last and has(rf"^\s*(F|\|t\|)\s*[<>{'=' * before.endswith('if ')}][^<>=]*$", tex):
            self.require_bar(last, f"{before} {after}", "⟦adj_r2")
        for statement in read(tex):
            if len(statement) > 1 or (not asserted and self.is_condition(statement[0], before)):
                self.condition(claim, statement, before)
                continue
            tied = self.tie(claim, last) if last and len(read(tex)) == 1 else ()
            Arithmetic(scope, tied, asserted, supposed, settings).check(statement[0])

    def is_condition(self, chain: Chain, before: str) -> bool:
        """Is it true of some comparisons, and not a figure of this one?"""
        figures = [side for side in chain.sides if side.numbers and not side.symbols]
        if len(figures) == len(chain.sides) or not all(side.lone for side in figures):
            return False
        numbers, general = [side.numbers[0] for side in figures], not self.passage.example
        landmarks = all(number.text in ("0", "1") for number in numbers)
        if not set(chain.relations) <= set(EQUAL):
            return landmarks or (general and all(number.whole for number in numbers))
        simple = len(chain.sides) > 1 and all(side.lone for side in chain.sides)
        return general and simple and (landmarks or has(r"\b(if|when|whenever) $", before))

    def condition(self, claim: Claim, statement: list[Chain], before: str) -> None:
        first, *others = statement
        for number in (side.number for side in first.sides if side.number):
            self.scope.hold(number)
        step = claim[0].startswith("$$") and self.passage.within("proof")
        same_as = r"(exactly when|if and only if|iff|equivalent to|same as)( the)?( \w+)?\s*$"
        if (step or has(same_as, before)) and set(first.relations) != {"="}:
            earlier = self.stated(0 if step else claim.start() - len(before), claim.start())
            others += [chain for chain in earlier if "=" not in chain.relations][-1:]
        self.conditions[claim.start()] = first
        for other in others:
            if case := theory.differ(first, other):
                raise Wrong(f"is not equivalent to the condition beside it, as at {case}")

    def require_bar(self, number: Written, text: str, cue: str = "") -> None:
        """Where adjusted R² is the only judge in sight, F is held against 1."""
        others = has(f"{_TESTING}|aic|bic|cp", re.sub("⟦.*?⟧", "", spoken(text)))
        if number.value != 1 and has(cue, spoken(text)) and not others:
            raise Wrong("is not the bar that adjusted R² sets, which is 1")

    def number(self, claim: Claim, note: str) -> bool:
        """Whether it could be checked."""
        before, after = sentence = self.sentence(claim)
        text = re.sub(" ?(%|percent.*)", "%", claim["wrapped"] or claim["number"])
        text = text if has(r"\d", text) else "1"
        if has(r"^\D?0,", text):
            raise Wrong("has a comma that does not group thousands. Write a decimal point")
        number = Written(text, has(r"\b(about|roughly|nearly|around|almost|approx\w+) $", before))
        scope = self.scope.narrowed(note) or self.scope
        labels = self.passage.cell_labels(*claim.span())
        printed = slug(" ".join(labels or ()))
        criterion = sentences.criterion_beside(labels[0] if labels else before, after)
        if (note and scope is self.scope) or printed in scope.named:
            scope.hold_to_note(number, note or printed)
        elif has(r"\bbar (of|at) $", before):
            self.require_bar(number, before)
        elif text == "5%" or (number.value in LEVELS and has(_TESTING, f"{sentence} {labels}")):
            return False
        elif "%" in text and has(r"^ (test|level)\b", after):
            replace(scope, cases=[], worked=[]).hold(Written(f"{number.value:.6f}"))
        elif criterion and not number.whole and any(map(number.fits, scope.values(_CRITERIA))):
            scope.hold(number, criterion)  # It is some criterion's bar, so it must be this one's.
        elif bound := re.search(_BOUND, spoken(before)):
            return self.bound(claim, number, bound)
        elif (keys := self.tie(claim, number)) and (note or not sentence.supposed):
            scope.hold(number, keys)
            if labels and not tie_cell(labels[0], ""):
                # A row describes one result, so its later cells belong to those that fit so far.
                fit = [c for c in scope.cases if any(number.fits(c[k]) for k in present(keys, c))]
                self.scope = replace(scope, cases=fit or scope.cases, loose=scope.known())
        elif has(r"^\d[\d,]*$", text) and not (keys or (labels and labels[0])):
            return False
        else:
            scope.hold(number)
        return True

    def bound(self, claim: Claim, number: Written, bound: re.Match[str]) -> bool:
        """As in "F exceeds 1": a claim about the example, or a condition."""
        lead, sentence = bound.string[: bound.start()], self.sentence(claim)
        pronoun = has(r"(\b(that|this)|§)\W+i?s $", lead) and has("^[,.]", sentence.after)
        if pronoun and "F" in self.passage.said[: claim.start()]:
            self.require_bar(number, " ".join(sentence), "⟦adj_r2")
        if not (found := re.search(_BOUNDED, lead)) or "%" in number.text:
            return False
        relations = ("<", r"\ge") if bound["less"] else (">", r"\le")
        symbol = {"f": "F", "t": "|t|", "p": "p"}[found[1]]
        general = has(r"\b(must|to|can|may|will)\b|\ban? ⟦", lead[max(found.start() - 3, 0) :])
        tex = f"{symbol} {relations[has('not|n.t', found[2])]} {number.text}"
        self.formula(claim, tex, "", self.particular and not (general or sentence.supposed))
        return True

    def verdict(self, claim: Claim, note: str) -> None:
        sentence = self.sentence(claim, ".?!")
        narrowed = self.scope.narrowed(note or "".join(self.passage.said.split("|")[1:2]))
        conditions = self.stated(*self.passage.around(*claim.span(), ".?!"))
        if len(conditions) != 1:
            conditions = self.stated(*self.passage.around(*claim.span(), ".?!,;:|"))
        conditions *= sentence.has(r"\b(when|whenever|if)\b") and not has("unless", sentence.after)
        if note.startswith("when "):
            conditions = [statement[0] for statement in read(note[5:])]
        elif note and narrowed:
            sentence, conditions = self.sentence(claim, ".?!,"), []
        elif note:
            found = verdicts.direction(0, float(self.scope.by_note(note)[0]))
            if found != claim.lastgroup:
                raise Wrong(f"is not what {note} says, which is: {found}")
            return
        particular = self.particular or sentence.has(r"\d\.\d|\bhere\b")
        verdict, settings = verdicts.Verdict(claim, sentence), self.settings(claim)
        scope = narrowed or self.scope.quoted_in(" ".join(sentence))
        verdict.check(scope if narrowed or particular else None, conditions, settings)
