"""`make refresh`: rewrite the output under each block, and no other byte."""

import shutil
import sys
from pathlib import Path

from _tooling.page import source
from _tooling.page.execute import run
from _tooling.page.parts import Block, Fault
from _tooling.page.store import ROOT

_UNPUBLISHED = {"_problems", "_tooling"}


def refreshed(original: bytes) -> bytes:
    """The page with its outputs as printed now. Raises ValueError if any block cannot be run."""
    page = source.parse(original.decode("utf-8"))
    lines = original.splitlines(keepends=True)
    faults = list(page.faults)
    # From the bottom up, so that the blocks still to be done keep their line numbers.
    for block in reversed(page.blocks):
        if block.output is None:
            continue
        if block.language == "r" and not shutil.which("Rscript"):
            continue
        result = run(block.code, block.language)
        if result.error:
            faults.append(Fault(block.line + result.error.line, result.error.message))
        elif result.output != block.output:
            _replace_output(lines, block, result.output)
    if faults:
        listed = [f"line {fault.line}: {fault.message}" for fault in sorted(faults)]
        raise ValueError("; ".join(listed))
    return b"".join(lines)


def _replace_output(lines: list[bytes], block: Block, output: str) -> None:
    """The new lines end as the fence above them does, so a file from Windows stays one."""
    fence = lines[block.output_line - 1]
    line_ending = fence.removeprefix(fence.rstrip(b"\r\n"))
    printed = [line + line_ending for line in output.encode().splitlines()]
    lines[block.output_line : block.end - 1] = printed


def markdown_pages() -> list[Path]:
    pages = (ROOT / "docs").rglob("*.md")
    published = [path for path in pages if _UNPUBLISHED.isdisjoint(path.parts)]
    return [ROOT / "README.md", *sorted(published)]


def main(paths: list[Path]) -> int:
    """Refreshes each page, and returns the command's exit status."""
    status = 0
    for path in paths:
        original = path.read_bytes()
        try:
            updated = refreshed(original)
        except ValueError as error:
            print(f"{path} is left as it was: {error}", file=sys.stderr)
            status = 1
            continue
        if updated != original:
            path.write_bytes(updated)
            print(f"refreshed {path}")
    return status


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    sys.exit(main(named if named else markdown_pages()))
