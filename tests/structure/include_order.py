"""Checks that each folder of the library includes only itself and the folders before it."""

import re
import sys
from pathlib import Path
from typing import Iterator

ORDER = ["core", "special", "simd", "data", "distributions", "random", "inference", "batch"]
LIBRARY = Path(__file__).resolve().parents[2] / "include" / "conjugate"
INCLUDE = re.compile(r'\s*#\s*include\s*[<"](?P<path>[^>"]+)')


def rank(header: Path) -> int:
    """Headers at the top, such as conjugate.hpp, come after every folder."""
    folder, *rest = header.relative_to(LIBRARY).parts
    if rest and folder not in ORDER:
        sys.exit(f"{header}: the folder {folder} has no place in the order {', '.join(ORDER)}")
    return ORDER.index(folder) if rest else len(ORDER)


def includes(header: Path) -> Iterator[tuple[int, Path]]:
    for number, line in enumerate(header.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            for folder in (header.parent, LIBRARY.parent):
                if (folder / match["path"]).is_file():
                    yield number, (folder / match["path"]).resolve()


def main() -> None:
    headers = sorted(path for path in LIBRARY.rglob("*") if path.is_file())
    edges = [(header, line, included) for header in headers for line, included in includes(header)]
    backwards = [(header, line, included) for header, line, included in edges if rank(included) > rank(header)]
    for header, line, included in backwards:
        print(f"{header}:{line}: includes {included.relative_to(LIBRARY)}, which comes later")
    print(f"{len(edges) - len(backwards)} of {len(edges)} includes keep the order")
    sys.exit(1 if backwards or not edges else 0)


if __name__ == "__main__":
    main()
