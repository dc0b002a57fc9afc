"""What the tests of the examples share. Each runs one as a user would, and checks its numbers against formulas.

Usage: EXAMPLE=PATH NAME_test.py NAME. An emulator goes before the path, as in EXAMPLE='qemu-aarch64|PATH'.
"""

import csv
import io
import os
import re
import shlex
import subprocess
import sys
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
        manual = Path(__file__).parents[2].joinpath("docs", "files.md").read_text(encoding="utf-8")
        shown = re.findall(rf"\| `([^|]*)` \| `{name} (.*)FILE` \|", manual)
        results = [self.rows(*shlex.split(options), *more, "-", stdin=text.replace("`<br>`", "\n"))
                   for text, options in shown]
        self.assertEqual([summary(rows) for rows in results], expected)

    def test_help_and_unknown_option(self) -> None:
        self.assertRegex(self.output("--help"), r"(?s)^Usage: .*--csv")
        self.check_refusal('unknown option "--nonsense"', "--nonsense")


def main() -> None:
    unittest.main(argv=[sys.argv[0], sys.argv[1].title()])
