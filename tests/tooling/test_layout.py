"""Imports run one way, from each layer to those below it, and the guide's map is the real tree."""

import ast
import re
import sys

import pytest

from _tooling.page.store import LIBRARY, ROOT, TOOLING
from _tooling.publish.precompile import CORE, ON_DEMAND
from _tooling.publish.runtime import APPS_IN_THE_BROWSER

LAYERS = ["publish", "check", "apps", "figures", "page", "common"]
APPS = ["calculator", "explorers", "practice", "runner", "your_data"]
IMPORT_IN_A_SCRIPT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')  # from "./page.js"
PATH_IN_A_TABLE = re.compile(r"^\| `([\w/]+/)` \|", re.MULTILINE)  # | `adjr2/` | All the …


def home_of(parts):
    """The layer, or the app, of a path under _tooling: "page", or "apps/runner"."""
    length = 2 if parts[0] == "apps" else 1
    return "/".join(parts[:length])


def may_import(importer, imported):
    if importer == imported:
        return True
    return LAYERS.index(importer.split("/")[0]) < LAYERS.index(imported.split("/")[0])


def files(suffix, folder=TOOLING):
    return [path for path in folder.rglob(f"*{suffix}") if "node_modules" not in path.parts]


def python_imports(path):
    """Each as a list of names: ["adjr2", "labels", "tidy"] for `from adjr2.labels import tidy`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)


def homes_imported_by(path):
    if path.suffix == ".py":
        return {home_of(names[1:]) for names in python_imports(path) if names[0] == "_tooling"}
    homes = set()
    for address in IMPORT_IN_A_SCRIPT.findall(path.read_text(encoding="utf-8")):
        parts = (path.parent / address).resolve().relative_to(TOOLING).parts
        if parts[0] != "vendor":
            homes.add(home_of(parts))
    return homes


def packages_imported_in(folder):
    packages = {names[0] for path in files(".py", folder) for names in python_imports(path)}
    return packages - {"adjr2", "_tooling", *sys.stdlib_module_names}


def test_all_the_tooling_is_in_a_layer_and_the_assets_are_the_theme():
    sources = [*files(".py"), *files(".js"), *files(".css"), *files(".html")]
    homes = {home_of(path.relative_to(TOOLING).parts) for path in sources}
    layers = [layer for layer in LAYERS if layer != "apps"]
    apps = [f"apps/{app}" for app in APPS]
    assert homes == {*layers, *apps, "__init__.py", "apps/__init__.py"}
    assert files(".js", ROOT / "docs/assets") == []


@pytest.mark.parametrize("suffix", [".py", ".js"])
def test_a_layer_imports_only_from_below_and_no_app_imports_another(suffix):
    imports = [
        (path, imported) for path in files(suffix) for imported in sorted(homes_imported_by(path))
    ]
    upwards = [
        f"{path.relative_to(TOOLING)} imports {imported}"
        for path, imported in imports
        if not may_import(home_of(path.relative_to(TOOLING).parts), imported)
    ]
    assert imports
    assert upwards == []


def test_the_tooling_uses_only_public_names_of_the_library_and_nothing_of_the_tests():
    for path in files(".py"):
        for names in python_imports(path):
            assert names[0] != "tests", path
            if names[0] == "adjr2":
                assert not any(name.startswith("_") for name in names), f"{path}: {names}"


def test_the_library_needs_only_numpy():
    assert packages_imported_in(LIBRARY) == {"numpy"}
    for path in files(".py", LIBRARY):
        assert "_tooling" not in {names[0] for names in python_imports(path)}, path


@pytest.mark.parametrize("folder", ["common", *(f"apps/{app}" for app in APPS_IN_THE_BROWSER)])
def test_what_runs_in_the_browser_needs_only_what_is_sent_there(folder):
    sent = {package for bundle in [CORE, *ON_DEMAND] for package in bundle.packages}
    assert packages_imported_in(TOOLING / folder) <= sent
    for path in files(".py", TOOLING / folder):
        assert homes_imported_by(path) <= {folder, "common"}, path


def test_the_guide_maps_every_layer_and_app_and_no_folder_that_is_not_there():
    guide = (ROOT / "docs/contributing.md").read_text(encoding="utf-8")
    mapped = set(PATH_IN_A_TABLE.findall(guide))
    layers = {f"{layer}/" for layer in LAYERS if layer != "apps"}
    assert mapped >= layers | {f"apps/{app}/" for app in APPS}
    for folder in mapped:
        assert (ROOT / folder).is_dir() or (TOOLING / folder).is_dir(), folder
