"""People link to problems, and a stored paper holds the choices that were picked."""

import json

import pytest

from _tooling.apps.practice import bank, published
from _tooling.apps.practice.posed import problems_of
from _tooling.publish import choices

PUBLISHED_TOPICS = sorted({bank.topic_of(name) for name in published.records()})


def changes_in(topic):
    """A line for each part of a published problem that is not as it is on record."""
    drawn = {problem.name: choices.record_of(problem) for problem in problems_of(topic)}
    changes = []
    for name, record in published.records().items():
        if bank.topic_of(name) != topic:
            continue
        for part, recorded in record.items():
            found = drawn.get(name, {}).get(part)
            if found != recorded:
                changes.append(f"{name} has the {part} {found}, but was published with {recorded}")
    return changes


@pytest.mark.parametrize("topic", PUBLISHED_TOPICS)
def test_a_published_problem_keeps_its_figures_key_and_choices(topic):
    assert topic in bank.TOPICS, "a published topic keeps its name"
    changes = changes_in(topic)
    if changes:
        advice = "Rewording is free, but new figures belong in a new topic."
        pytest.fail("\n".join([*changes, advice]), pytrace=False)


@pytest.fixture
def spoilt_records(tmp_path, monkeypatch):
    """Copies of both files, without sums-7 and with other figures for sums-8."""
    problems_of("sums")  # Drawn, and perhaps kept on disk, with the real files.
    monkeypatch.setattr(bank, "TOPICS", {"sums": bank.TOPICS["sums"]})
    for constant in ("RECORDS_FILE", "CHOICES_FILE"):
        real = getattr(published, constant)
        entries = json.loads(real.read_text(encoding="utf-8"))
        del entries["sums-7"]
        if constant == "RECORDS_FILE":
            entries["sums-8"]["figures"] = "1 2 3"
        copy = tmp_path / real.name
        copy.write_text(json.dumps(entries), encoding="utf-8")
        monkeypatch.setattr(published, constant, copy)


def test_a_changed_problem_is_named_and_a_new_one_is_no_change(spoilt_records):
    (change,) = changes_in("sums")
    assert change.startswith("sums-8 has the figures")


def test_make_choices_adds_a_new_problem_and_changes_no_other(spoilt_records):
    records = published.records()
    labels = published.choices()
    choices.main()
    new = choices.record_of(problems_of("sums")[6])
    assert published.records() == records | {"sums-7": new}
    assert published.choices() == labels | {"sums-7": new["choices"]}
