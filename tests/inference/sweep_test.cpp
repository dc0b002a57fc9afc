// Extreme arguments may give no NaN, throw, hang or probability outside [0, 1].
// The test runs a slice; pass "[whole]" to the program for fifty times as many.
#include "support/checks.hpp"

#include <conjugate/inference/categories.hpp>
#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/heterogeneity.hpp>
#include <conjugate/print.hpp>

#include <numeric>

namespace {

bool probability(double p) { return p >= 0 && p <= 1; }

/// From 0 to ten, to a million, or to 1e18.
std::int64_t some_count(inputs& random) {
    return static_cast<std::int64_t>(random.log_uniform(0.2, std::array{10.0, 1e6, 1e18}[random.index(3)]));
}

void sweep_comparisons(inputs& random, bool with_interval) {
    const auto shape = [&] { return random.log_uniform(random.whole(3) == 0 ? 1e-300 : 1e-3, 1e20); };
    const std::vector<cj::beta_distribution<>> arms{{shape(), shape()}, {shape(), shape()}, {shape(), shape()}};
    const double margin = random.log_uniform(random.whole(1) == 0 ? 1e-300 : 1e-6, 1);
    CAPTURE(arms, margin);
    const double above = probability_greater(arms[0], arms[1], margin);
    const double below = probability_greater(arms[1], arms[0], -margin);
    REQUIRE((probability(above) && probability(below) && std::abs(above + below - 1) < 1e-6));
    for (const double chance : probability_best(arms)) REQUIRE(probability(chance));
    for (const double loss : expected_loss(arms)) REQUIRE((loss >= 0 && loss < 1 + 1e-11));
    if (!with_interval) return;
    const auto [lower, upper] = difference_interval(arms[0], arms[1], random.uniform());
    REQUIRE((-1 <= lower && lower <= upper && upper <= 1));
}

void sweep_fits(inputs& random) {
    std::vector<std::int64_t> cells(3 * (1 + random.index(5)));
    for (std::int64_t& cell : cells) cell = some_count(random);
    cells[0] += 1;
    const std::vector<double> weights = random.shapes(cells.size(), random.whole(1) == 0 ? 1e-150 : 0.01, 1);
    CAPTURE(cells, weights);
    for (const auto& fit : {fit_dirichlet_prior(cj::table_view(cells, 3)), fit_dirichlet(cj::table_view(weights, 3))}) {
        REQUIRE(!std::isnan(fit.log_likelihood));
        REQUIRE(std::abs(std::accumulate(fit.mean.begin(), fit.mean.end(), 0.0) - 1) < 1e-14);
        REQUIRE(fit.status != cj::fit_status::iteration_limit);
    }
    REQUIRE(probability(cj::fit_beta(weights).mean));
    const std::vector<cj::counts> groups{{cells[0], cells[1]}, {cells[2], cells.back()}};
    const cj::dirichlet_distribution prior(random.shapes(2, 1e-300, 1e300));
    REQUIRE(std::isfinite(log_heterogeneity_bayes_factor(prior, groups)));
}

void sweep_categories(inputs& random) {
    std::vector<std::int64_t> cells(random.index(9));
    for (std::int64_t& cell : cells) cell = some_count(random);
    cj::category_prior prior{.power = 1 + random.log_uniform(0.01, 100)};
    prior.alpha = random.log_uniform(random.whole(1) == 0 ? 1e-100 : 0.01, 1e6);
    if (random.whole(1) == 0) prior.max_categories = 9 + some_count(random);
    CAPTURE(cells, prior.alpha.value_or(0), prior.power, prior.max_categories.value_or(0));
    const auto d = posterior_categories(cj::counts(cells), prior);
    const auto [lower, upper] = equal_tailed_interval(d, random.uniform());
    REQUIRE(((d.min)() <= lower && lower <= upper && upper <= (d.max)()));
    REQUIRE((probability(pdf(d, lower)) && probability(cdf(d, lower)) && probability(survival(d, upper))));
    REQUIRE((probability(probability_of_new(d)) && mean(d) >= (d.min)()));
}

void sweep(int sets) {
    inputs random;
    for (int set = 0; set < sets; ++set) {
        CAPTURE(set);
        sweep_comparisons(random, set % 10 == 0);
        sweep_fits(random);
        sweep_categories(random);
    }
}

} // namespace

TEST_CASE("A slice of the sweep") { sweep(100); }

TEST_CASE("The whole sweep", "[.][whole]") { sweep(5000); }
