"""The output of the example `compare`."""

import csv
import io
import re
import shutil
import subprocess
import unittest
from math import log

from example import Example, Row, beta_cdf, launch, log_beta, main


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


if __name__ == "__main__":
    main()
