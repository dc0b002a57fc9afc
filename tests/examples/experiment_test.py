"""The output of the example `experiment`."""

import re
import unittest
from math import sqrt
from pathlib import Path

from example import launch, main


class Experiment(unittest.TestCase):
    def test_lifts_and_verdicts(self) -> None:
        source = Path(__file__).parents[2].joinpath("examples", "experiment.cpp").read_text(encoding="utf-8")
        rows = [[int(x) for x in row] for row in re.findall(r"\{(\d+), (\d+), (\d+), (\d+)\}", source)]
        days = list(zip(rows[::2], rows[1::2]))
        self.assertEqual(len(days), 7)
        shown = launch([]).stdout
        self.assertRegex(shown, r"Day 6.*revenue: too soon to say.\nDay 7. More purchases: new. More revenue: new.")

        def level(page: int, prices: tuple[int, int, int]) -> float:
            weights = [old[0] * new[0] / (old[0] + new[0]) for old, new in days]
            means = [sum(n * price for n, price in zip(day[page][1:], prices)) / day[page][0] for day in days]
            return sum(w * mean for w, mean in zip(weights, means)) / sum(weights)

        for name, prices in ("purchases", (1, 1, 1)), ("revenue", (20, 50, 200)):
            self.assertIn(f"The lift in {name}: {level(1, prices) / level(0, prices) - 1:.3g} [", shown)
        textbook = (1.96 * sqrt(2 * 0.05375 * 0.94625) + 0.8416 * sqrt(0.05 * 0.95 + 0.0575 * 0.9425))**2 / 0.0075**2
        planned = int(re.findall(r"needs (\d+) visitors", shown)[0])
        self.assertAlmostEqual(planned, textbook + 2 / 0.0075, delta=20)  # with the correction for continuity


if __name__ == "__main__":
    main()
