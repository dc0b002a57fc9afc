// Six rolls showed three faces: does it matter how many faces the die has?

#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>

#include <iostream>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "dice",
    .about = "The chance of rolling the counts (3, 2, 1) again, as faces that never came up are added to the die.",
    .own_options = {{"--faces", "K", "the most faces to try (default 12)"},
                    {"--alpha", "A", "the prior's weight on each face (default 1)"}},
};

/// Learns the die from the counts, then asks how likely as many new rolls are to repeat them.
double chance_of_repeat(const cj::counts& rolls, double alpha) {
    const auto prior = cj::dirichlet_distribution<double>::symmetric(rolls.size(), alpha);
    return pdf(predictive(posterior(prior, rolls), rolls.total()), rolls);
}

void roll_dice(const example::options& options) {
    const auto most_faces = options.whole("--faces", 3, 1000).value_or(12);
    const double alpha = options.positive("--alpha").value_or(1);
    const cj::counts rolls{3, 2, 1};

    example::report by_faces({"faces", "chance_of_repeat", "replicate", "labelled", "unlabelled"});
    std::vector<int> with_empty_faces{3, 2, 1};
    for (std::int64_t faces = 3; faces <= most_faces; ++faces, with_empty_faces.push_back(0)) {
        const auto ratio = [&](cj::evidence kind) { return marginal_likelihood_ratio(rolls, faces, kind, alpha); };
        by_faces.add({faces, chance_of_repeat(cj::counts(with_empty_faces), alpha), ratio(cj::evidence::replicate),
                      ratio(cj::evidence::labelled), ratio(cj::evidence::unlabelled)});
    }
    if (options.has("--csv")) return by_faces.print_csv(std::cout);

    const auto belief = posterior(cj::dirichlet_distribution<double>::symmetric(3, alpha), rolls);
    std::cout << "Three faces came up 3, 2 and 1 times. If there are no others, the posterior density\n"
              << "at the probabilities (0.5, 0.3, 0.2) is " << rounded(pdf(belief, {0.5, 0.3, 0.2})) << ".\n\n"
              << "Each face that never came up takes some probability from those that did:\n\n";
    by_faces.print(std::cout, 20);
    std::cout
        << "\n\"replicate\" is the chance of a repeat over that in the first row, in constant time. The other two\n"
           "compare the chance of the rolls themselves: with the faces named beforehand, or with any three.\n";
}

int main(int argc, char** argv) { return example::run(argc, argv, program, roll_dice); }
