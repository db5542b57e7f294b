"""Each sample in the contributors' guide works as the guide says."""

import pytest
from jinja2 import ChoiceLoader, DictLoader
from markdown import Markdown

from _tooling import figures
from _tooling.apps import explorers
from _tooling.apps.practice import bank
from _tooling.apps.practice.questions import question
from _tooling.check import check_file
from _tooling.common import templates
from _tooling.figures import core
from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.notes import asks
from _tooling.page.store import ROOT
from _tooling.publish.refresh import refreshed
from tests.tooling.sample import faults

PRINTS_THE_VIF = "print(f'VIF = {1 / (1 - 0.431):.2f}')"


def sample_with(words):
    """The one fence of the guide that has these words."""
    guide = source.parse((ROOT / "docs/contributing.md").read_text(encoding="utf-8"))
    (code,) = [block.code for block in guide.blocks if words in block.code]
    return code


@pytest.fixture
def note():
    return asks(sample_with("ask: vif"))[0]


def test_the_example_exercise_and_figure_work_once_refreshed(monkeypatch):
    namespace = dict(vars(core))
    exec(sample_with("def mean_squares"), namespace)
    monkeypatch.setattr(core, "mean_squares", namespace["mean_squares"], raising=False)
    monkeypatch.setitem(figures.MODULE_OF, "mean_squares", "core")
    samples = ["example | Lapse rates", "exercise | Renewals", "figure:mean_squares"]
    written = "\n".join(sample_with(words) for words in samples)
    page = refreshed(written.encode()).decode()
    assert faults(page) == []
    assert ">10.83<" in Markdown(extensions=["_tooling.publish.extension"]).convert(page)


def test_the_explorer_works_in_a_lesson_and_on_its_own_page(monkeypatch):
    module = {}
    exec(sample_with("EXPLORER = Explorer"), module)
    explorer = module["EXPLORER"]
    monkeypatch.setitem(explorers.EXPLORERS, "penalty", explorer)
    monkeypatch.setitem(explorers.TABLED, "penalty", explorer.sliders)
    monkeypatch.setattr(explorers, "cached", lambda name, code, compute, folders: compute())
    template = DictLoader({"apps/explorers/penalty.html": sample_with("{% call picture() %}")})
    loader = ChoiceLoader([template, templates._ENVIRONMENT.loader])
    monkeypatch.setattr(templates._ENVIRONMENT, "loader", loader)

    lesson = f"# Title\n\n{sample_with('explorer:penalty')}"
    assert faults(lesson) == []
    in_the_lesson = Markdown(extensions=["_tooling.publish.extension"]).convert(lesson)
    for html in (in_the_lesson, explorers.own_page("penalty")):
        assert '<span data-text="score">0.3214</span>' in html


def test_the_notes_route_is_the_key(note):
    asked = question(note, run(PRINTS_THE_VIF))
    assert asked.key == pytest.approx(1 / 0.569, rel=1e-12)
    value, _cause = asked.slips[0]
    assert value == pytest.approx(1 / 0.431)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("1 - 0.431", "1 - 0.413", "but the block prints 1.76"),
        ("1 - 0.431", "1 - r2", "write r2 with numbers"),
        (" | ", " ", "and then its cause"),
    ],
)
def test_a_wrong_route_or_slip_is_a_fault(note, old, new, fault):
    with pytest.raises(ValueError, match=fault):
        question(note.replace(old, new), run(PRINTS_THE_VIF))


def test_a_wrong_choice_has_its_cause_and_must_be_listed():
    (note,) = asks(sample_with("wrong: large"))
    block = run("print('winner: small')")
    assert list(question(note, block).causes) == ["large"]
    with pytest.raises(ValueError, match="not one of the listed choices"):
        question(note.replace("wrong: large", "wrong: big"), block)


def test_without_a_route_the_key_must_be_a_variable(note):
    with pytest.raises(ValueError, match="only printed"):
        question("vif", run(PRINTS_THE_VIF))
    kept = run("ratio = 1 / (1 - 0.431)\nprint(f'VIF = {ratio:.2f}')")
    assert question("vif", kept).key == question(note, run(PRINTS_THE_VIF)).key


@pytest.fixture
def faults_of_topic(tmp_path, monkeypatch):
    """Checks the guide's topic, under a name of its own and with one edit."""

    def check_edited(name, old="", new=""):
        path = tmp_path / "_problems" / f"{name}.md"
        path.parent.mkdir()
        text = sample_with("title: The fraction of SSE removed")
        path.write_text(text.replace(old, new), encoding="utf-8")
        monkeypatch.setitem(bank.TOPICS, name, bank.Topic(path))
        return " ".join(check_file(path).lines(path))

    return check_edited


def test_the_topic_passes(faults_of_topic):
    assert faults_of_topic("sound") == ""


def test_a_topics_title_may_have_a_colon(faults_of_topic, monkeypatch):
    monkeypatch.setattr(bank, "EACH", 2)  # Every problem has the same title.
    assert faults_of_topic("colon", "The fraction", "Sums: the fraction") == ""


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("unplaced", "26", "last", "1: unplaced-1 cannot be drawn: ValueError: start"),
        ("python", "(**given)", "(**gven)", "8: python-1 cannot be drawn: NameE"),
        ("unclosed", "(c)>>", "(c) ?>>", "20: unclosed-1 cannot be drawn: Templ"),
        ("misspelt", "given.sse_full", "given.ssefull", "27: misspelt-1 cannot"),
        ("examined", "place:", "exam: often\nplace:", "`exam:` must be one of"),
        ("untaught", "why-the-bar", "why-a-bar", "name its `lesson:`"),
        ("slipless", ", slips=slips", "", "need four slips"),
        ("wrong", "$1 - ", "$2 - ", "for its result"),
    ],
)
def test_a_broken_topic_says_why(faults_of_topic, name, old, new, cause):
    assert cause in faults_of_topic(name, old, new)
