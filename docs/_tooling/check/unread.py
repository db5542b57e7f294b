"""`make unread PAGE=…`: lists what the check could not vouch for, for the author to proofread."""

import sys
from pathlib import Path

from _tooling.check import check_file

_USAGE = "Name one page, as in: make unread PAGE=docs/lessons/the-rule.md"


def main(arguments: list[str]) -> int:
    """Prints the list, and returns the exit status."""
    refusal = _refusal(arguments)
    if refusal:
        print(refusal, file=sys.stderr)
        return 2
    path = Path(arguments[0])
    report = check_file(path)
    for line in report.unread(path):
        print(line)
    if report.faults:
        # The text beside a block that fails is not read at all.
        print("The page has faults too, so this list may be incomplete:", file=sys.stderr)
        print("\n".join(report.lines(path)), file=sys.stderr)
        return 1
    if not report.unread(path):
        print("The check read every number and verdict that it found.", file=sys.stderr)
    return 0


def _refusal(arguments: list[str]) -> str:
    if len(arguments) != 1 or not arguments[0]:
        return _USAGE
    path = Path(arguments[0])
    if not path.is_file():
        return f"There is no file {path}. {_USAGE}"
    folder = path.resolve().parent.name
    if folder == "_problems":
        return (
            f"{path} is a practice topic, whose numbers are drawn afresh for each problem. {_USAGE}"
        )
    if path.suffix != ".md" and (folder, path.suffix) != ("labs", ".py"):
        return f"{path} is neither a Markdown page nor a lab. {_USAGE}"
    return ""


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
