// Count on many machines with MPI, and get exactly the answer of one.

#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

#include <mpi.h>

#include <iostream>
#include <random>

namespace cj = conjugate;

const example::command program{
    .name = "shards",
    .about = "Shares out shards of simulated rolls of a loaded die, and sums their counts.\n"
             "Start it with mpirun -n RANKS; the output is the same for any RANKS.",
    .own_options = {{"--shards", "N", "how many shards of 10000 rolls there are (default 64)"}},
};

constexpr int faces = 6;

/// Stands in for reading a file: the same shard gives the same rolls on any rank.
cj::counts count_shard(std::int64_t shard) {
    const cj::categorical_distribution<double> die({0.15, 0.15, 0.15, 0.15, 0.15, 0.25});
    std::mt19937_64 rng(static_cast<std::uint64_t>(shard));
    auto rolls = cj::counts::zeros(faces);
    for (int roll = 0; roll < 10'000; ++roll) rolls.observe(sample(die, rng));
    return rolls;
}

void count_everywhere(const example::options& options) {
    const auto shards = options.whole("--shards", 1).value_or(64);
    int rank = 0, ranks = 1;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);

    auto local = cj::counts::zeros(faces);
    for (std::int64_t shard = rank; shard < shards; shard += ranks) local += count_shard(shard);

    // Sum the counts, never the evidences: adding those would treat each shard as a different die.
    std::vector<std::int64_t> sums(faces);
    MPI_Allreduce(local.data(), sums.data(), faces, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    if (rank != 0) return;

    const cj::counts rolls(sums);
    const auto prior = cj::dirichlet_distribution<double>::symmetric(faces, 1);
    const auto probabilities = mean(posterior(prior, rolls));

    example::report by_face({"face", "count", "probability"});
    for (std::size_t i = 0; i < faces; ++i) by_face.add({std::to_string(i + 1), sums[i], probabilities[i]});
    if (options.has("--csv")) return by_face.print_csv(std::cout);

    by_face.print(std::cout);
    std::cout.precision(17);
    std::cout << "\nThe log evidence of all " << rolls.total() << " rolls is " << log_sequence_evidence(prior, rolls)
              << ".\n";
}

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    const int status = example::run(argc, argv, program, count_everywhere);
    MPI_Finalize();
    return status;
}
