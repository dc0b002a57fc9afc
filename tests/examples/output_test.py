"""Runs an example as a user would, and checks its numbers against formulas worked here.

Usage: EXAMPLE=PATH output_test.py NAME. An emulator goes before the path, as in EXAMPLE='qemu-aarch64|PATH'.
"""

import csv
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from math import comb, exp, fsum, lgamma, log
from pathlib import Path
from typing import Callable, Sequence

Row = dict[str, str]


def log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)


def beta_cdf(a: int, b: int, x: float) -> float:
    """For whole shapes this is a binomial tail."""
    n = a + b - 1
    return fsum(exp(log(comb(n, j)) + j * log(x) + (n - j) * log(1 - x)) for j in range(a, n + 1))


def log_labelled(n: int, k: int, size: int, alpha: float) -> float:
    return lgamma(size * alpha) + lgamma(n + k * alpha) - lgamma(k * alpha) - lgamma(n + size * alpha)


def launch(arguments: Sequence[str], stdin: str = "", before: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
    command = [*before, *os.environ["EXAMPLE"].split("|"), *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)


class Example(unittest.TestCase):
    def output(self, *arguments: str, stdin: str = "", before: Sequence[str] = ()) -> str:
        result = launch(arguments, stdin, before)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def rows(self, *arguments: str, stdin: str = "") -> list[Row]:
        rows = list(csv.DictReader(io.StringIO(self.output("--csv", *arguments, stdin=stdin))))
        self.assertTrue(rows)
        return rows

    def check(self, row: Row, within: float = 1e-10, **expected: float) -> None:
        for name, value in expected.items():
            self.assertAlmostEqual(float(row[name]), value, delta=within * (1 + abs(value)), msg=f"{name} in {row}")

    def check_refusal(self, cause: str, *arguments: str, stdin: str = "") -> None:
        result = launch(arguments, stdin)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(cause, result.stderr)

    def check_manual(self, name: str, expected: list[str], summary: Callable[[list[Row]], str], *more: str) -> None:
        """Runs each file that the manual shows beside a command."""
        manual = Path(__file__).parents[2].joinpath("docs", "examples.md").read_text(encoding="utf-8")
        shown = re.findall(rf"\| `([^|]*)` \| `{name} (.*)FILE` \|", manual)
        results = [self.rows(*shlex.split(options), *more, "-", stdin=text.replace("`<br>`", "\n"))
                   for text, options in shown]
        self.assertEqual([summary(rows) for rows in results], expected)

    def test_help_and_unknown_option(self) -> None:
        self.assertRegex(self.output("--help"), r"(?s)^Usage: .*--csv")
        self.check_refusal('unknown option "--nonsense"', "--nonsense")


class Coin(Example):
    def test_three_heads(self) -> None:
        self.check(self.rows()[-1], heads=3, maximum_likelihood=1, jeffreys=3.5 / 4, uniform=4 / 5, nearly_fair=23 / 43)
        self.assertIn(f"Beta(4, 1), with 95% from {0.05 ** 0.25:.4f} to 1", self.output())

    def test_own_tosses(self) -> None:
        self.check(self.rows("--tosses=hTT")[-1], heads=1, tails=2, maximum_likelihood=1 / 3, uniform=2 / 5)
        self.check_refusal("H and T", "--tosses", "HXT")
        self.check_refusal("needs a value", "--tosses")
        self.check_refusal("unexpected argument", "HHT")


class Dice(Example):
    def test_three_faces_and_five(self) -> None:
        three, _, five = self.rows("--faces", "5")
        repeat = 60 * (4 * 5 * 6) * (3 * 4) * 2 / (9 * 10 * 11 * 12 * 13 * 14)
        self.check(three, chance_of_repeat=repeat, replicate=1, labelled=1, unlabelled=1)
        self.check(five, chance_of_repeat=repeat * 3 / 8, replicate=3 / 8, labelled=2 / 15, unlabelled=4 / 3)
        self.assertIn("(0.5, 0.3, 0.2) is 7.56.", self.output())

    def test_bad_options(self) -> None:
        self.check_refusal("--faces needs a whole number from 3", "--faces", "2")
        for alpha in ("0", "nan", "inf", "1x"):
            self.check_refusal("--alpha needs a positive number", "--alpha", alpha)


class Unseen(Example):
    def test_trees(self) -> None:
        (summary,) = self.rows("--summary")  # 31 species were seen once, and 18 twice.
        self.check(summary, draws=448, seen=93, probability_of_new=31 / 448, chao1=93 + 31**2 / (2 * 18))
        self.assertLess(float(summary["plausible_lower"]), float(summary["chao1"]))
        self.assertGreater(float(summary["plausible_upper"]), float(summary["chao1"]))
        self.assertRegex(self.output(), r"(?s)Condit.*n = 448 .* k = 93 .*set: (avx512|avx2|sse2|neon|scalar)\)")

    def test_order_of_the_report(self) -> None:
        (summary,) = self.rows("--summary")
        ten_times = f"{float(summary['at_10x']):.0f}"
        self.assertRegex(self.output(), rf"(?s)coverage is 93\.1%.*10 times +4480 +{ten_times} \(.*99% takes.*Shannon"
                                        r".*plausibly.*95% band.*unlabelled: ")
        self.assertNotIn("trusted", self.output())
        self.assertNotIn("band", self.output("--summary"))

    def test_curve(self) -> None:
        counts = [5, 3, 2, 1, 1]
        text = "".join(f"{count}\n" for count in counts)
        rows = {int(row["draws"]): row for row in self.rows("--curve", "-", stdin=text)}
        self.assertEqual((min(rows), max(rows)), (1, 1200))
        for draws in (1, 5, 12):
            self.check(rows[draws], categories=fsum(1 - comb(12 - c, draws) / comb(12, draws) for c in counts))
        self.check(rows[12], coverage=10 / 12, categories_lower=5, categories_upper=5)
        (summary,) = self.rows("--summary", "--draws", "24", "-", stdin=text)
        self.check(summary, at_2x=float(rows[24]["categories"]), at_draws_upper=float(rows[24]["categories_upper"]),
                   coverage_at_draws=float(rows[24]["coverage"]), at_100x_lower=float(rows[1200]["categories_lower"]))
        self.assertEqual(self.rows("--curve", "--draws", "77", "-", stdin=text)[-1]["draws"], "77")
        self.assertRegex(self.output("--draws", "77"), r"as asked +77 ")
        self.check_refusal("--draws needs a whole number", "--draws", "0")
        self.check_refusal("--curve cannot go with", "--curve", "--summary")

    def test_presence_in_plots(self) -> None:
        counted = self.rows("--summary", "--units", "3", "-", stdin="species,count\noak,3\nelm,1\nash,2\n")
        self.check(counted[0], draws=3, seen=3, coverage=5 / 6)
        tables = {"--row all": "plot,oak,elm,ash\nA,12,7,0\nB,3,0,1\nC,9,0,4\n",
                  "--count all": "species,A,B,C\noak,12,3,9\nelm,7,0,0\nash,0,1,4\n",
                  "--tally tree": "plot,tree\nA,oak\nA,oak\nA,elm\nB,oak\nB,ash\nC,ash\nC,oak\n",
                  "": "plot,species,count\nA,oak,9\nA,elm,7\nB,oak,3\nB,ash,1\nC,oak,9\nC,ash,4\nC,elm,0\n"}
        for shape, text in tables.items():
            for units in ("3", "all"):
                self.assertEqual(self.rows("--summary", "--units", units, *shape.split(), "-", stdin=text), counted)
            self.check_refusal("has 3 samples, but --units is 20", "--units", "20", *shape.split(), "-", stdin=text)
        self.check_refusal("more than all 2 sampling units", "--units", "2", "-", stdin="oak,3\nelm,1\n")
        self.assertNotIn("replicate", self.output("--units", "3", "-", stdin="oak,3\nelm,1\n"))

    def test_each_sample(self) -> None:
        text = "species,empty,gut,=skin\nx,0,6,1\ny,0,2,1\nz,0,1,0\n"
        empty, gut, skin = self.rows("--each", "--count", "all", "-", stdin=text)
        self.assertEqual([(row["sample"], row["draws"], row["coverage"]) for row in (empty, skin)],
                         [("empty", "0", ""), ("'=skin", "2", "0")])
        self.assertEqual(gut, {"sample": "gut", **self.rows("--summary", "--count", "gut", "-", stdin=text)[0]})
        self.assertRegex(self.output("--each", "--count", "all", "-", stdin=text), r"gut +9 +3 +0\.8889")
        self.check_refusal("say where the samples are", "--each", "-", stdin="oak,3\nelm,1\n")

    def test_filtered_singletons(self) -> None:
        def histogram(least: int) -> str:
            return "times_seen,categories\n" + "".join(f"{j},{200 // j}\n" for j in range(least, 40))

        for least in (2, 10):
            self.assertIn("cannot be trusted", self.output("--summary", "-", stdin=histogram(least)))
            self.assertIn("cannot be trusted", launch(["--csv", "-"], histogram(least)).stderr)
            self.check(self.rows("--summary", "-", stdin=histogram(least))[0], seems_filtered=1)
        even = "times_seen,categories\n" + "".join(f"{j},{round(1000 * exp(j * log(12) - 12 - lgamma(j + 1)))}\n"
                                                   for j in range(1, 30))  # It has no singletons, and rightly so.
        for text in (histogram(1), even):
            self.check(self.rows("--summary", "-", stdin=text)[0], seems_filtered=0)

    def test_posterior_and_ratios(self) -> None:
        n, k, alpha = 448, 93, 0.5
        weights = {size: comb(size, k) * exp(log_labelled(n, k, size, alpha)) / size for size in range(k, 400)}
        for row in self.rows("--alpha", "0.5"):
            size = int(row["K"])
            labelled = log_labelled(n, k, size, alpha)
            self.check(row, log_labelled=labelled, log_unlabelled=labelled + log(comb(size, k)))
            self.check(row, log_replicate=log_labelled(2 * n, k, size, alpha) - labelled)
            self.check(row, posterior=weights[size] / fsum(weights.values()))

    def test_own_file(self) -> None:
        text = "Trees\r\n\r\ncount;name\r\n3;楡\r\n2;дуб\r\n1;ash\r\n"
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "my trees.csv")
            path.write_bytes(text.encode("utf-8-sig"))
            self.assertEqual(self.rows(str(path)), self.rows("-", stdin=text))
            self.check(self.rows(str(path))[2], K=5, log_replicate=log(3 / 8), log_unlabelled=log(4 / 3))
            self.check_refusal("folder", folder)
            self.check_refusal("cannot open", str(Path(folder, "absent.csv")))
        self.check_refusal("standard input: line 3", "-", stdin="label,count\na,1\nb,x\n")

    def test_files_in_the_manual(self) -> None:
        expected = ["19 2", "19 2", "3 2", "75 59", "75 59", "8 2", "9 2", "19 2", "22 2", "19 2", "19 2"]
        self.check_manual("unseen", expected, lambda rows: f"{rows[0]['draws']} {rows[0]['seen']}", "--summary")

    def test_histogram_of_billions(self) -> None:
        n, k = 8 * 10**9, 7 * 10**9
        rows = self.rows("--times", "1", "-", stdin=f"1 {6 * 10**9}\n2 {10**9}\n")
        self.assertLessEqual(len(rows), 1000)
        for row in rows[1], rows[-1]:
            self.check(row, within=1e-8, log_labelled=log_labelled(n, k, int(row["K"]), 1))

    def test_only_singletons(self) -> None:
        text = "a,1\nb,1\nc,1\n"
        self.assertEqual(self.rows("--summary", "-", stdin=text)[0]["plausible_upper"], "inf")
        self.check_refusal("--max-categories", "--csv", "-", stdin=text)
        self.assertRegex(self.output("-", stdin=text), r"(?s)plausibly 3 or more.*--max-categories.*unlabelled: ")
        rows = self.rows("--max-categories", "8", "-", stdin=text)
        self.assertAlmostEqual(fsum(float(row["posterior"]) for row in rows), 1)


