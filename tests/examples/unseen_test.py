"""The output of the example `unseen`."""

import tempfile
from math import comb, exp, fsum, lgamma, log
from pathlib import Path

from example import Example, launch, log_labelled, main


class Unseen(Example):
    def test_trees(self) -> None:
        (summary,) = self.rows("--summary")  # 31 species were seen once, and 18 twice.
        self.check(summary, draws=448, seen=93, probability_of_new=31 / 448, chao1=93 + 31**2 / (2 * 18))
        self.assertLess(float(summary["plausible_lower"]), float(summary["chao1"]))
        self.assertEqual(summary["plausible_upper"], "inf")
        self.assertRegex(self.output(), r"(?s)Condit.*n = 448 .* k = 93 ")

    def test_order_of_the_report(self) -> None:
        (summary,) = self.rows("--summary")
        ten_times = f"{float(summary['at_10x']):.0f}"
        self.assertRegex(self.output(), rf"(?s)coverage is 93\.1%.*10 times +4480 +{ten_times} \(.*99% takes.*never be"
                                        r".*Shannon.*best guess.*no upper end.*95% band.*unlabelled")
        self.assertNotIn("trusted", self.output())
        self.assertNotIn("band", self.output("--summary"))

    def test_readable_numbers(self) -> None:
        shown = self.output("-", stdin="times_seen,categories\n1,7\n2,3\n1000000,100\n")
        self.assertIn("coverage is all but 1 in 14285716 ", shown)
        self.assertNotRegex(shown, r"\de-\d|99\.999")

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
        self.assertLess(self.rows("--summary", "--count", "gut", "-", stdin=text)[0].items(), gut.items())
        self.assertRegex(self.output("--each", "--count", "all", "-", stdin=text), r"gut +9 +3 +0\.8889")
        self.check_refusal("say where the samples are", "--each", "-", stdin="oak,3\nelm,1\n")

    def test_samples_at_one_coverage(self) -> None:
        text = "species,gut,soil\n" + "".join(f"s{i},{1 + i % 7},500\n" for i in range(40))
        rows = self.rows("--each", "--count", "all", "-", stdin=text)
        coverage = min(float(row["coverage_lower"]) for row in rows)
        for row in rows:
            self.check(row, common_coverage=coverage)
            lower, value, upper = (float(row["at_common" + end]) for end in ("_lower", "", "_upper"))
            self.assertTrue(30 < lower <= value < upper < 50)
        self.check(rows[1], within=1e-3, at_common=40 * coverage)  # Of even categories, that share are known.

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

    def test_denoised_counts(self) -> None:
        def flagged(counts: list[int]) -> str:
            return self.rows("--summary", "-", stdin="".join(f"{count}\n" for count in counts))[0]["seems_filtered"]

        denoised = [round(3 * 1.15**rank) for rank in range(40)]
        self.assertEqual(flagged(denoised), "1")
        self.assertEqual(flagged([1, 1, 1, 2, 2, *denoised]), "0")
        self.assertEqual(flagged([7, 9, 10, 10, 11, 12, 12, 13, 15, 17]), "0")  # a die with ten faces
        # No sample has enough rare categories to tell, but the table has. The last sample is empty.
        table = "id,a,b,c,d\n" + "".join(f"x{count},{count},{count + 1},{count + 2},0\n" for count in denoised[::3])
        self.assertEqual(flagged(denoised[::3]), "0")
        rows = self.rows("--each", "--count", "all", "-", stdin=table)
        self.assertEqual([row["seems_filtered"] for row in rows], ["1", "1", "1", ""])

    def test_population_size(self) -> None:
        text = "times_seen,categories\n1,420\n2,90\n"  # what 30% of 1000 pairs is expected to show
        size = ("--population-size", "2000", "-")
        (summary,) = self.rows("--summary", *size, stdin=text)
        self.check(summary, within=0.01, in_population=1000, at_100x=1000, seems_filtered=0)
        self.check(self.rows(*size, stdin=text)[-1], draws=2000, categories=float(summary["in_population"]), coverage=1)
        self.assertRegex(self.output(*size, stdin=text), r"2 times +1200 .*\n *the whole +2000 ")
        self.assertNotRegex(self.output(*size, stdin=text), "replicate|no upper end")
        self.check_refusal("at least the sample's 600 draws", "--population-size", "599", "-", stdin=text)
        self.check_refusal("cannot go with", "--units", "3", *size, stdin=text)

    def test_posterior_and_ratios(self) -> None:
        n, k, alpha = 448, 93, 0.5
        weights = {size: comb(size, k) * exp(log_labelled(n, k, size, alpha)) / size for size in range(k, 400)}
        for row in self.rows("--alpha", "0.5"):
            size = int(row["K"])
            labelled = log_labelled(n, k, size, alpha)
            self.check(row, log_labelled=labelled, log_unlabelled=labelled + log(comb(size, k)))
            self.check(row, log_replicate=log_labelled(2 * n, k, size, alpha) - labelled)
            self.check(row, posterior=weights[size] / fsum(weights.values()))

    def test_short_table_of_ratios(self) -> None:
        text = "a,3\nb,2\nc,1\n"
        self.assertRegex(self.output("-", stdin=text), r"\n *5 +1\.333 +0\.1333 +0\.375\n")  # 4/3, 2/15 and 3/8
        self.assertNotIn("posterior", self.output("-", stdin=text))
        self.assertEqual({row["posterior"] for row in self.rows("-", stdin=text)}, {""})
        self.assertRegex(self.output("--alpha", "1", "-", stdin=text), r"posterior over K has its median at \d")
        self.check_refusal("needs --alpha", "--max-categories", "500")

    def test_most_categories(self) -> None:
        for singletons in (10**18, 2**63 - 1 - 20):
            text = f"1 {singletons}\n2 10\n"
            sizes = [int(row["K"]) for row in self.rows("--times", "1", "-", stdin=text)]
            self.assertEqual((sizes[0], sizes), (singletons + 10, sorted(set(sizes))))
            self.assertIn("unlabelled", self.output("--times", "1", "-", stdin=text))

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
        self.check_refusal("--max-categories", "--csv", "--alpha", "1", "-", stdin=text)
        self.assertRegex(self.output("-", stdin=text), r"K, is \d+ \(3 or more")
        rows = self.rows("--alpha", "1", "--max-categories", "8", "-", stdin=text)
        self.assertAlmostEqual(fsum(float(row["posterior"]) for row in rows), 1)


if __name__ == "__main__":
    main()
