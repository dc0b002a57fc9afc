"""The output of the example `shards`."""

import os
from math import fsum, lgamma

from example import Example, main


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
    main()
