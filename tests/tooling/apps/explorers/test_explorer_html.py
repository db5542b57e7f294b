"""What the explorers put in a page."""

import pytest
from markdown import Markdown
from scipy import stats

from _tooling.apps import explorers
from _tooling.apps.explorers import shuffle


@pytest.mark.parametrize("name", explorers.EXPLORERS)
def test_an_explorer_and_its_still_picture_are_not_wrapped_in_a_paragraph(name):
    markdown = Markdown(extensions=["_tooling.publish.extension"])
    html = markdown.convert(f"![A caption.](explorer:{name})")
    assert html.startswith('<section class="explorer ')
    assert 'role="img" aria-label="A caption."' in html


def test_the_density_that_is_drawn_is_the_f_density():
    for f, density in shuffle.density_curve().items():
        assert density == pytest.approx(stats.f.pdf(f, 1, 9))
