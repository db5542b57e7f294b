import doctest
import inspect

import pytest

import adjr2

FUNCTIONS = [name for name in adjr2.__all__ if inspect.isfunction(getattr(adjr2, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_has_an_example_that_runs(name):
    function = getattr(adjr2, name)
    (example,) = doctest.DocTestFinder().find(function, globs={name: function})
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


@pytest.mark.parametrize(
    "documented",
    [
        adjr2.Comparison,
        adjr2.Fit.interval,
        adjr2.Fit.predict,
        adjr2.InputError.reword,
        adjr2.formulas,
    ],
)
def test_the_other_examples_run(documented):
    example = doctest.DocTestParser().get_doctest(documented.__doc__, {}, "example", None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
