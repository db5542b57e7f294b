"""Where the worker calls in. Most of Python is downloaded only when something imports it."""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path


class NotDownloaded(BaseException):
    """Not an Exception, so that code which can do without a module does not settle for that."""


class Bundles:
    """The last place that an import looks. Bundles are unpacked into `home`."""

    def __init__(self, home: str, announce: Callable[[str, float], None]) -> None:
        self.home, self.wanted = Path(home), ""
        self.bundle_of: dict[str, str] = json.loads((self.home / "bundles.json").read_bytes())
        sys.meta_path.append(self)
        _listeners.append(announce)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.bundle_of:
            return None
        # A package of the standard library may have come without this module.
        if spec := PathFinder.find_spec(name, [str(self.home.joinpath(*name.split(".")[:-1]))]):
            return spec
        self.wanted = self.bundle_of[name]
        raise NotDownloaded

    def call(self, module: str, function: str, argument: str) -> str:
        """JSON of the result or, if a bundle is `wanted` first, of its name."""
        if self.wanted:
            self.wanted = ""
            sys.path_importer_cache.clear()
        try:
            loaded = import_module(f"_tooling.apps.{module}")
            result: str = getattr(loaded, function)(argument) if function else "{}"
        except NotDownloaded:
            pass
        return json.dumps({"wanted": self.wanted}) if self.wanted else result


_listeners: list[Callable[[str, float], None]] = []


def progress(doing: str, done: float) -> None:
    """Tell the page what is going on, and what share of the work is `done`."""
    for listener in _listeners:
        listener(doing, done)
