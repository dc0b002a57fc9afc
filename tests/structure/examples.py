"""Checks that the examples need no part of Boost but the library's, and that no study needs the examples."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FORBIDDEN = {
    "examples": r"#include <boost/|#include <conjugate/detail/|\bdetail::",
    "tests/studies": r'#include "(examples|programs|reader|compare|shrink|unseen)/',
}


def main() -> None:
    sources = [(path, pattern) for folder, pattern in FORBIDDEN.items() for path in (ROOT / folder).rglob("*.?pp")]
    found = [f"{path}: {match[0]}" for path, pattern in sources
             if (match := re.search(pattern, path.read_text(encoding="utf-8")))]
    print(*found, f"{len(found)} faults in {len(sources)} files", sep="\n")
    sys.exit(1 if found or not sources else 0)


if __name__ == "__main__":
    main()
