"""The output of the example `compare`."""

import csv
import io
import re
import shutil
import subprocess
import unittest
from math import comb, log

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
        # Guarded, the rates are Beta(2, 1) and 1, so the lift's lower end is the root of 0.05, less 1.
        text = "arm,successes,trials\nnew,2,2\nold,1,1\n"
        new, old = self.rows("--control", "old", "--mass", "0.9", "-", stdin=text)
        self.check(new, lift=0, lift_lower=0.05**0.5 - 1, lift_upper=19, chance_better=3 / 5)
        self.assertEqual(old["lift"], "")
        new, old = self.rows("--prior", "0.5,1", "-", stdin=text)
        self.check(new, rate=2.5 / 3.5)
        self.check(old, rate=1.5 / 2.5, chance_better=1.5 / 4, lift=0)

    def test_an_arm_named_control(self) -> None:
        text = "treatment,150,1000\nControl,100,1000\n"
        self.assertEqual([row["lift"][:3] for row in self.rows("-", stdin=text)], ["0.5", ""])
        self.assertEqual(self.rows("--control", "treatment", "-", stdin=text)[0]["lift"], "")

    def test_arms_that_beat_the_control(self) -> None:
        text = "old,1000,10000\nB,1300,10000\nC,1305,10000\nD,1110,10000\nE,1010,10000\n"
        self.assertEqual([(row["beats_control"], row["verdict"]) for row in self.rows("-", stdin=text)],
                         [("", ""), ("yes", ""), ("yes", ""), ("at_one_look", ""), ("", "")])
        self.assertRegex(self.output("-", stdin=text),
                         r"\nB and C both beat the control, however.*\nD beats the control only if.*\n.*that of B.\n$")

    def test_arms_that_come_and_go(self) -> None:
        week = "day,arm,successes,trials\n" + "".join(f"{d},old,400,4000\n{d},new,460,4000\n" for d in range(7))
        strays = week + "7,old,2,2\n7,new,920,8000\n"
        old, new = self.rows("--by", "day", "-", stdin=strays)
        self.check(new, within=0.002, lift=0.15)
        self.assertAlmostEqual(float(new["rate"]) / float(old["rate"]) - 1, float(new["lift"]), delta=0.001)
        self.assertRegex(self.output("--by", "day", "-", stdin=strays),
                         r"(?s)64002 of the 64002 trials.*\nnew is the best arm, however.* 14.85% above")
        late = week + "7,old,40,300\n7,new,30,300\n7,third,4,300\n8,new,9,90\n"
        old, new, third = self.rows("--by", "day", "-", stdin=late)
        self.check(new, lift=(7 * 460 + 30) / (7 * 400 + 40) - 1)
        self.check(third, lift=-0.9)
        self.assertIn("56900 of the 56990 trials", self.output("--by", "day", "-", stdin=late))
        apart = week + "7,third,4,300\n7,new,30,300\n"
        self.check_refusal('cannot compare "third" with the control, "old"', "--by", "day", "-", stdin=apart)
        in_turn = week.replace("0,new", "0,third").replace(",new,460", ",new,400").replace("third,460", "third,600")
        self.assertRegex(self.output("--by", "day", "-", stdin=in_turn),
                         r"\nthird beats the control.*\n.*third and new never ran side by side.\n$")

    def test_markets_of_unlike_size(self) -> None:
        text = "market,arm,sales\n" + "".join(f"{level},{arm},{level + gain + i % 5}\n" for level in (50, 7000)
                                              for arm, gain in (("A", 0), ("B", 30)) for i in range(15))
        first, second = self.rows("--value", "sales", "--by", "market", "-", stdin=text)
        self.check(second, difference=30, mean=float(first["mean"]) + 30)
        self.assertGreater(float(second["difference_lower"]), 20)
        self.assertEqual(second["verdict"], "best")

    def test_a_spare_column_that_is_no_segment(self) -> None:
        arms = [i * i % 7 % 2 for i in range(1500)]
        log = "second,arm,converted\n" + "".join(f"{i // 3},{'AB'[arm]},{int(i % (9 - 4 * arm) == 0)}\n"
                                                 for i, arm in enumerate(arms))
        self.assertEqual(self.verdicts("--outcome", "converted", "--label", "arm", stdin=log), ["", "best"])
        log = "second,arm,converted\n" + "".join(f"{i},{'AB'[i % 2]},{i % 2}\n" for i in range(50))
        self.check_refusal("only 0 of the 50", "--outcome", "converted", "--by", "second", "-", stdin=log)
        for form in "{:.2f}", "{:.0%}":  # So coarse that both arms have most of its values.
            days = [(d, arm, 200 + 100 * (d % 4) + gain) for d in range(8) for arm, gain in (("A", 0), ("B", 100))]
            text = "day,arm,conversions,users,rate\n" + "".join(
                f"{day},{arm},{won},10000,{form.format(won / 10000)}\n" for day, arm, won in days)
            self.assertEqual(self.verdicts(stdin=text), ["", "best"])

    def test_lower_is_better(self) -> None:
        won, lost = self.rows("--lower-is-better", "-", stdin="a,1,1\nb,0,1\n")
        self.check(won, rate=2 / 3, chance_best=1 / 6, expected_loss=2 / 3 - 3 / 10)
        self.check(lost, chance_best=5 / 6, chance_better=5 / 6)
        self.check(lost, lift=-1)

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

    def test_split_with_an_absent_or_unplanned_arm(self) -> None:
        text = "a,50,1000\nb,150,1010\n"
        self.assertRegex(self.output("--split", "499,499,2", "-", stdin=text), r"(?s)arm is absent.*\nDo not trust")
        self.assertEqual(self.verdicts("--split", "45,45,10", stdin=text), ["", ""])
        self.assertEqual(self.verdicts("--split", "50,50,0", stdin=text), ["", "best"])
        rows = self.rows("--split", "50,50,0", "-", stdin=text + "c,0,900\n")
        self.assertEqual([(row["split_p_value"], row["verdict"]) for row in rows], [("0", "")] * 3)
        self.check_refusal("sum above 0", "--split", "0,0", "-", stdin=text)

    def sentence(self, *arguments: str, stdin: str) -> str:
        return self.output(*arguments, "-", stdin=stdin).splitlines()[-1]

    def verdicts(self, *arguments: str, stdin: str) -> list[str]:
        return [row["verdict"] for row in self.rows(*arguments, "-", stdin=stdin)]

    def test_three_verdicts(self) -> None:
        for wins, verdict, words in [(200, "best", r"^new is the best arm, however often.* 66.67% above that of old"),
                                     (160, "best_at_one_look", r"^new is the best arm only if this is the one look"),
                                     (150, "", r"^No arm is clearly the best yet: new leads.* 25% above")]:
            text = f"old,120,1000\nnew,{wins},1000\n"
            self.assertRegex(self.sentence(stdin=text), words)
            self.assertEqual(self.verdicts(stdin=text), ["", verdict])
            self.assertEqual(self.verdicts("--prior", "500,1", stdin=text), ["", verdict])
            self.assertEqual(self.verdicts("--lower-is-better", stdin=text), [verdict, ""])
        # The textbook's size for 12% against 15% is 2036, and 2102 with the correction for continuity.
        self.assertRegex(self.sentence(stdin=text), r"about 2[12]00 more trials, to make about 2100 on each arm")
        self.assertEqual(self.verdicts("--mass", "0.9", stdin=text), ["", "best_at_one_look"])
        self.assertRegex(self.output(), r"\n1st is the best arm.* above that of 2nd.\n$")
        self.assertRegex(self.output("--control", "Crew"), r"\n1st is the best arm.* above that of Crew.\n$")

    def test_an_arm_with_little_data(self) -> None:
        for thin, lift in ("0,10", "-1"), ("0,0", ""):
            text = f"arm,successes,trials\nold,100,100000\nnew,{thin}\n"
            rows = self.rows("-", stdin=text)
            self.assertEqual([(row["lift"], row["verdict"]) for row in rows], [("", ""), (lift, "")])
            self.assertRegex(self.output("-", stdin=text), r"(?s)As new has so few.*\nNo arm is clearly[^%]*$")
        self.assertRegex(self.sentence(stdin="old,0,1000\nnew,50,1000\n"), r"^new is the best.*no lift to quote")

    def test_readable_numbers(self) -> None:
        self.assertEqual(self.rows("-", stdin="a,10,100\nb,10,100\n")[1]["lift"], "0")
        self.assertIn("the same rate so far.", self.sentence(stdin="a,10,100\nb,20,200\n"))
        text = "a,30,1000000\nb,900,1000000\n"
        self.assertNotRegex(self.output("-", stdin=text), r"\de[-+]\d|99\.999|100%")
        self.assertTrue(0 < float(self.rows("-", stdin=text)[0]["chance_best"]) < 1e-200)

    def test_adding_up_days(self) -> None:
        def days(*counts: str) -> str:
            rows = zip(("Mon,old", "Mon,new", "Tue,old", "Tue,new"), counts)
            return "day,arm,successes,trials\n" + "".join(f"{row},{count}\n" for row, count in rows)

        reversal = days("3600,90000", "500,10000", "500,50000", "700,50000")
        self.assertRegex(self.sentence(stdin=reversal), r"^There is no verdict: old leads.* --by day")
        self.assertIn("--by day", launch(["--csv", "-"], reversal).stderr)
        self.assertEqual(self.verdicts(stdin=reversal), ["", ""])
        self.assertEqual(self.verdicts("--lower-is-better", stdin=reversal), ["", ""])
        self.assertEqual(self.verdicts("--ignore", "day", stdin=reversal), ["best", ""])
        old, new = self.rows("--by", "day", "-", stdin=reversal)
        self.assertEqual((old["verdict"], new["verdict"], new["trials"]), ("", "best", "60000"))
        self.check(new, within=1e-4, rate=(9000 * 0.05 + 25000 * 0.014) / 34000)

        # The leader is just ahead on each day, and owes the rest of its lead to the split.
        flattery = days("3610,90000", "400,10000", "501,50000", "500,50000")
        self.assertIn("--by day", self.sentence(stdin=flattery))
        steady = days("400,10000", "500,10000", "100,10000", "150,10000")
        self.assertRegex(self.output("-", stdin=steady), r"(?s)The 4 rows were added up.*\nnew is the best arm, how")
        self.check_refusal("can compare only 0 of the 18", "--by", "day", "-", stdin=days("1,9", "0,0", "0,0", "1,9"))

    def test_days_before_the_experiment(self) -> None:
        text = "day,arm,successes,trials\n1,old,800,10000\n2,old,800,10000\n3,old,500,5000\n3,new,505,5000\n"
        self.assertRegex(self.sentence(stdin=text), r"^There is no verdict: new leads")
        self.check_refusal("leave those out with --where", "--by", "day", "-", stdin=text)
        self.assertEqual(self.verdicts(stdin=text.replace("505", "650")), ["", "best"])

    def test_rows_that_pass_their_trials(self) -> None:
        # Tuesday has more failures than trials, as when cancellations are booked late.
        text = "day,arm,failures,trials\nMon,A,10,100\nMon,B,50,100\nTue,A,12,10\nTue,B,5,10\n"
        self.assertEqual(self.arms(self.rows("-", stdin=text)), "A 88/110 B 55/110")
        self.assertEqual(self.verdicts(stdin=text), ["best", ""])
        for each in text, text.replace("failures", "successes"):
            self.check_refusal('cannot compare within "Tue"', "--by", "day", "-", stdin=each)

    def test_total_among_the_days(self) -> None:
        text = "day,arm,successes,trials\n1,A,10,100\n1,B,20,100\n2,A,30,100\n2,B,35,100\n"
        with_totals = text + "Total,A,40,200\nTotal,B,55,200\n"
        self.assertEqual(self.rows("--by", "day", "-", stdin=with_totals), self.rows("--by", "day", "-", stdin=text))
        self.assertIn('skipped "Total"', launch(["--by", "day", "-"], with_totals).stderr)

    def test_scores_of_0_and_1(self) -> None:
        # The intervals are Clopper and Pearson's, the chances those of the uniform prior, and the verdict Fisher's.
        text = "arm,lost,won\nold,17,3\nnew,9,11\n"
        scores = ["--scores", "lost=0,won=1"]
        old, new = self.rows(*scores, "-", stdin=text)
        self.check(new, observations=20, mean=0.55, difference=0.4, lift=8 / 3)
        self.assertAlmostEqual(beta_cdf(11, 10, float(new["lower"])), 0.025)
        self.assertAlmostEqual(beta_cdf(12, 9, float(new["upper"])), 0.975)
        as_rates = self.rows("-", stdin="old,3,20\nnew,11,20\n")[1]
        for name in "chance_best", "expected_loss", "chance_better":
            self.assertAlmostEqual(float(new[name]), float(as_rates[name]))
        p = sum(comb(20, k) * comb(20, 14 - k) for k in range(11, 15)) / comb(40, 14)
        for doubt, verdict in (2.02 * p, "best_at_one_look"), (1.98 * p, ""):
            options = [*scores, "--mass", str(1 - doubt)]
            old, new = self.rows(*options, "-", stdin=text)
            self.assertEqual((old["verdict"], new["verdict"]), ("", verdict))
            self.assertEqual([float(new[x]) > 0 for x in ("difference_lower", "lift_lower")], [bool(verdict)] * 2)
            self.assertEqual(self.verdicts(*options, "--lower-is-better", stdin=text), [verdict, ""])

    def test_scores_below_0(self) -> None:
        text = "arm,promoters,passives,detractors\nold,40,30,30\nnew,70,20,10\n"
        scores = "promoters=100,passives=0,detractors=-100"
        self.check_refusal("--scores COLUMN=SCORE", "-", stdin=text)
        old, new = self.rows("--scores", scores, "--control", "new", "-", stdin=text)
        self.check(old, mean=10, difference=-50)
        self.assertEqual((old["lift"], new["difference"]), ("", ""))
        self.assertRegex(self.sentence("--scores", scores, stdin=text), r"^new is the best.* is 50 above that of old")
        self.assertRegex(self.sentence("--scores", scores, "--split", "9,1", stdin=text), "^Do not trust")

    def test_a_small_arm_may_yet_see_a_large_amount(self) -> None:
        # One in 1000 of the large arm spent 5000. The small arm would most likely have seen none of those.
        text = "arm,spent,count\nlarge,0,9000\nlarge,10,990\nlarge,5000,10\nsmall,0,90\nsmall,10,10\n"
        self.assertEqual(self.verdicts("--value", "spent", "--trials", "count", stdin=text), ["", ""])
        text = text.replace("small,0,90", "small,0,18000").replace("small,10,10", "small,10,2000")
        self.assertEqual(self.verdicts("--value", "spent", "--trials", "count", stdin=text), ["best", ""])

    def test_adding_up_days_of_scores(self) -> None:
        text = ("day,arm,bad,fair,good\nMon,old,90,180,630\nMon,new,2,13,85\nTue,old,70,20,10\nTue,new,450,270,180\n"
                "Wed,old,0,0,0\nWed,new,5,0,0\n")
        scores = ["--scores", "bad=1,fair=2,good=3"]
        self.assertRegex(self.sentence(*scores, stdin=text), r"^There is no verdict: old leads.* --by day")
        self.assertEqual(self.verdicts(*scores, "--lower-is-better", stdin=text), ["", ""])
        self.assertEqual(self.verdicts(*scores, "--ignore", "day", stdin=text), ["best", ""])
        old, new = self.rows(*scores, "--by", "day", "-", stdin=text)
        self.check(old, mean=(2.6 + 1.4) / 2)
        self.check(new, mean=(2.83 + 1.7) / 2, observations=1005)
        self.assertEqual((old["verdict"], new["verdict"]), ("", "best"))
        flattery = ("day,arm,bad,fair,good\nMon,old,90,179,631\nMon,new,10,20,70\n"
                    "Tue,old,50,30,20\nTue,new,450,270,180\n")
        self.assertIn("--by day", self.sentence(*scores, stdin=flattery))

    def test_revenue_beside_its_outcome(self) -> None:
        def user(i: int) -> str:
            won = i % (20 if i % 2 else 8) < 2
            return f"{'old' if i % 2 else 'new'},{int(won)},{won * (10 + i % 7)}\n"

        text = "arm,converted,revenue\n" + "".join(map(user, range(2000)))
        self.check_refusal("--value COLUMN", "-", stdin=text)
        self.assertRegex(self.output("--value", "revenue", "-", stdin=text),
                         r'(?s)"converted" repeats each row.s result.*\nnew is the best arm, however')

    def test_what_scores_cannot_do(self) -> None:
        text = "arm,stars\nA,5\nA,5\nB,5\nB,5\n"
        self.check_refusal("every score is 5", "--value", "stars", "-", stdin=text)
        self.check_refusal("--more is for rates", "--value", "stars", "--more", "9", "-", stdin=text)
        self.check_refusal("--prior is for rates", "--value", "stars", "--prior", "1,1", "-", stdin=text)
        self.check_refusal("need a FILE", "--value", "stars")

    def test_a_log_with_ids_and_amounts(self) -> None:
        def user(i: int) -> str:
            won = i % (20 if i % 2 else 14) < 2
            return f"u{i},{'old' if i % 2 else 'new'},{int(won)},{won * (1 + i % 97)}\n"

        text = "user,arm,won,spent\n" + "".join(map(user, range(12_000)))
        self.assertRegex(self.output("--outcome", "won", "-", stdin=text),
                         r'(?s)too many values of "user".*\nnew is the best arm, however')

    def test_files_in_the_manual(self) -> None:
        expected = ["A 30/40 B 5/60"] * 3 + ["A 1/1 B 0/1"] + ["A 30/40 B 5/60"] * 4
        expected += ["A 6.25 B 4", "A 4 B 5", "A 2.5 B 2.75", "A 2 B 3"]
        self.check_manual("compare", expected, self.arms)

    @unittest.skipUnless(shutil.which("sh"), "there is no POSIX shell")
    def test_advice_can_be_pasted_into_a_shell(self) -> None:
        for label in "it's $HOME", "`echo a`; *", '5" \\ wide!', "-x", "two\nlines", "all", "a=b":
            text = io.StringIO()
            csv.writer(text).writerows([[label, "wins", "n"], ["A", 30, 40],
                                        ["$(echo Bo's) total", 1, 2], ["B", 5, 60]])
            advice = re.search(r"add:\n(.*)", launch(["-"], text.getvalue()).stderr)
            assert advice
            words = subprocess.check_output(["sh", "-c", r"printf '%s\n'" + advice[1]], encoding="utf-8")
            self.assertEqual(self.arms(self.rows(*words.splitlines(), "-", stdin=text.getvalue())), "A 30/40 B 5/60")

    @staticmethod
    def arms(rows: list[Row]) -> str:
        return " ".join(f"{row['arm']} {row.get('mean') or row['successes'] + '/' + row['trials']}" for row in rows)

    def test_bad_input(self) -> None:
        self.check_refusal("--mass is given twice", "--mass", "0.9", "--mass=0.8")
        self.check_refusal("--transpose takes no value", "--transpose=yes")
        self.check_refusal("only one arm", "-", stdin="a,1,2\n")
        self.check_refusal("line 3", "-", stdin="arm,successes,trials\na,1,2\nb,3,2\n")
        self.check_refusal("between 0 and 1", "--mass", "95")
        self.check_refusal('"4th" is none of the arms: "1st", "2nd"', "--control", "4th", "--csv")
        self.check_refusal("--prior needs two shapes", "--prior", "1")
        self.check_refusal("there is no column", "--by", "day")
        self.check_refusal("--prior needs positive numbers", "--prior", "0,1")
        self.check_refusal("a share for each of the 4 arms", "--split", "50,50", "--csv")
        self.check_refusal("--more needs a whole number", "--more", "0")


if __name__ == "__main__":
    main()
