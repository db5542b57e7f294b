"""Runs inside Pyodide at install time, and makes the bundles that the reader's browser downloads.

Modules that the site's own code imports become bytecode, since compiling them takes longer than
all the rest of a first run. The rest of the standard library goes in a bundle of its own.
"""

import json
import marshal
import re
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

# What each bundle is first used for. The modules that this imports travel in that bundle.
FIRST_IMPORTS = {
    "core": "dataclasses decimal fractions html json textwrap traceback",
    "numpy": "numpy numpy.random numpy.typing csv statistics unicodedata",
    "chardet": """chardet importlib.readers importlib.resources._adapters encodings.ascii
        encodings.utf_8_sig encodings.utf_16 encodings.utf_16_le encodings.utf_16_be
        encodings.utf_32 encodings.cp037 encodings.cp1250 encodings.cp1251 encodings.cp1252
        encodings.cp932 encodings.cp949 encodings.gb18030 encodings.mac_roman""",
    "python_calamine": "python_calamine xml.etree.ElementTree xml.parsers.expat",
    "olefile": "olefile",
}
_UNUSED = re.compile(r"/tests/|^olefile/doc/|\.(pyi|h|a)$|/$")
_UNCHECKED = MAGIC_NUMBER + b"\1" + bytes(11)  # The header of bytecode that has no source.


def sort_out(source: str, home: str) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """An archive's files: the modules that were imported from `home`, compiled, and the others."""
    # Not by `__file__`, which the modules that are built into the engine have too.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    imported = {spec.origin for spec in specs if spec}
    lean = 2 * (source == home)  # The standard library's docstrings would slow every first visit.
    compiled, others = {}, {}
    with ZipFile(source) as archive:
        for name in archive.namelist():
            if name.endswith(".py") and f"{home}/{name}" in imported:
                code = compile(archive.read(name), name, "exec", dont_inherit=True, optimize=lean)
                compiled[f"{name}c"] = _UNCHECKED + marshal.dumps(code)
            elif not _UNUSED.search(name):
                others[name] = archive.read(name)
    return compiled, others


def pack(target: Path, files: dict[str, bytes]) -> None:
    """Not compressed here: the whole is gzipped later, which makes it smaller."""
    with ZipFile(target, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so every build gives the same bytes.
            archive.writestr(ZipInfo(name), content)


def main(folder: str) -> None:
    runtime, shipped = Path(folder), set[str]()
    (library,) = (path for path in sys.path if path.endswith(".zip"))
    sys.path.append("/unpacked")
    bundle_of = {}
    for bundle, imports in FIRST_IMPORTS.items():
        for name in imports.split():
            import_module(name)
        imported, rest = sort_out(library, library)
        files = {name: code for name, code in imported.items() if name not in shipped}
        shipped.update(files)
        if bundle == "core":
            pack(runtime / "stdlib.zip", rest)
            modules = (name[:-3].removesuffix("/__init__") for name in rest if name.endswith(".py"))
            bundle_of = {module.replace("/", "."): "stdlib" for module in modules}
        else:
            compiled, others = sort_out(str(next(runtime.glob(f"{bundle}-*.whl"))), "/unpacked")
            files, bundle_of[bundle] = files | compiled | others, bundle
        pack(runtime / f"{bundle}.zip", files)
    (runtime / "bundles.json").write_text(json.dumps(bundle_of), encoding="utf-8")
