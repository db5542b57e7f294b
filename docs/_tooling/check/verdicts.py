"""Holds the words that say which way something moves against the way that it does."""

import re

from _tooling.check import sentences, theory
from _tooling.check.formulas import Chain
from _tooling.check.scope import LEVELS, Scope, Wrong
from _tooling.check.sentences import NAME, REMOVING, Sentence, has, model_in, spoken
from _tooling.common.notation import LABELS
from _tooling.common.numbers import read_number
from _tooling.page.numbers import NUMBER
from _tooling.page.values import Values, same

_IDIOMS = r"clears the bar|pays its way|(?:prefer|favou?r|select|choose|pick)s(?= the)"
_IDIOMS += "|is preferred"
WORDS = {
    "unchanged": r"unchanged|is a tie|(?:stay|remain)\w* (?:exactly )?(?:the same|put|where it)"
    r"|(?:does|did) not (?:change|move)",
    "rises": rf"{sentences.UP}|{sentences.RAISES}|higher|larger|greater|bigger|{_IDIOMS}",
    "falls": rf"{sentences.DOWN}|{sentences.LOWERS}|smaller|misses the bar",
    "significant": r"(?:in|non-?)?significant|(?:reach\w*|short of) significance"
    r"|rejects?(?= the (?:null|hypothesis)| \$H_)",
}
PATTERN = "|".join(rf"(?P<{name}>\b(?:{words})\b)" for name, words in WORDS.items())
_DENIED = r"\b(not|no|never|cannot|neither|nor|nowhere|fail\w*|far from|hardly)\b|n['’]t"
_UNSURE = r"\b(can|may|might|should|to|be|whether|often|usually|always|means?|practical\w*)\b"
_CHANCE = "chance|probability|of the time"
_FOR_THE_BETTER = "improv|help|hurt"  # Which way that is depends on the quantity.
_OPPOSITE = {"rises": "falls", "falls": "rises"}
_BEFORE = rf"(?<!of )(?<!in )(?<!of the )(?<!in the ){NAME}((?! an? | the | and )[^⟦§\d]){{,22}}$"
_NOT_A_VERB = rf"^(the|an?|its|to(?! \W?\d)|of|short|below|above|under|between)\b|^{NAME}"


def direction(old: float, new: float) -> str:
    return "unchanged" if same(old, new) else "rises" if new > old else "falls"


def _movement(subject: str, case: Values) -> str:
    ends = [float(case[key]) for key in (f"{subject}_reduced", f"{subject}_full") if key in case]
    found = direction(*ends) if len(ends) == 2 else ""
    return str(case.get("verdict", found)) if subject == "adj_r2" else found


