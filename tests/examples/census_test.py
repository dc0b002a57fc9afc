"""The output of the example `census`."""

import re
import unittest
from math import comb, fsum
from pathlib import Path

from example import launch, main


def at_coverage(counts: list[int], coverage: float) -> float:
    """The mean categories in the smallest subsample that reaches that coverage (Chao and Jost 2012)."""
    n = sum(counts)
    size = next(m for m in range(n) if fsum(c / n * (comb(n - c, m) / comb(n - 1, m)) for c in counts) <= 1 - coverage)
    return fsum(1 - comb(n - c, size) / comb(n, size) for c in counts)


class Census(unittest.TestCase):
    def test_two_sites(self) -> None:
        source = Path(__file__).parents[2].joinpath("examples", "census.cpp").read_text(encoding="utf-8")
        sites = [[int(times) for times, species in re.findall(r"\{(\d+), (\d+)\}", text) for _ in range(int(species))]
                 for text in re.findall(r"(?s)const site \w+\{.*?;", source)]
        shown = launch([]).stdout
        self.assertRegex(shown, r"(?s)93 species in 448 trees.*species: 0\.931 \[.*132 species in 1534 .*: 0\.975 \[")
        coverage = float(re.findall(r"coverage of ([.\d]+):", shown)[0])
        rows = [[float(x) for x in row] for row in re.findall(r"  Plot.*: (\S+) \[(\S+), (\S+)\]", shown)]
        for counts, (value, lower, upper) in zip(sites, rows[:2]):
            self.assertAlmostEqual(value, at_coverage(counts, coverage), delta=0.5)
            self.assertTrue(lower < value < upper)
        self.assertGreater(rows[0][0], rows[1][0])  # The site that showed fewer species is the richer.
        self.assertGreater(rows[2][1], rows[3][2])


if __name__ == "__main__":
    main()
