"""Checks that each folder of the library includes only itself and the folders before it."""

import re
import sys
from pathlib import Path
from typing import Iterator

# A header belongs to the longest entry that its path starts with. Entries on one line may include each other.
ORDER = [
    ["detail/platform/"],
    ["core/", "data/frequency_class.hpp"],
    ["detail/support/"],
    ["detail/arithmetic/"],
    ["detail/solvers/"],
    ["detail/simd/"],
    ["detail/gamma/"],
    ["special/"],
    ["data/"],
    ["detail/densities/"],
    ["distributions/"],
    ["detail/samplers/"],
    ["random/"],
    ["detail/rows/"],
    ["detail/kernels/"],
    # The plain types that the methods take and return.
    ["inference/category_prior.hpp", "inference/estimate.hpp", "inference/evidence_kind.hpp",
     "inference/fit_result.hpp"],
    ["detail/unseen/"],
    ["detail/compare/"],
    ["detail/fit/"],
    ["detail/shrink/"],
    ["inference/"],
    ["detail/batch/"],
    ["batch/"],
    ["print.hpp"],
    ["conjugate.hpp"],
]
LIBRARY = Path(__file__).resolve().parents[2] / "include" / "conjugate"
INCLUDE = re.compile(r'\s*#\s*include\s*[<"](?P<path>[^>"]+)')


def rank(header: Path) -> int:
    path = header.relative_to(LIBRARY).as_posix()
    matches = [(len(entry), place) for place, layer in enumerate(ORDER) for entry in layer if path.startswith(entry)]
    if not matches:
        sys.exit(f"{header}: it has no place in the order of {Path(__file__).name}")
    return max(matches)[1]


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
