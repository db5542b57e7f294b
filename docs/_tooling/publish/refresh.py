"""`make refresh`: rewrite the output under each block, and no other byte."""

import shutil
import sys
from pathlib import Path

from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import Fault
from _tooling.page.store import ROOT

_UNPUBLISHED = {"_problems", "_tooling"}


def refreshed(original: bytes) -> bytes:
    """The page with its outputs as printed now. Raises ValueError if any block cannot be run."""
    page = source.parse(original.decode("utf-8"))
    lines = original.splitlines(keepends=True)
    faults = list(page.faults)
    for block in reversed(page.blocks):
        if block.output is None or (block.language == "r" and not shutil.which("Rscript")):
            continue
        result = run(block.code, block.language)
        if result.error:
            faults.append(Fault(block.line + result.error.line, result.error.message))
        elif result.output != block.output:
            fence = lines[block.output_line - 1]
            ending = fence[len(fence.rstrip(b"\r\n")) :]
            printed = [line + ending for line in result.output.encode().splitlines()]
            lines[block.output_line : block.end - 1] = printed
    if faults:
        raise ValueError("; ".join(f"line {f.line}: {f.message}" for f in sorted(faults)))
    return b"".join(lines)


def markdown_pages() -> list[Path]:
    pages = (ROOT / "docs").rglob("*.md")
    published = [path for path in pages if _UNPUBLISHED.isdisjoint(path.parts)]
    return [ROOT / "README.md", *sorted(published)]


def main(paths: list[Path]) -> int:
    failed = False
    for path in paths:
        original = path.read_bytes()
        try:
            updated = refreshed(original)
        except ValueError as error:
            print(f"{path} is left as it was: {error}", file=sys.stderr)
            failed = True
            continue
        if updated != original:
            path.write_bytes(updated)
            print(f"refreshed {path}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or markdown_pages()))
