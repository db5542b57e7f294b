"""Imports run one way, from each layer to those below it."""

import ast
import sys

import pytest

from _tooling.page.store import LIBRARY, TOOLING

LAYERS = [["publish"], ["check"], ["practice", "explorers", "figures"], ["page"], ["browser"]]


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level <= len(path.relative_to(folder).parts), path
                if not node.level:
                    yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def test_every_module_is_in_a_layer():
    homes = {path.parent.name for path in TOOLING.glob("*/*.py")}
    assert homes == {name for layer in LAYERS for name in layer}
    assert [path.name for path in TOOLING.glob("*.py")] == ["__init__.py"]


@pytest.mark.parametrize("depth", range(len(LAYERS)))
def test_a_layer_imports_only_from_below(depth):
    below = [name for layer in LAYERS[depth + 1 :] for name in layer]
    for name in LAYERS[depth]:
        found = list(imports(TOOLING / name))
        assert {parts[1] for parts in found if parts[0] == "_tooling"} <= {name, *below}
        assert "tests" not in {parts[0] for parts in found}


def test_what_runs_in_the_browser_needs_nothing_else():
    def outside(folder):
        return {parts[0] for parts in imports(folder)} - {"adjr2", *sys.stdlib_module_names}

    assert outside(LIBRARY) == {"numpy"}
    assert outside(TOOLING / "browser") == {"numpy", "chardet", "olefile", "python_calamine"}
