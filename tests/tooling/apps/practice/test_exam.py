"""Every problem in the style of an exam, against the same problem with a typed answer."""

import hashlib
import re
from collections import Counter
from math import e, inf

import pytest

from _tooling.apps.practice import bank, exam, published
from tests.tooling.apps.practice.by_hand import Written, figures
from tests.tooling.apps.practice.test_bank import SOLVED, givens, parts
from tests.tooling.apps.practice.test_bank_further import FURTHER


def holds(label, value):
    """Whether a choice, which is a range or a rounded number, is the one for this value."""
    label = label.replace("−", "-")
    if not label[0].isalpha():
        return abs(float(label) - value) <= 0.50001 * 10 ** -len(label.partition(".")[2])
    low, high = (re.search(rf"{words} (\S+?),?(?: |$)", label) for words in ("least", "than"))
    return (float(low[1]) if low else -inf) <= value < (float(high[1]) if high else inf)


@pytest.mark.parametrize("topic", bank.TOPICS)
def test_one_question_with_five_choices_of_which_four_are_slips(topic):
    for name in bank.names(topic):
        text, questions = parts(name, True)
        (question,), typed = questions.values(), next(iter(parts(name)[1].values()))
        values = [value for value, _ in question.choices]
        wrong = [value for value in values if value != question.key]
        assert len(set(values)) == 5 and len(wrong) == 4, name
        assert all(question.causes[value] for value in wrong), name
        assert not re.search("SS[ET]", text + repr(question.causes)), name
        if topic == "ties":
            *defined, verdict = (each.key for each in parts(name)[1].values())
            assert question.key == f"{'un' * (defined == ['False'])}defined {verdict}", name
        elif typed.choices:
            assert question.key == typed.key, name
        else:
            assert [value for value in values if holds(value, typed.key)] == [question.key], name
            slips = [(round(x) if typed.whole else x, cause) for x, cause in typed.slips]
            for value in wrong:
                said = question.causes[value].replace("RSS", "SSE").replace("TSS", "SST")
                assert any(holds(value, x) and cause in said for x, cause in slips), name


def test_ranges_are_common_and_no_letter_is_a_safe_guess():
    asked = [q for t in bank.TOPICS for n in bank.names(t) for q in parts(n, True)[1].values()]
    letters = Counter([value for value, _ in q.choices].index(q.key) for q in asked)
    assert all(0.1 < letters[place] / len(asked) < 0.3 for place in range(5)), letters
    assert sum(q.choices[0][0].startswith("Less than") for q in asked) > len(asked) / 3


def test_published_problems_keep_their_choices_and_keys():
    """A stored paper holds the choices that were picked."""
    topics = sorted([*SOLVED, *FURTHER])
    asked = [q for t in topics for n in bank.names(t) for q in parts(n, True)[1].values()]
    text = repr([(q.key, [value for value, _ in q.choices]) for q in asked])
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "9d3184d6dfba"


@pytest.mark.parametrize("topic", ["sums", "vif", "backwards"])
def test_a_problem_that_is_not_yet_published_gets_choices_of_its_own(topic):
    for name in bank.names(topic):
        typed = next(iter(parts(name)[1].values()))
        labels = exam.five_choices(typed.key, [], typed.slips, typed.whole, name)
        causes = exam.causes(labels, typed.key, typed.slips, typed.whole)
        assert [label for label in labels if holds(label, typed.key)] == [
            *set(labels) - set(causes)
        ]
        assert len(causes) == 4


def test_a_published_problem_whose_figures_changed_is_refused():
    typed = parts("sums-1")[1]["f"]
    with pytest.raises(ValueError, match="published choice"):
        exam.causes(published.choices()["sums-2"], typed.key, [], whole=False)


def test_the_figures_that_a_question_of_criteria_asks_for_are_enough():
    """Its choices are words, so no route vouches for them. Both usual ways must agree."""
    for name in bank.names("criteria"):
        text, questions = parts(name, True)
        assert "five significant figures" in text
        g = {key: Written(value, figures(5)) for key, value in givens(parts(name)[0]).items()}
        n, df, old, new = g["n"], g["df"], g["SSE_R"], g["SSE_F"]
        f = ((old - new) / (new / df)).value
        bars = [1, (df * (n.step(e) ** (2 / n) - 1)).value, (df * (n ** (1 / n) - 1)).value]
        gain = (n * (old / n).ln() - n * (new / n).ln()).value
        by_bars = sum(f > bar for bar in bars)
        by_values = (f > 1) + (gain > 2) + (gain > n.ln().value)
        (question,) = questions.values()
        assert question.choices[by_bars][0] == question.choices[by_values][0] == question.key, name
