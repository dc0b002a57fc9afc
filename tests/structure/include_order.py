"""Checks that each folder of the library includes only itself and the folders before it."""

import re
import sys
from pathlib import Path
from typing import Iterator

# From the ground up. Folders on one line may not include each other. The files at the top level come last of all.
ORDER = [
    # The ground
    ["detail/platform"],
    ["core"],
    ["detail/support"],
    ["detail/arithmetic"],
    ["detail/solvers", "detail/simd"],
    # The subject
    ["detail/gamma"],
    ["special", "data"],
    ["detail/densities"],
    ["distributions"],
    ["detail/samplers"],
    ["random", "detail/rows"],
    ["detail/kernels"],
    # The questions
    ["detail/unseen", "detail/compare", "detail/fit", "detail/shrink", "detail/batch"],
    ["inference"],
    ["batch", "detail/text"],
    ["."],
]
LIBRARY = Path(__file__).resolve().parents[2] / "include" / "conjugate"
INCLUDE = re.compile(r'\s*#\s*include\s*[<"](?P<path>[^>"]+)')


def rank(header: Path) -> int:
    folder = header.parent.relative_to(LIBRARY).as_posix()
    for place, folders in enumerate(ORDER):
        if folder in folders:
            return place
    sys.exit(f"{header}: its folder has no place in the order of {Path(__file__).name}")


def includes(header: Path) -> Iterator[tuple[int, Path]]:
    for number, line in enumerate(header.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            for folder in (header.parent, LIBRARY.parent):
                if (folder / match["path"]).is_file():
                    yield number, (folder / match["path"]).resolve()


def main() -> None:
    headers = sorted(path for path in LIBRARY.rglob("*") if path.is_file())
    edges = [(header, line, included) for header in headers for line, included in includes(header)]
    backwards = [(header, line, included) for header, line, included in edges
                 if included.parent != header.parent and rank(included) >= rank(header)]
    for header, line, included in backwards:
        print(f"{header}:{line}: includes {included.relative_to(LIBRARY)}, which is not below it")
    print(f"{len(edges) - len(backwards)} of {len(edges)} includes keep the order")
    sys.exit(1 if backwards or not edges else 0)


if __name__ == "__main__":
    main()
