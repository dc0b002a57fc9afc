"""The output of the example `shrink`."""

import re
from math import exp, fsum

from example import Example, log_beta, main


class Shrink(Example):
    def test_litters(self) -> None:
        rows = self.rows()
        litters = [(int(row["successes"]), int(row["trials"])) for row in rows]
        self.assertEqual((len(litters), *map(sum, zip(*litters))), (58, 267, 607))

        # The posterior of the prior, on a grid of log A and logit mu.
        priors = [(exp(u / 8) / (1 + exp(-v / 12)), exp(u / 8) / (1 + exp(v / 12)))
                  for u in range(-20, 14) for v in range(-18, 16)]
        weights = [a * b / (a + b) / (1 + a + b) ** 1.5
                   * exp(fsum(log_beta(a + dead, b + size - dead) - log_beta(a, b) for dead, size in litters))
                   for a, b in priors]
        for row, (dead, size) in zip(rows, litters):
            total = fsum(weight * (a + dead) / (a + b + size) for weight, (a, b) in zip(weights, priors))
            self.check(row, within=1e-6, raw=dead / size, shrunken=total / fsum(weights))
            self.assertTrue(0 <= float(row["lower"]) < float(row["shrunken"]) < float(row["upper"]) <= 1)

    def test_groups_with_no_best_prior(self) -> None:
        alike = self.rows("-", stdin="4,10\n5,10\n6,10\n0,0\n")
        self.check(alike[1], within=1e-5, shrunken=0.5, lower=1 - float(alike[1]["upper"]))
        self.assertLess(float(alike[1]["lower"]), 0.3)
        self.assertEqual(alike[-1]["raw"], "")
        # One trial each says nothing of the concentration, under which a group's own share has the mean 1/3.
        lost, won = self.rows("-", stdin="0,1\n1,1\n")
        self.check(lost, within=1e-6, shrunken=1 / 3)
        self.check(won, within=1e-6, shrunken=2 / 3)

    def test_ranking(self) -> None:
        def order(*arguments: str) -> str:
            text = "lucky,4,4\npoor,100,1000\ngood,600,1000\nunlucky,0,6\n"
            return " ".join(row["group"] for row in self.rows(*arguments, "-", stdin=text))

        self.assertEqual(order(), "lucky poor good unlucky")
        self.assertEqual(order("--sort", "lower"), "good lucky poor unlucky")
        self.assertEqual(order("--sort", "shrunken", "--top", "2"), "lucky good")
        self.assertEqual(order("--sort", "upper", "--top", "9"), "poor unlucky good lucky")
        self.assertEqual(order("--top", "1"), "good")
        self.check_refusal("--sort needs lower, upper or shrunken", "--sort", "raw")

    def test_long_table(self) -> None:
        text = "".join(f"g{i},{i},100\n" for i in range(100))
        self.assertEqual(len(self.rows("-", stdin=text)), 100)
        shown = self.output("-", stdin=text)
        self.assertEqual(re.findall(r"g(\d+)", shown), [str(i) for i in range(99, 79, -1)])
        self.assertIn("the 20 of 100 groups with the highest lower ends", shown)

    def test_mass(self) -> None:
        usual, narrow = self.rows()[0], self.rows("--mass", "0.5")[0]
        self.assertLess(float(usual["lower"]), float(narrow["lower"]))
        self.assertEqual(usual["shrunken"], narrow["shrunken"])


if __name__ == "__main__":
    main()
