"""Checks what Doxygen does not: that each public header has a comment, one namespace block, and no bare concept."""

import re
import sys
from pathlib import Path
from typing import Iterator

LIBRARY = Path(__file__).resolve().parents[2] / "include" / "conjugate"
CONCEPT = re.compile(r"^(?P<line_before>.*)\ntemplate <.*>\s+concept (?P<name>\w+)", re.MULTILINE)


def faults(text: str) -> Iterator[str]:
    if not text.startswith("/// @file\n"):
        yield "it does not start with a @file comment"
    if len(re.findall(r"^namespace ", text, re.MULTILINE)) > 1:
        yield "it has more than one namespace block"
    for concept in CONCEPT.finditer(text):
        if not concept["line_before"].startswith("///"):
            yield f"the concept {concept['name']} has no comment"


def main() -> None:
    headers = [path for path in LIBRARY.rglob("*.hpp") if path.relative_to(LIBRARY).parts[0] != "detail"]
    found = [f"{header}: {fault}" for header in headers for fault in faults(header.read_text(encoding="utf-8"))]
    print(*found, f"{len(found)} faults in {len(headers)} public headers", sep="\n")
    sys.exit(1 if found or not headers else 0)


if __name__ == "__main__":
    main()
