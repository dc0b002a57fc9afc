"""The output of the example `bandit`."""

import re

from example import Example, main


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


if __name__ == "__main__":
    main()
