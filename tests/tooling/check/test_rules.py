"""Every rule passes its own right example, and is the rule that objects to its wrong one."""

import importlib
import pkgutil

import pytest

from _tooling.check import check, rules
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


@each_rule
def test_a_rule_passes_its_right_example(rule):
    assert faults(page(rule.passes, rule)) == []


@each_rule
def test_a_rule_objects_to_its_wrong_example(rule):
    findings = check(page(rule.fails, rule)).findings
    objectors = {finding.rule for finding in findings if finding.outcome is Outcome.WRONG}
    assert objectors == {rule.name}


def test_every_rule_is_in_the_list_once():
    defined = set()
    for module in pkgutil.iter_modules(rules.__path__):
        members = vars(importlib.import_module(f"{rules.__name__}.{module.name}")).values()
        defined |= {member.name for member in members if isinstance(member, Rule)}
    assert sorted(rule.name for rule in RULES) == sorted(defined)


def test_a_pattern_must_match_its_example():
    with pytest.raises(ValueError, match="does not match its example"):
        pattern(r"\d+ \s rows", example="24 columns")
