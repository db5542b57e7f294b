"""Where the worker calls in. Most of Python is downloaded only when something imports it.

An import cannot wait for a download. So it fails, the call answers with the name of the bundle
that it wanted, and the worker fetches that bundle and makes the same call again.
"""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

Listener = Callable[[str, float], None]

_listeners: list[Listener] = []


class NotDownloaded(BaseException):
    """Not an Exception, so that code which can do without a module does not settle for that."""


class Bundles:
    """The last place that an import looks. Bundles are unpacked into `home`."""

    def __init__(self, home: str, announce: Listener) -> None:
        self.home = Path(home)
        self.bundle_of: dict[str, str] = json.loads((self.home / "bundles.json").read_bytes())
        self.wanted: str | None = None
        sys.meta_path.append(self)
        _listeners.append(announce)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.bundle_of:
            return None
        # A package of the standard library may have come without this module.
        packages = name.split(".")[:-1]
        spec = PathFinder.find_spec(name, [str(self.home.joinpath(*packages))])
        if spec:
            return spec
        self.wanted = self.bundle_of[name]
        raise NotDownloaded

    def call(self, module: str, function: str, argument: str) -> str:
        """JSON of the result or, if a bundle is `wanted` first, of its name.

        With no `function`, the module is only imported, ready for a later call.
        """
        if self.wanted:
            self.wanted = None
            sys.path_importer_cache.clear()  # It lists the folders as they were before unpacking.
        result = "{}"
        with suppress(NotDownloaded):
            loaded = import_module(f"_tooling.apps.{module}")
            if function:
                result = getattr(loaded, function)(argument)
        # A reader's code may have caught NotDownloaded, so `wanted` decides.
        if self.wanted:
            return json.dumps({"wanted": self.wanted})
        return result


def progress(doing: str, done: float) -> None:
    """Tell the page what is going on, and what share of the work is `done`."""
    for listener in _listeners:
        listener(doing, done)
