"""The output of the example `dice`."""

from example import Example, main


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


if __name__ == "__main__":
    main()
