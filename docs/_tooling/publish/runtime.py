"""Python for the browser: the files that the worker downloads, and their licences.

They are gzipped here and not by the host, so the size that a page shows is the size sent.
Addresses carry a digest, so that a browser may keep them for good.
"""

import gzip
import io
import json
import zipfile

from _tooling.page.store import CACHE, LIBRARY, NODE_MODULES, TOOLING, digest

# The folders whose Python runs in the browser, with the templates in their `templates` folders.
IN_THE_BROWSER = ["common", "apps/calculator", "apps/runner", "apps/your_data"]

_PYODIDE, _PREPARED = NODE_MODULES / "pyodide", CACHE / "runtime"
_ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_PACKAGES = {
    "numpy": "NumPy",
    "chardet": "chardet",
    "olefile": "olefile",
    "python_calamine": "python-calamine",
}


def files() -> dict[str, str | bytes]:
    contents = {name: (_PYODIDE / name).read_bytes() for name in _ENGINE}
    for name in ("core", "stdlib", *_PACKAGES):
        contents[name] = (_PREPARED / f"{name}.zip").read_bytes()
    contents["adjr2"] = _own_code()
    served: dict[str, str | bytes] = {}
    manifest = {}
    for name, content in contents.items():
        address = f"{name}-{digest(content)}.bin"
        served[f"runtime/{address}"] = packed = _gzipped(address, content)
        manifest[name] = {"address": address, "size": len(packed)}
    return served | {"runtime/manifest.json": json.dumps(manifest)} | _licences()


def _gzipped(address: str, content: bytes) -> bytes:
    """Kept on disk, since this takes seconds."""
    if not (kept := _PREPARED / address).exists():
        draft = kept.with_suffix(f".{id(content)}")
        draft.write_bytes(gzip.compress(content, mtime=0))
        draft.replace(kept)
    return kept.read_bytes()


def _own_code() -> bytes:
    sources = {"bundles.json": _PREPARED / "bundles.json"}
    for path in LIBRARY.glob("*.py"):
        sources[f"adjr2/{path.name}"] = path
    for folder in IN_THE_BROWSER:
        for pattern in ("*.py", "templates/*.html"):
            for path in (TOOLING / folder).rglob(pattern):
                sources[path.relative_to(TOOLING.parent).as_posix()] = path
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, path in sorted(sources.items()):
            # A bare ZipInfo has a fixed date, so the digest follows the source alone.
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return buffer.getvalue()


def _licences() -> dict[str, str | bytes]:
    package = json.loads((_PYODIDE / "package.json").read_text(encoding="utf-8"))
    notice = (
        f"Pyodide {package['version']} is served here under the {package['license']} licence: "
        f"https://mozilla.org/MPL/2.0/\nIts source is at {package['homepage']}\n"
        "It is unmodified, except that its Python modules are repacked, some as bytecode.\n"
        "It contains CPython, under the PSF licence: https://docs.python.org/3/license.html\n"
    )
    licences: dict[str, str | bytes] = {"vendor/Pyodide-NOTICE.txt": notice}
    for name, title in _PACKAGES.items():
        with zipfile.ZipFile(_PREPARED / f"{name}.zip") as archive:
            path = min((x for x in archive.namelist() if "-info/" in x and "LICENSE" in x), key=len)
            licences[f"vendor/{title}-LICENSE.txt"] = archive.read(path)
    return licences
