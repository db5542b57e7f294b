"""Each way of writing a block that pytest-codeblocks would skip or misread."""

import pytest

from _tooling.page.source import MARKER
from tests.tooling.sample import block, example, faults

OUTPUT = f"{MARKER}\n```text\n2\n```\n"
CODE = "```python\nprint(2)\n```\n"


def indented(text, prefix):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


def test_the_one_form_passes():
    assert faults(CODE + OUTPUT) == []
    assert faults(example()) == []


@pytest.mark.parametrize(
    "tag",
    ['python title="x"', "py", "python3", "Python", "pycon", "{.python}", " python", "", "sh"],
)
def test_other_tags_are_refused(tag):
    first, *_ = faults(f"Text.\n\n```{tag}\nprint(2)\n```\n{OUTPUT}")
    assert first.startswith("3: the fence")
    assert "write ```python" in first


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("~~~python\nprint(2)\n~~~\n", "1: the fence ~~~python"),
        (indented(CODE + OUTPUT, "> "), "1: the fence > ```python"),
        ("- item\n\n" + indented(CODE + OUTPUT, "    "), "3: the fence     ```python"),
        ("Text.\n\n    print(2)\n", "3: indented text"),
        ("!!! note\n", "1: '!!! note' would not be checked"),
        ("??? note\n", "write a box as ///"),
        (f"<!--\n{CODE}{OUTPUT}-->\n", "2: the fence"),
        (f"<!-- hidden\n\n{CODE}{OUTPUT}\n-->\n", "1: this comment is never closed"),
        ("<pre>print(2)</pre>\n", "write code as a ```python fence"),
        ("```text\n>>> 1 + 1\n3\n```\n", "1: this looks like Python"),
        ("```python\nprint(2)\n", "1: this fence is never closed"),
        ("```python\nprint(2)\n````\n" + OUTPUT, "3: close the fence"),
        (CODE, "1: this block has no checked output"),
        (CODE + "```text\n3\n```\n", "1: this block has no checked output"),
        (CODE + OUTPUT.replace("pytest-", "pytest_"), "4: '<!--pytest_codeblocks"),
        (CODE + "Prints " + OUTPUT, "4: 'Prints <!--pytest"),
        (CODE + "```text\nx\n```\n" + OUTPUT, "1: this block has no checked output"),
        (CODE + OUTPUT.replace("-output", "-output-ignore-whitespace"), "the only marker is"),
        (CODE + OUTPUT + OUTPUT, "8: '<!--pytest-codeblocks"),
        ("<!--pytest.mark.skip-->\n" + CODE + OUTPUT, "1: '<!--pytest.mark.skip"),
        ("<!--pytest.mark.xfail-->\n" + CODE + OUTPUT, "1: '<!--pytest.mark.xfail"),
        ("<!--pytest-codeblocks:skipfile-->\n", "no block is skipped"),
        (CODE + OUTPUT + "<!--pytest-codeblocks:cont-->\n" + CODE + OUTPUT, "skipped or continued"),
        ("/// example | Title\nText.\n///\n", "1: this example has no block"),
        ("/// exercise | Title\nText.\n///\n", "1: this exercise has no block"),
        ("## Worked example\n", "write it as /// example"),
        ("/// exmaple\n///\n", "1: '/// exmaple' neither opens nor closes"),
        ("/// note\n", "1: this box is never closed"),
        (example().replace("example |", "exercise |"), "3: end its question with <!-- ask"),
        (example("Find it. <!-- ask: eff -->"), "4: ask: eff is not one value"),
    ],
)
def test_unchecked_forms_name_the_line_and_the_remedy(page, message):
    assert any(message in fault for fault in faults(page)), faults(page)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('if __name__ == "__main__":\n    print(2)', "1: the body of a __main__ guard"),
        ("import numpy as np\nnp.set_printoptions()\nprint(2)", "print options leak"),
        ("import warnings\nwarnings.warn('careful')", "3: the block fails: UserWarning: careful"),
        ("print(2)\n1 / 0", "3: the block fails: ZeroDivisionError"),
        ("import scipy\nprint(2)", "a browser cannot import scipy"),
        ("x = 2", "prints nothing"),
        ("print(3)", "--- page\n+++ printed\n@@ -1 +1 @@\n-2\n+3"),
        ("print('2 ')", "differs only in its spaces"),
    ],
)
def test_unfit_blocks_are_refused(code, message):
    assert any(message in fault for fault in faults(f"```python\n{code}\n```\n{OUTPUT}"))


def test_an_example_must_call_the_library():
    page = f"/// example | Title\n{block('print(2)')}///\n"
    assert "does not call adjr2" in faults(page)[0]
