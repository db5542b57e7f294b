"""What the explorers put in a page."""

import pytest
from markdown import Markdown
from scipy import stats

from _tooling.apps import explorers
from _tooling.apps.explorers import chance, scale, shuffle
from _tooling.apps.explorers.stand_ins import DRAWINGS
from _tooling.common.notation import choice


@pytest.mark.parametrize("name", explorers.EXPLORERS)
def test_an_explorer_and_its_still_picture_are_not_wrapped_in_a_paragraph(name):
    markdown = Markdown(extensions=["_tooling.publish.extension"])
    html = markdown.convert(f"![A caption.](explorer:{name})")
    assert html.startswith('<section class="explorer ')
    assert ('role="img" aria-label="A caption."' in html) == (name in DRAWINGS)


def test_a_threshold_has_the_digit_that_decides():
    states = scale.states().values()
    for state in states:
        for name in ("adjusted_r2", "aic", "bic", "f_test"):
            assert choice(float(state["f"]), float(state[name])) == state[f"says_{name}"], state
    assert "3.001" in {state["bic"] for state in states}


def test_the_chances_of_noise_are_those_of_the_f_distribution():
    for state in chance.states().values():
        q = int(state["q"])
        df = int(state["n"].replace(",", "")) - chance.K - q - 1
        assert float(state["rises"][:-1]) == pytest.approx(100 * stats.f.sf(1, q, df), abs=0.05)
        assert state["significant"] == "5.0%"


def test_the_density_that_is_drawn_is_the_f_density():
    for f, density in shuffle.density_curve().items():
        assert density == pytest.approx(stats.f.pdf(f, 1, 9))