class Compare(Example):
    def test_titanic(self) -> None:
        rows = self.rows("--mass", "0.9")
        self.assertEqual([row["arm"] for row in rows], ["1st", "2nd", "3rd", "Crew"])
        for row, (survived, aboard) in zip(rows, [(203, 325), (118, 285), (178, 706), (212, 885)]):
            a, b = survived + 1, aboard - survived + 1
            self.check(row, within=1e-6, rate=a / (a + b), expected_loss=204 / 327 - a / (a + b))
            self.check(row, within=1e-6, chance_best=survived == 203)
            self.assertAlmostEqual(beta_cdf(a, b, float(row["lower"])), 0.05)
            self.assertAlmostEqual(beta_cdf(a, b, float(row["upper"])), 0.95)
        self.assertRegex(self.output(), r"(?s)Dawson.*1st +203 +325 +0\.6239.*●")

    def test_one_trial_each(self) -> None:
        # The densities are 2x and 2(1 - x), so the greater of the two rates has the mean 7/10.
        won, lost = self.rows("-", stdin='=A1,1,1\n"b, ""c""",0,1\n')
        self.check(won, chance_best=5 / 6, expected_loss=7 / 10 - 2 / 3)
        self.check(lost, chance_best=1 / 6, expected_loss=7 / 10 - 1 / 3)
        self.assertEqual((won["arm"], lost["arm"]), ("'=A1", 'b, "c"'))

    def test_lift_over_a_control(self) -> None:
        # The rates are Beta(3, 1) and Beta(1, 1), so P(ratio > r) is 3 / (4 r) from r = 1 up.
        text = "arm,successes,trials\nnew,2,2\nold,0,0\n"
        new, old = self.rows("--control", "old", "--mass", "0.9", "-", stdin=text)
        self.check(new, lift=0.5, lift_lower=0.2 ** (1 / 3) - 1, lift_upper=14, chance_better=3 / 4)
        self.assertEqual(old["lift"], "")
        new, old = self.rows("--prior", "0.5,1", "--mass", "0.9", "-", stdin=text)
        self.check(new, rate=2.5 / 3.5)
        self.check(old, rate=1 / 3, chance_better=1 / 6, lift_lower=0.06**2 - 1)

    def test_lower_is_better(self) -> None:
        won, lost = self.rows("--lower-is-better", "-", stdin="a,1,1\nb,0,1\n")
        self.check(won, rate=2 / 3, chance_best=1 / 6, expected_loss=2 / 3 - 3 / 10)
        self.check(lost, chance_best=5 / 6, chance_better=5 / 6)
        self.assertLess(float(lost["lift"]), 0)

    def test_more_trials(self) -> None:
        # Only 2 of 2 against 0 of 2 reaches 19/20, and each of the nine futures is as likely.
        text = "arm,successes,trials\na,0,0\nb,0,0\n"
        self.check(self.rows("--more", "2", "--mass", "0.9", "-", stdin=text)[1], chance_settled=2 / 9)
        self.check_refusal("plausible numbers of successes", "--more", "1e9", "-", stdin=text)

    def test_split(self) -> None:
        text = "a,90,900\nb,30,160\n"
        log_factor = log_beta(990, 170) - log_beta(90, 10) - 900 * log(0.9) - 160 * log(0.1)
        row = self.rows("--split", "9,1", "-", stdin=text)[0]
        self.check(row, planned_share=0.9)
        self.assertAlmostEqual(log(float(row["split_p_value"])), -log_factor)
        self.assertRegex(self.output("--split", "9,1", "-", stdin=text), r"\nDo not trust.*\n$")
        self.assertRegex(self.output("--split", "85,15", "-", stdin=text), r"(?s)fits the plan.*\nb is the best arm")

    def test_verdict(self) -> None:
        def verdict(*arguments: str, stdin: str = "") -> str:
            return self.output(*arguments, stdin=stdin).splitlines()[-1]

        self.assertRegex(verdict(), r"^1st is the best arm, with a chance of over 99.99%.* above that of 2nd")
        self.assertRegex(verdict("--control", "Crew"), r"^1st is the best arm.* above that of Crew")
        self.assertRegex(verdict("--lower-is-better"), r"^No arm is clearly the best: Crew leads.* below that of 1st")
        self.assertEqual(verdict("--mass", "0.9", "-", stdin="arm,successes,trials\nold,0,0\nnew,2,2\n"),
                         "No arm is clearly the best: new leads, with a chance of 75%, and its rate is 50% above that "
                         "of old (90% interval: -41.52% to +1400%).")

    def test_files_in_the_manual(self) -> None:
        expected = ["A 30/40 B 5/60"] * 3 + ["A 1/1 B 0/1"] + ["A 30/40 B 5/60"] * 4
        self.check_manual("compare", expected, self.arms)

    @unittest.skipUnless(shutil.which("sh"), "there is no POSIX shell")
    def test_advice_can_be_pasted_into_a_shell(self) -> None:
        for won, tried in [("it's $HOME", "`echo a`; *"), ('5" \\ wide!', "-x"), ("two\nlines", "3"), ("all", "a=b")]:
            text = io.StringIO()
            csv.writer(text).writerows([["arm", won, tried], ["A", 30, 40], ["$(echo Bo's) total", 1, 2], ["B", 5, 60]])
            arguments: list[str] = []
            for _ in "columns", "total":
                advice = re.search(r"add:\n(.*)", launch([*arguments, "-"], text.getvalue()).stderr)
                assert advice
                words = subprocess.check_output(["sh", "-c", r"printf '%s\n'" + advice[1]], encoding="utf-8")
                arguments += words.splitlines()
            self.assertEqual(self.arms(self.rows(*arguments, "-", stdin=text.getvalue())), "A 30/40 B 5/60")

    @staticmethod
    def arms(rows: list[Row]) -> str:
        return " ".join(f"{row['arm']} {row['successes']}/{row['trials']}" for row in rows)

    def test_bad_input(self) -> None:
        self.check_refusal("--mass is given twice", "--mass", "0.9", "--mass=0.8")
        self.check_refusal("--transpose takes no value", "--transpose=yes")
        self.check_refusal("only one arm", "-", stdin="a,1,2\n")
        self.check_refusal("line 3", "-", stdin="arm,successes,trials\na,1,2\nb,3,2\n")
        self.check_refusal("between 0 and 1", "--mass", "95")
        self.check_refusal('"4th" is none of the arms: "1st", "2nd"', "--control", "4th", "--csv")
        self.check_refusal("--prior needs two shapes", "--prior", "1")
        self.check_refusal("--prior needs positive numbers", "--prior", "0,1")
        self.check_refusal("a share for each of the 4 arms", "--split", "50,50", "--csv")
        self.check_refusal("--more needs a whole number", "--more", "0")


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


