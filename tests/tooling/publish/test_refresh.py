"""`make refresh` rewrites outputs, and no other byte."""

import pytest

from _tooling.publish import refresh
from tests.tooling.sample import block, example

PAGE = example("F is 9.99, which is wrong.  ") + "\nNo final newline"


@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
def test_only_the_output_is_rewritten(tmp_path, start, ending):
    right = (start + PAGE.replace("\n", ending)).encode()
    path = tmp_path / "page.md"
    path.write_bytes(right.replace(b"verdict: falls", b"stale" + ending.encode() + b"lines"))
    assert refresh.main([path]) == 0
    assert path.read_bytes() == right


@pytest.mark.parametrize("trouble", [block("print(1)").replace("print(1)", "1/0"), "```py\n```\n"])
def test_an_error_leaves_the_file_as_it_was(tmp_path, capsys, trouble):
    stale = (trouble + PAGE.replace("verdict: falls", "stale")).encode()
    path = tmp_path / "page.md"
    path.write_bytes(stale)
    assert refresh.main([path]) == 1
    assert path.read_bytes() == stale
    assert "left as it was: line" in capsys.readouterr().err
