"""Where things are, and a disk cache that a change to the library always misses."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import adjr2

TOOLING = Path(__file__).parent.parent
ROOT = TOOLING.parent.parent
NODE_MODULES = TOOLING / "node_modules"
LIBRARY = Path(adjr2.__file__).parent
CACHE = ROOT / ".cache"

T = TypeVar("T")


def cached(name: str, inputs: str, compute: Callable[[], T], *, tooling: str) -> T:
    """The result of `compute`, kept until `inputs`, the library or a pin changes.

    `tooling` lists, as patterns, the files of this folder that it depends on too.
    """
    key = digest(_sources(tooling) + inputs)
    path = CACHE / "built" / f"{name}.json"
    if path.exists():
        stored = json.loads(path.read_text(encoding="utf-8"))
        if stored["key"] == key:
            return cast(T, stored["result"])
    result = compute()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps({"key": key, "result": result}), encoding="utf-8")
    draft.replace(path)
    return result


def digest(content: str | bytes) -> str:
    raw = content.encode() if isinstance(content, str) else content
    return hashlib.sha256(raw).hexdigest()[:12]


@cache
def _sources(tooling: str) -> str:
    paths = [*LIBRARY.glob("*.py"), TOOLING / "package-lock.json", ROOT / "constraints.txt"]
    paths += [path for pattern in tooling.split() for path in TOOLING.glob(pattern)]
    return digest(b"".join(path.read_bytes() for path in sorted(paths)))
