"""Every rule passes its own right example, and is the rule that objects to its wrong one."""

import importlib
import pkgutil

import pytest

from _tooling import check as checking
from _tooling.check import check, judging, rules
from _tooling.check.patterns import pattern
from _tooling.check.rules import RULES
from _tooling.check.rules.rule import Outcome, Rule
from tests.tooling.sample import example, faults

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def page(text, rule):
    """An example with the text in it, or an exercise if it asks a question."""
    written = example(text, rule.code)
    if "ask:" in text:
        return written.replace("/// example", "/// exercise")
    return written


def objectors(text, rule):
    """The names of the rules that object to the text."""
    findings = check(page(text, rule)).findings
    return {finding.rule for finding in findings if finding.outcome is Outcome.WRONG}


def forget():
    for cached in (check, checking._check_example, judging._rules_for):
        cached.cache_clear()


@pytest.fixture
def left_out(rule, monkeypatch):
    """Runs the check without the rule."""
    monkeypatch.setattr(judging, "RULES", [other for other in RULES if other is not rule])
    forget()
    yield
    forget()


@each_rule
def test_a_rule_passes_its_right_example(rule):
    assert faults(page(rule.passes, rule)) == []


@each_rule
def test_a_rule_objects_to_its_wrong_example(rule):
    assert objectors(rule.fails, rule) == {rule.name}


@each_rule
def test_without_a_rule_one_of_its_examples_is_misjudged(rule, left_out):
    assert objectors(rule.passes, rule) or not objectors(rule.fails, rule)


def test_every_rule_is_in_the_list_once():
    defined = set()
    for module in pkgutil.iter_modules(rules.__path__):
        members = vars(importlib.import_module(f"{rules.__name__}.{module.name}")).values()
        defined |= {member.name for member in members if isinstance(member, Rule)}
    assert sorted(rule.name for rule in RULES) == sorted(defined)


def test_a_pattern_must_match_its_example():
    with pytest.raises(ValueError, match="does not match its example"):
        pattern(r"\d+ \s rows", example="24 columns")
