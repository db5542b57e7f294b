"""Where things are, and a disk cache that a change to the library always misses."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import adjr2

TOOLING = Path(__file__).parent.parent
ROOT = TOOLING.parent.parent
NODE_MODULES = TOOLING / "node_modules"
LIBRARY = Path(adjr2.__file__).parent
CACHE = ROOT / ".cache"

_BUILD_SUFFIXES = (".py", ".html", ".json", ".mjs", ".mplstyle")

T = TypeVar("T")


def cached(name: str, inputs: str, compute: Callable[[], T], *, folders: Sequence[str]) -> T:
    """The result of `compute`, kept until `inputs`, the library or a pin changes.

    `folders` lists the folders or files, under `_tooling`, that it depends on too.
    """
    key = digest(_digest_of_sources(*folders) + inputs)
    path = CACHE / "built" / f"{name}.json"
    if path.exists():
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["key"] == key:
            return cast(T, stored["result"])
    result = compute()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps({"key": key, "result": result}).encode())
    return result


def write_whole(path: Path, content: bytes) -> None:
    """The file appears only once it is complete, since another process may be reading it."""
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def digest(content: str | bytes) -> str:
    """A short fingerprint, which changes whenever the content does."""
    raw = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()[:12]


@cache
def _digest_of_sources(*folders: str) -> str:
    paths = [*LIBRARY.glob("*.py"), TOOLING / "package-lock.json", ROOT / "constraints.txt"]
    for folder in folders:
        paths += _build_sources(TOOLING / folder)
    return digest(b"".join(path.read_bytes() for path in sorted(paths)))


def _build_sources(place: Path) -> list[Path]:
    """The files that can change a built result. Scripts and styles are only served."""
    if place.is_file():
        return [place]
    return [path for path in place.rglob("*") if path.suffix in _BUILD_SUFFIXES]
