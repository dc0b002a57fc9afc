"""The output of the example `ratings`."""

import re
import unittest

from example import launch, main


class Ratings(unittest.TestCase):
    def test_ranking_and_new_item(self) -> None:
        result = launch([])
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = re.findall(r"(\w+) +(\d+) ratings, mean (.*), shrunken (.*) \[(.*), (.*)\]", result.stdout)
        items = {name: [float(x) for x in numbers] for name, *numbers in rows}
        self.assertEqual(list(items), ["toaster", "mixer", "blender", "grill", "kettle", "juicer"])

        alphas = [float(x) for x in re.findall(r"stars: (.*)", result.stdout)[0].split()]
        added = sum(stars * alpha for stars, alpha in enumerate(alphas, 1))
        for name, size, total in ("kettle", 2, 10), ("blender", 40, 150), ("juicer", 4, 19.5):
            ratings, mean, shrunken, lower, upper = items[name]
            self.assertEqual(ratings, size)
            self.assertAlmostEqual(mean, total / size, delta=0.006)
            self.assertAlmostEqual(shrunken, (total + added) / (size + sum(alphas)), delta=0.015)
            self.assertTrue(1 < lower < shrunken < upper <= 5)


if __name__ == "__main__":
    main()
