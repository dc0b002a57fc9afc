"""The output of the example `coin`."""

from example import Example, main


class Coin(Example):
    def test_three_heads(self) -> None:
        self.check(self.rows()[-1], heads=3, maximum_likelihood=1, jeffreys=3.5 / 4, uniform=4 / 5, nearly_fair=23 / 43)
        self.assertIn(f"Beta(4, 1), with 95% from {0.05 ** 0.25:.4f} to 1", self.output())

    def test_own_tosses(self) -> None:
        self.check(self.rows("--tosses=hTT")[-1], heads=1, tails=2, maximum_likelihood=1 / 3, uniform=2 / 5)
        self.check_refusal("H and T", "--tosses", "HXT")
        self.check_refusal("needs a value", "--tosses")
        self.check_refusal("unexpected argument", "HHT")


if __name__ == "__main__":
    main()
