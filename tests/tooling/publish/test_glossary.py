"""Which words of a page are linked to the glossary."""

import re

import pytest

from _tooling.page import source
from _tooling.page.store import ROOT
from _tooling.publish import glossary

GLOSSARY = (ROOT / "docs" / glossary.ADDRESS).read_text(encoding="utf-8")
TERMS = list(glossary.terms_in(GLOSSARY))
# [residuals](/reference/glossary.md#residual)
LINK = re.compile(r"\[(?P<words>[^]]+)\]\(/reference/glossary\.md#(?P<anchor>[^)]+)\)")


def links_in(markdown):
    linker = glossary.Linker(GLOSSARY)
    passages = source.parse(markdown).passages
    lines = markdown.split("\n")
    linked = [linker.linked("\n".join(lines[p.line - 1 : p.end]), p) for p in passages]
    return LINK.findall("\n".join(linked))


def test_the_longest_term_is_taken_in_any_of_its_forms():
    assert links_in("Standard errors, the error, RSS and $\\nu$.") == [
        ("Standard errors", "standard-error-se"),
        ("error", "error"),
        ("RSS", "residual-sum-of-squares-sse"),
        ("$\\nu$", "degrees-of-freedom-df"),
    ]


def test_a_link_that_holds_only_a_symbol_is_named_by_it():
    markdown = "Take $\\mathrm{SSE}_R$."
    (passage,) = source.parse(markdown).passages
    assert 'aria-label="SSE R"' in glossary.Linker(GLOSSARY).linked(markdown, passage)


def test_a_term_is_linked_once_in_each_section_and_box():
    page = "Noise, noise.\n\nNoise.\n\n/// note\nThe noise.\n///\n\n## Noise\n\nNOISE or noise."
    assert [words for words, _ in links_in(page)] == ["Noise", "noise", "noise"]


@pytest.mark.parametrize(
    "markdown",
    [
        "`noise`",
        "[the noise](a.md)",
        "![The noise](figure:a)",
        "$\\text{noise}$",
        "$$\nF = \\text{noise}\n$$",
        "$F > 1$",
        "/// note | Noise\n///",
        "This is **noise**, and noise is what it is called.",
        "noisest and noise-free",
    ],
)
def test_what_is_left_alone(markdown):
    assert links_in(markdown) == []


def test_each_spelling_has_one_meaning_that_fits_in_a_title():
    spellings = [spelling.lower() for term in TERMS for spelling in term.spellings]
    assert len(spellings) == len(set(spellings))
    assert len(TERMS) == GLOSSARY.count("\n### ")
    for term in TERMS:
        assert not set(term.meaning) & set('"$*[{|`'), term.anchor
