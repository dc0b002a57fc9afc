// Two sites were sampled with unequal effort: which is richer, and what would more effort find?

#include <conjugate/inference/unseen.hpp>
#include <conjugate/print.hpp>

#include <algorithm>
#include <iostream>

namespace cj = conjugate;

struct site {
    const char* name;
    cj::frequencies trees; ///< pairs of {trees of one species, species that have so many}
};

// Trees on Barro Colorado Island (Condit et al. 2002, Science 295:666-669): one hectare, and three others together.
const site one_plot{"Plot 1",
                    {{1, 31}, {2, 18}, {3, 9},  {4, 6},  {5, 6},  {6, 4},  {7, 1},  {8, 1},  {9, 1},  {10, 1}, {11, 2},
                     {12, 2}, {13, 2}, {14, 2}, {15, 1}, {17, 1}, {18, 1}, {21, 1}, {22, 1}, {24, 1}, {25, 1}}};
const site three_plots{"Plots 35, 40 and 45",
                       {{1, 39}, {2, 14}, {3, 21}, {4, 4},  {5, 6},  {6, 6},   {7, 5},   {8, 6},  {9, 3},
                        {10, 3}, {11, 7}, {13, 4}, {14, 1}, {15, 1}, {19, 1},  {20, 1},  {23, 1}, {34, 1},
                        {35, 1}, {48, 1}, {59, 1}, {65, 1}, {88, 1}, {153, 1}, {168, 1}, {312, 1}}};

/// Prints what one census says by itself, and returns its curve.
cj::discovery_curve describe(const site& place) {
    const cj::discovery_curve curve(place.trees);
    const std::int64_t trees = curve.draws();
    std::cout << place.name << ": " << place.trees.observed() << " species in " << trees << " trees.\n"
              << "  The chance that the next tree is of a known species: " << predict_coverage(curve, trees) << '\n'
              << "  Species in twice as many trees: " << predict_categories(curve, 2 * trees) << '\n'
              << "  Species in all: at least " << estimate_unseen(curve).plausible.lower << ", with no upper end.\n";
    return curve;
}

int main() {
    std::cout.precision(3);
    const cj::discovery_curve one = describe(one_plot);
    const cj::discovery_curve other = describe(three_plots);

    // The larger sample shows more species just by being larger. So compare the sites at equal coverage, where each
    // leaves the same share of its trees unknown. Take a coverage that both samples surely reach.
    const double coverage =
        std::min(predict_coverage(one, one.draws()).lower, predict_coverage(other, other.draws()).lower);
    std::cout << "\nSpecies at a coverage of " << coverage << ":\n"
              << "  " << one_plot.name << ": " << categories_at_coverage(one, coverage) << '\n'
              << "  " << three_plots.name << ": " << categories_at_coverage(other, coverage) << '\n';

    // This counts a species by how common it is, and so depends little on the rare ones.
    std::cout << "Diversity, as a number of equally common species:\n"
              << "  " << one_plot.name << ": " << hill_number(one, 1) << '\n'
              << "  " << three_plots.name << ": " << hill_number(other, 1) << '\n';
}