class Verdict:
    def __init__(self, claim: re.Match[str], sentence: Sentence) -> None:
        word, self.sentence = claim[0].lower(), sentence
        self.word, self.kind = word, claim.lastgroup or ""
        self.before, self.after = map(spoken, sentence)
        direct = re.sub(r", (un)?like [^,]+,|, (however|therefore|too),", "", self.before)
        *_, self.clause = re.split(r"[,;:(—]|\b(?:but|so|yet|while|although|because)\b", direct)
        self.denied = has(_DENIED, self.clause.split(" and ")[-1]) != has("[n-]sig|short", word)
        self.unsure = has(_UNSURE, re.sub(r"\bto (reach|\W?\d)|(fails?|has) to", "", self.clause))
        self.comparative = has("er$", word) and not has(
            r"\b(does|did|not|will|would)$", self.clause
        )

    def check(self, scope: Scope | None, conditions: list[Chain], settings: list[Chain]) -> None:
        """`scope` is the example, if the sentence is about it. `conditions` go with the word."""
        if has(r"\?\W*$", self.after) or has('“[^”]*$|^[^"]*"[^"]*$', self.before):
            return  # A question or a quotation.
        # "Deleting it would raise" is as good as a statement of fact.
        before, after = self.sentence
        plain = Sentence(re.sub(r"(ing( \S+){,3}) would", r"\1", before), after)
        if self.unsure or plain.supposed or plain.has(_CHANCE):
            scope = None
        if self.kind == "significant":
            return self.check_test(scope) if scope else None
        reverse = has(REMOVING, re.split(r";|, (?:and|but|while)", self.before)[-1])
        reverse |= has(r"^(when|if) \w+ (drop|remove|delete)", self.after)
        passive = self.word == "is preferred"
        if passive and (not scope or has("aic|bic|signific", scope.story)):
            return  # By which criterion?
        if self.comparative or has("prefer|favo|select|choose|pick", self.word):
            ahead = self.clause.split("model ")[-1] if passive else self.after.partition("than")[0]
            sides = {"with": "full", "without": "reduced"} if "model" not in ahead else {}
            model = model_in(self.clause) or model_in(ahead) or sides.get(ahead.split(" ")[0])
            vague = passive or has(r"^[\w⟦]", self.after) or has(r"\bits\b|’s ⟦", self.clause)
            if vague and not model:
                return  # Higher than what?
            reverse = model == "reduced"
        word = _OPPOSITE.get(self.kind, self.kind) if reverse else self.kind
        if scope and has(REMOVING, scope.story) and not (reverse or self.sentence.has("add|incl")):
            scope = None  # It may be about adding or about dropping.
        end = f"(?:about )?([-−]?{NUMBER}%?)"
        ends = re.match(
            rf"(?:, |(?:the )?⟦[^⟧]*⟧ )?(?:\w+,? ){{,2}}from {end} to {end}", self.after
        )
        if ends and not (self.denied or ends[1] == ends[2] or has(_FOR_THE_BETTER, self.word)):
            if direction(*(float(read_number(end)) for end in ends.groups())) != self.kind:
                raise Wrong(f"is not the way from {ends[1]} to {ends[2]}")
            return
        for subject in self.subjects():
            found = {_movement(subject, case) for case in scope.cases} - {""} if scope else set()
            if not self.unsure and (conditions or has(r"\b(never|cannot)$", self.clause)):
                self.check_always(word, subject, conditions, settings)
            elif found and not (found - {word} if self.denied else word in found):
                raise Wrong(
                    f"is not what happens: on adding, {LABELS[subject]} {found.pop()}. "
                    "If it is meant in general, follow it with <!-- when F > 1 --> or the like"
                )

    def subjects(self) -> list[str]:
        """What moves: the object of "raises", or the name that stands just before "rises"."""
        if has("bar|pays|tie|preferred", self.word) or has(r"verdict\W*$", self.before):
            return ["adj_r2"]
        found = re.match(rf"(the |its |your |plain )*{NAME}(?!['’]s)", self.after)
        if not (found and has(f"er$|^({sentences.RAISES}|{sentences.LOWERS})$", self.word)):
            verb = has(_IDIOMS, f"{self.word} the") or not has(_NOT_A_VERB, self.after)
            found = re.search(_BEFORE, f"{self.clause} ") if verb else None
        elif self.comparative and not has(r"\b(has|had|gets|gives)( the| an?)?$", self.clause):
            found = None
        named = [found, *re.finditer(rf"so (?:does|did) {NAME}", self.after)] if found else []
        named += re.finditer(rf"{NAME} and ⟦[^⟧]*⟧( both)?$", self.clause)
        firsts = (re.sub(r"(_reduced|_full)?\+.*", "", match["keys"]) for match in named if match)
        errors = () if has(_FOR_THE_BETTER, self.word) else ("sse", "mse", "s")
        return [name for name in firsts if name in ("adj_r2", "r2", *errors)]

    def check_always(self, word: str, subject: str, given: list[Chain], more: list[Chain]) -> None:
        """It must follow from its conditions, with at most one thing that was supposed earlier."""

        def sound(case: Values, *truths: bool) -> bool:
            return not all(truths) or (_movement(subject, case) == word) != self.denied

        cases = [theory.counterexample((*given, *extra), sound) for extra in [(), *zip(more)]]
        if all(cases):
            raise Wrong(f"is false in general, as at {cases[0]}")

    def check_test(self, scope: Scope) -> None:
        for text in (" ".join(self.sentence), scope.story, "5%"):
            named = re.findall(r"(?<![\d.])(\d+\\?%|0?\.\d+)(?![\d%])", text)
            if levels := [v for level in named if (v := float(read_number(level))) in LEVELS[:4]]:
                break
        stated = has(r"\b(statistically|is|was|are|were|not|remains?)\b|['’][ts]", self.clause)
        found = scope.values(("p_value",)) if stated or "significant" not in self.word else []
        if found and not any((p < level) != self.denied for p in found for level in levels):
            raise Wrong(f"is not what the test says: p is {found[0]:.4g}, at the level {levels[0]}")
