"""Runs inside Pyodide at install time, to spare the reader's browser from compiling Python.

Compiling the modules that a first run imports takes longer than all the rest of that run.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

FIRST_IMPORTS = "dataclasses decimal fractions json statistics traceback numpy numpy.random"


def repack(source: str, target: str, home: str) -> None:
    """Copy an archive, with bytecode in place of the modules that were imported from `home`."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    scratch = Path("module.py")
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=9) as new:
        for name in old.namelist():
            if name.endswith(".py") and f"{home}/{name}" in imported:
                scratch.write_bytes(old.read(name))
                py_compile.compile(str(scratch), "module.pyc", name, doraise=True)
                new.write("module.pyc", f"{name}c")
            elif "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                new.writestr(name, old.read(name))


def main(folder: str) -> None:
    (wheel,) = Path(folder).glob("numpy-*.whl")
    (library,) = (path for path in sys.path if path.endswith(".zip"))
    with ZipFile(wheel) as archive:
        archive.extractall("/unpacked")
    sys.path.append("/unpacked")
    for name in FIRST_IMPORTS.split():
        import_module(name)
    repack(library, f"{folder}/stdlib.zip", library)
    repack(str(wheel), f"{folder}/numpy.zip", "/unpacked")