class Bandit(Example):
    def test_regret_is_the_cost_of_the_worse_arm(self) -> None:
        arguments = ("--rates", "0.2,0.7", "--rounds", "1001")
        plays = re.search(r"1 +0\.2 +(\d+)", self.output(*arguments))
        assert plays
        self.assertLess(int(plays[1]), 100)
        self.check(self.rows(*arguments)[-1], round=1001, regret=int(plays[1]) / 2, regret_of_random_play=1001 / 4)
        self.assertEqual(self.rows(*arguments), self.rows("--rounds", "1001", "-", stdin="a,2,10\nb,7,10\n"))

    def test_discounting_follows_rates_that_drift(self) -> None:
        arguments = ("--rates", "0.2,0.5,0.8", "--drift", "1000", "--rounds", "30000")
        fading, remembering = self.rows(*arguments)[-1], self.rows(*arguments, "--discount", "1")[-1]
        self.assertLess(float(fading["regret"]), float(remembering["regret"]) / 2)
        # The arms are 0.6 apart in the first round of a period, and level in the second.
        self.check(self.rows("--rates", "0.2,0.8", "--drift", "2", "--rounds", "100")[-1], regret_of_random_play=15)
        self.check_refusal("--discount must be at most 1", "--discount", "1.5")

    def test_seed(self) -> None:
        self.assertEqual(self.rows(), self.rows("--seed", "1"))
        self.assertNotEqual(self.rows(), self.rows("--seed", "2"))

    def test_bad_input(self) -> None:
        self.check_refusal("numbers from 0 to 1", "--rates", "0.5,1.5")
        self.check_refusal("not both", "--rates", "0.5", "-")


class Shards(Example):
    def test_two_ranks_agree_with_one(self) -> None:
        # Open MPI otherwise refuses to start as root, or on one core.
        os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        os.environ.update(OMPI_MCA_rmaps_base_oversubscribe="1", OMPI_MCA_btl="^tcp")
        alone = self.output("--shards", "7")
        self.assertEqual(self.output("--shards", "7", before=[os.environ["MPIEXEC"], "-n", "2"]), alone)

        counts = [int(row["count"]) for row in self.rows("--shards", "7")]
        self.assertEqual(sum(counts), 70_000)
        self.assertAlmostEqual(counts[5] / 70_000, 0.25, delta=0.01)
        evidence = fsum(lgamma(1 + count) for count in counts) - lgamma(70_006) + lgamma(6)
        self.assertAlmostEqual(float(alone.split()[-1].rstrip(".")), evidence, delta=1e-8)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], sys.argv[1].title()])
