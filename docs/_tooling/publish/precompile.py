"""Runs inside Pyodide at install time, to spare the reader's browser from compiling Python.

Compiling the modules that a first run imports takes longer than all the rest of that run.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

FIRST_IMPORTS = "dataclasses decimal fractions json statistics traceback numpy numpy.random"
UNDATED = py_compile.PycInvalidationMode.UNCHECKED_HASH


def repack(source: str, target: str, home: str) -> None:
    """Copy an archive, with bytecode in place of the modules that were imported from `home`."""
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    scratch = Path("module.py")
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            if name.endswith(".py") and f"{home}/{name}" in imported:
                scratch.write_bytes(old.read(name))
                py_compile.compile(
                    str(scratch), "module.pyc", name, doraise=True, invalidation_mode=UNDATED
                )
                entry, content = f"{name}c", Path("module.pyc").read_bytes()
            elif "/tests/" not in name and not name.endswith((".pyi", ".h", ".a")):
                entry, content = name, old.read(name)
            else:
                continue
            # A bare ZipInfo has a fixed date, so every build gives the same bytes.
            new.writestr(ZipInfo(entry), content, ZIP_DEFLATED, compresslevel=9)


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
