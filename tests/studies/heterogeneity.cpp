// How often the Bayes factor tells two forest plots apart under each prior, and how often it does so wrongly.
#include "support/inputs.hpp"

#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/heterogeneity.hpp>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <sstream>

namespace cj = conjugate;

namespace {

using plot_list = std::vector<cj::counts>;

plot_list read_plots() {
    std::ifstream file(CONJUGATE_CENSUS_DIR "/tree_counts_by_plot.txt");
    plot_list plots;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('#')) continue;
        std::istringstream cells(line);
        plots.emplace_back(std::vector(std::istream_iterator<std::int64_t>(cells), {}));
    }
    return plots;
}

/// The same trees, dealt at random into two plots of the same sizes.
plot_list shuffled(const plot_list& pair, inputs& random) {
    plot_list dealt(2, cj::counts(std::vector<int>(pair[0].size())));
    std::int64_t trees_left = pair[0].total() + pair[1].total();
    for (std::size_t species = 0; species < pair[0].size(); ++species) {
        for (std::int64_t tree = 0; tree < pair[0][species] + pair[1][species]; ++tree) {
            const bool goes_first = random.whole(--trees_left) < pair[0].total() - dealt[0].total();
            dealt[goes_first ? 0 : 1].observe(species);
        }
    }
    return dealt;
}

/// Pearson's statistic, up to a factor that shuffling does not change.
double chi_square(const plot_list& pair) {
    const double share = double(pair[0].total()) / double(pair[0].total() + pair[1].total());
    double sum = 0;
    for (std::size_t species = 0; species < pair[0].size(); ++species) {
        const auto both = double(pair[0][species] + pair[1][species]);
        if (both > 0) sum += std::pow(double(pair[0][species]) - share * both, 2) / both;
    }
    return sum;
}

/// By a permutation test at the level 1/200.
bool plainly_differ(const plot_list& pair, inputs& random) {
    const double observed = chi_square(pair);
    for (int round = 1; round < 200; ++round)
        if (chi_square(shuffled(pair, random)) >= observed) return false;
    return true;
}

} // namespace

int main() {
    const plot_list plots = read_plots();
    inputs random;
    std::vector<plot_list> different;
    std::vector<plot_list> alike;
    for (std::size_t i = 0; i < plots.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const plot_list pair{plots[i], plots[j]};
            if (plainly_differ(pair, random)) different.push_back(pair);
            alike.push_back(shuffled(pair, random));
        }
    }

    std::printf("| Prior | Of %zu pairs that differ | Of %zu shuffled pairs |\n|---|---|---|\n", different.size(),
                alike.size());
    const auto print_row = [&](const char* name, auto prior_for) {
        const auto percent_told_apart = [&](const std::vector<plot_list>& pairs) {
            const auto told_apart = std::ranges::count_if(pairs, [&](const plot_list& pair) {
                return log_heterogeneity_bayes_factor(prior_for(pair), pair) > 0;
            });
            return 100 * double(told_apart) / double(pairs.size());
        };
        std::printf("| %s | %.0f%% | %.0f%% |\n", name, percent_told_apart(different), percent_told_apart(alike));
    };
    const auto flat = cj::dirichlet_distribution<>::symmetric(plots.at(0).size(), 1);
    const auto of_all = fit_dirichlet_prior(plots).distribution.value();
    print_row(
        "`symmetric(225, 1)`", [&](const plot_list& /*pair*/) -> const auto& { return flat; });
    print_row("`fit_symmetric_prior` of the pair",
              [](const plot_list& pair) { return fit_symmetric_prior(pair).distribution.value(); });
    print_row(
        "`fit_dirichlet_prior` of all 50 plots", [&](const plot_list& /*pair*/) -> const auto& { return of_all; });
}
