from functools import partial

import pytest

from tests.tooling.apps.your_data.tables import Visit


@pytest.fixture
def visit(tmp_path):
    """Opens some bytes as the page for a reader's table would."""
    return partial(Visit, tmp_path)
