"""The output of the example `shrink`."""

import random
import re
from math import exp, fsum, prod, sqrt

from example import Example, log_beta, main

Prior = tuple[float, float, float]  # a Beta's chance, and its shapes


def population(concentration: float, mu: float) -> tuple[float, list[Prior]]:
    """The prior density of log A and logit mu, and the Betas of an ordinary group and of one that stands apart."""
    wide = 1 / sqrt(mu * (1 - mu))
    priors = [(chance, mu * total, (1 - mu) * total) for chance, total in ((0.995, concentration), (0.005, wide))]
    return mu * (1 - mu) * concentration / (1 + concentration) ** 1.5, priors


def joint(prior: Prior, dead: int, size: int) -> float:
    chance, a, b = prior
    return chance * exp(log_beta(a + dead, b + size - dead) - log_beta(a, b))


def mean_under(priors: list[Prior], dead: int, size: int) -> float:
    """The chance that one more would be dead."""
    return fsum(joint(p, dead + 1, size + 1) for p in priors) / fsum(joint(p, dead, size) for p in priors)


class Shrink(Example):
    def test_litters(self) -> None:
        rows = self.rows()
        litters = [(int(row["successes"]), int(row["trials"])) for row in rows]
        self.assertEqual((len(litters), *map(sum, zip(*litters))), (58, 267, 607))

        populations = [population(exp(u / 8), 1 / (1 + exp(-v / 12))) for u in range(-20, 14) for v in range(-18, 16)]
        weights = [density * prod(fsum(joint(prior, *litter) for prior in priors) for litter in litters)
                   for density, priors in populations]
        for row, (dead, size) in zip(rows, litters):
            total = fsum(weight * mean_under(priors, dead, size) for weight, (_, priors) in zip(weights, populations))
            self.check(row, within=1e-6, raw=dead / size, shrunken=total / fsum(weights))
            self.assertTrue(0 <= float(row["lower"]) < float(row["shrunken"]) < float(row["upper"]) <= 1)

    def test_groups_with_no_best_prior(self) -> None:
        alike = self.rows("-", stdin="4,10\n5,10\n6,10\n0,0\n")
        self.check(alike[1], within=1e-5, shrunken=0.5, lower=1 - float(alike[1]["upper"]))
        self.assertLess(float(alike[1]["lower"]), 0.3)
        self.assertEqual(alike[-1]["raw"], "")
        # One trial each says nothing of the concentration, so an ordinary group's own share has the mean 1/3. One
        # that stands apart, as one in 200 does, has a share between 0 and 1/3.
        lost, won = self.rows("-", stdin="0,1\n1,1\n")
        self.assertTrue(1 / 3 < float(lost["shrunken"]) < 0.995 / 3 + 0.005 / 2)
        self.check(won, within=1e-6, shrunken=1 - float(lost["shrunken"]))

    def test_group_that_stands_apart(self) -> None:
        text = "".join(f"g{i},{90 + i % 21},1000\n" for i in range(500)) + "apart,200,1000\n"
        self.check(self.rows("--top", "1", "-", stdin=text)[0], within=0.002, shrunken=0.2)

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

    def test_ranking_by_stars(self) -> None:
        text = "item,1 star,2 stars,3 stars,4 stars,5 stars\n" + "\n".join(
            ["lucky,0,0,0,0,2", "good,5,0,20,100,400", "poor,200,0,100,50,50", "new,0,0,0,0,0"])
        scores = "1 star=1,2 stars=2,3 stars=3,4 stars=4,5 stars=5"
        self.check_refusal("--scores COLUMN=SCORE", "-", stdin=text)
        good, lucky, poor, new = rows = self.rows("--scores", scores, "-", stdin=text)
        self.assertEqual([row["group"] for row in rows], ["good", "lucky", "poor", "new"])
        self.check(good, observations=525, raw=2465 / 525)
        # Items this far apart have the weakest prior. It is worth two ratings, and two more that are shared with the
        # three items; or one in all, for an item apart.
        self.check(lucky, within=1e-6, shrunken=(10 + 2.5 * float(new["shrunken"])) / 4.5)
        self.check(poor, within=1e-6, shrunken=(950 + float(new["shrunken"])) / 401)

    def test_scores_with_no_likeliest_prior(self) -> None:
        for rows in "a,1,2,7\nb,1,2,7\n", "a,0,0,9\nb,9,0,0\n", "a,0,0,1\nb,0,1,0\n", "a,0,0,9\nb,0,0,4\n", "a,1,2,7\n":
            for row in self.rows("--scores", "x=1,y=2,z=3", "-", stdin="item,x,y,z\n" + rows):
                self.assertTrue(1 <= float(row["lower"]) < float(row["shrunken"]) < float(row["upper"]) <= 3, row)
        self.check(self.rows("--value", "stars", "-", stdin="item,stars\na,5\na,5\nb,5\n")[0], lower=5, upper=5)

    def test_intervals_of_mean_scores_hold(self) -> None:
        engine = random.Random(5)
        truths = [engine.uniform(2, 6) for _ in range(400)]
        text = "item,spent\n" + "".join(f"{i}x,{engine.gauss(truth, 3):.4f}\n"
                                        for i, truth in enumerate(truths) for _ in range(2 + i % 20))
        rows = self.rows("--value", "spent", "-", stdin=text)
        pairs = [(row, truths[int(row["group"][:-1])]) for row in rows]
        self.assertTrue(370 <= sum(float(row["lower"]) < truth < float(row["upper"]) for row, truth in pairs) <= 396)
        raw, shrunken = (fsum((float(row[x]) - truth) ** 2 for row, truth in pairs) for x in ("raw", "shrunken"))
        self.assertLess(shrunken, 0.6 * raw)

    def test_items_that_are_just_alike(self) -> None:
        text = "item,spent,count\n" + "".join(f"g{i},0,950\ng{i},100,50\n" for i in range(14)) + "new,0,0\n"
        new = self.rows("--value", "spent", "--trials", "count", "-", stdin=text)[-1]
        self.check(new, within=0.001, shrunken=5)
        self.assertTrue(4 < float(new["lower"]) < 4.7)

    def test_item_that_stands_apart(self) -> None:
        text = "item,bad,good\n" + "".join(f"g{i},{18 + i % 5},{82 - i % 5}\n" for i in range(500)) + "apart,50,50\n"
        self.check(self.rows("--scores", "bad=0,good=1", "-", stdin=text)[-1], within=0.01, shrunken=0.5)

    def test_printed_prior_gives_the_shrunken_means(self) -> None:
        arguments = "--scores", "bad=0,good=1", "-"
        text = "item,bad,good\na,3,9\nb,5,6\nc,2,12\n"
        bad, good = map(float, self.output(*arguments, stdin=text).split()[-2:])
        self.check(self.rows(*arguments, stdin=text)[0], within=1e-4, shrunken=(12 + good) / (14 + bad + good))

    def test_cheap_shop_among_dear_ones(self) -> None:
        text = "shop,spent\n" + "".join(f"at{level},{level * (0.8 + 0.057 * i):.2f}\n"
                                        for level in (4, 30, 200, 1500) for i in range(8))
        self.check(self.rows("--value", "spent", "-", stdin=text)[-1], within=0.02, shrunken=4)
        self.assertRegex(self.output("--value", "spent", "-", stdin=text), r"(?s)median.*taken as amounts.*within")

    def test_mass(self) -> None:
        usual, narrow = self.rows()[0], self.rows("--mass", "0.5")[0]
        self.assertLess(float(usual["lower"]), float(narrow["lower"]))
        self.assertEqual(usual["shrunken"], narrow["shrunken"])


if __name__ == "__main__":
    main()
