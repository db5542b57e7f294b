"""Every problem in the style of an exam, against the same problem with a typed answer."""

import re
from collections import Counter
from math import inf

import pytest

from _tooling.practice import bank

from .test_bank import parts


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
            if question.key[0].isalpha():
                assert all(holds(question.key, near) for near in typed.rough + typed.fine), name


def test_ranges_are_common_and_no_letter_is_a_safe_guess():
    asked = [q for t in bank.TOPICS for n in bank.names(t) for q in parts(n, True)[1].values()]
    letters = Counter([value for value, _ in q.choices].index(q.key) for q in asked)
    assert all(0.1 < letters[place] / len(asked) < 0.3 for place in range(5)), letters
    assert sum(q.choices[0][0].startswith("Less than") for q in asked) > len(asked) / 3
