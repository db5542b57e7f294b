"""What a test does when a program that it drives is not installed."""

import os

import pytest


def lacking(advice):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
