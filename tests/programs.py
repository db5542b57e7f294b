"""What a test does when a program that it drives is not installed."""

import os

import pytest


def lacking(advice):
    """Skip the test, or fail it in CI, where every program should be there."""
    if os.environ.get("CI") == "true":
        pytest.fail(advice)
    pytest.skip(advice)
