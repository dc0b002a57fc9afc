#include "support/checks.hpp"

#include <conjugate/inference/unseen.hpp>

#include <numeric>

namespace {

const cj::counts census = cj::counts::from_frequencies({9, 4, 3, 0, 2, 0, 0, 1});

/// The posterior's unnormalised weight, as products of factors.
double weight(const cj::counts& data, double categories, double alpha, double power) {
    double product = std::pow(categories, -power);
    double draws = 0;
    double seen = 0;
    for (const std::int64_t c : data)
        for (std::int64_t i = 0; i < c; ++i)
            product *= (i == 0 ? categories - seen++ : 1) * (alpha + double(i)) / (categories * alpha + draws++);
    return product;
}

} // namespace

TEST_CASE("The posterior over K matches direct sums") {
    const double alpha = GENERATE(0.2, 5.0);
    const cj::counts data =
        GENERATE(cj::counts(census), cj::counts{1, 1, 1, 1}, cj::counts{40, 41, 0, 39}, cj::counts{7});
    const int most = 400;
    const auto d = posterior_categories(data, {.alpha = alpha, .power = 0.5, .max_categories = most});
    const auto k = static_cast<int>(data.observed());
    CAPTURE(alpha, k);

    std::vector<double> weights(most + 1);
    double total = 0;
    double total_categories = 0;
    double total_new = 0;
    for (int K = k; K <= most; ++K) {
        const double w = weight(data, K, alpha, 0.5);
        total += weights[std::size_t(K)] = w;
        total_categories += w * K;
        total_new += w * (K - k) * alpha / (K * alpha + double(data.total()));
    }
    const double tolerance = 1e-12;
    CHECK_CLOSE(mean(d), total_categories / total, tolerance);
    CHECK_CLOSE(probability_of_new(d), total_new / total, tolerance);
    CHECK(mode(d) == double(std::max_element(weights.begin(), weights.end()) - weights.begin()));
    for (int K = k; K < most; K += 1 + K / 8) {
        const auto split = weights.begin() + K + 1;
        CHECK_CLOSE(pdf(d, K), weights[std::size_t(K)] / total, tolerance);
        CHECK_CLOSE(cdf(d, K), std::accumulate(weights.begin(), split, 0.0) / total, tolerance);
        CHECK_CLOSE(survival(d, K), std::accumulate(split, weights.end(), 0.0) / total, tolerance);
        if (pdf(d, K) > 1e-10) CHECK(quantile(d, cdf(d, K)) == K);
    }
    CHECK((pdf(d, k - 1) == 0 && pdf(d, most + 1) == 0 && pdf(d, k + 0.5) == 0 && cdf(d, most) == 1 &&
           quantile(d, 1) == most));

    const auto densest = highest_density_interval(d, 0.9);
    const auto central = equal_tailed_interval(d, 0.9);
    CHECK(cdf(d, densest.upper) - cdf(d, densest.lower - 1) >= 0.9);
    CHECK(densest.upper - densest.lower <= central.upper - central.lower);
    CHECK(std::max(pdf(d, densest.lower - 1), pdf(d, densest.upper + 1)) <=
          std::min(pdf(d, densest.lower), pdf(d, densest.upper)));
}

TEST_CASE("At alpha 1 and power 0, E[K] = k (n - 1) / (n - k - 2), however heavy the tail") {
    for (const auto& frequencies :
         std::vector<std::vector<int>>{{0, 0, 0, 1}, {50, 3}, {100000, 3}, {40, 30, 20}, {400000, 300000, 200000}}) {
        const auto data = cj::counts::from_frequencies(frequencies);
        const auto n = double(data.total());
        const auto k = double(data.observed());
        CHECK_CLOSE(mean(posterior_categories(data, {.alpha = 1, .power = 0})), k * (n - 1) / (n - k - 2),
                    1e-12 + 4e-15 * k);
    }
    CHECK(mean(posterior_categories(cj::counts{2, 2, 1}, {.alpha = 1, .power = 0})) == inf);
}

TEST_CASE("With no data, or one draw, the posterior is the prior, whose tail is summed to infinity") {
    const auto d = posterior_categories(GENERATE(cj::counts(), cj::counts{0, 1}), {.alpha = 1, .power = 1.5});
    const double zeta = 2.6123753486854883; // zeta(3/2)
    CHECK_CLOSE(pdf(d, 1), 1 / zeta, 1e-10);
    CHECK_CLOSE(survival(d, 1e30), 2e-15 / zeta, 1e-10);
    CHECK_CLOSE(quantile(d, 1 - 0x1p-20), std::pow(0x1p21 / zeta, 2), 1e-8);
    CHECK((mean(d) == inf && quantile(d, 1) == inf));
}

TEST_CASE("estimate_unseen gives Good-Turing, Chao1, and the range of the discovery curve") {
    const auto estimate = estimate_unseen(census);
    CHECK_CLOSE(estimate.probability_of_new, 9.0 / 44, 1e-15);
    CHECK(estimate.chao1 == 19 + 81.0 / 8);
    const cj::estimate categories = hill_number(cj::discovery_curve(census), 0);
    CHECK(estimate.plausible == cj::interval<double>{std::floor(categories.lower), std::round(categories.upper)});
    CHECK(cj::estimate_unseen({1, 1, 1, 5}).chao1 == 7);
    CHECK(cj::estimate_unseen({1, 1}).chao1 == 3);
    CHECK(cj::estimate_unseen({1}).chao1 == 1);
    CHECK(estimate_unseen(cj::discovery_curve(census, cj::sampling_units(8))).chao1 == estimate.chao1);
    CHECK(estimate_unseen(cj::counts{1, 1, 1, 0}).plausible.upper == inf);
    CHECK(estimate_unseen(cj::counts(std::vector(6, 1'000'000'000'000))).plausible.lower == 6);
}

TEST_CASE("Chao1's interval is the published one, with doubletons and without") {
    // Chao's (1987) formulas in mpmath. The variances are 5175 and 62414.24.
    const auto with = estimate_unseen(cj::frequencies{{1, 300}, {2, 100}, {3, 200}}).chao1_interval;
    CHECK_CLOSE(with.lower, 929.60673030453185, 1e-14);
    CHECK_CLOSE(with.upper, 1214.368522793528, 1e-14);
    const auto without = estimate_unseen(cj::frequencies{{1, 40}, {3, 5}}).chao1_interval;
    CHECK_CLOSE(without.lower, 467.75564951632052, 1e-14);
    CHECK_CLOSE(without.upper, 1484.1292007477068, 1e-14);
}

TEST_CASE("estimate_unseen takes a mass for both of its intervals") {
    const cj::frequencies data{{1, 300}, {2, 100}, {3, 200}};
    const auto narrow = estimate_unseen(data, 0.6826894921370859); // one standard deviation
    CHECK_CLOSE(narrow.chao1_interval.upper, 600 + 450 * std::exp(std::sqrt(std::log1p(5175.0 / 450 / 450))), 1e-13);
    CHECK(narrow.plausible.lower > estimate_unseen(data).plausible.lower);
    CHECK(estimate_unseen(cj::discovery_curve(data, cj::population_size(2000))).plausible.upper < 1500);
    CHECK_REFUSED("estimate_unseen: mass must lie in [0, 1]", estimate_unseen(data, 95));
}

TEST_CASE("A census seems filtered when its rarest classes were cut") {
    cj::frequencies cut;
    for (int times = 2; times < 40; ++times) cut.add(times, 200 / times); // Fisher's log-series, less its singletons
    CHECK(seems_filtered(cut));
    CHECK(seems_filtered(cj::discovery_curve(cut)));
    CHECK(seems_filtered(cj::discovery_curve(cut, cj::population_size(100 * cut.total()))));
    CHECK(!seems_filtered(cj::discovery_curve(cut, cj::population_size(2 * cut.total()))));
    CHECK(!seems_filtered(cj::discovery_curve(cut, cj::sampling_units(40))));
    cut.add(1, 200);
    CHECK(!seems_filtered(cut));
    CHECK(!cj::seems_filtered({7, 9, 10, 10, 11, 12, 12, 13, 15, 17})); // a die with ten faces
    CHECK(!seems_filtered(cj::frequencies()));
}

TEST_CASE("The number of categories has no mode when two values tie") {
    // At alpha 1 and power 0, p(K + 1) / p(K) = K (K + 1) / ((K + 1 - k) (K + n)).
    const cj::category_prior flat{.alpha = 1, .power = 0};
    CHECK(!mode(posterior_categories(cj::counts{3, 1}, flat))); // the ratio is 1 at K = 2
    CHECK(mode(posterior_categories(cj::counts{4, 1}, flat)) == 2);
}

TEST_CASE("With no data the next draw is surely new, and after one draw it may not be") {
    const cj::category_prior one_or_two{.alpha = 1, .power = 0, .max_categories = 2};
    CHECK(probability_of_new(posterior_categories(cj::counts(), one_or_two)) == 1);
    // K is 2 with chance 1/2, and then the other category has a share of 1/3.
    CHECK_CLOSE(probability_of_new(posterior_categories(cj::counts{1}, one_or_two)), 1.0 / 6, 1e-14);
}

TEST_CASE("The posterior of a large census holds the true number") {
    inputs random;
    std::vector<std::int64_t> cells(200'000); // geometric counts are what alpha = 1 gives
    for (std::int64_t& cell : cells) cell = static_cast<std::int64_t>(-std::log(random.uniform()) * 30);
    const auto [lower, upper] = equal_tailed_interval(posterior_categories(cj::counts(cells), {.alpha = 1}), 0.999);
    CHECK((lower <= 200'000 && 200'000 <= upper && upper - lower < 1500));
}

TEST_CASE("An improper posterior, or a bad prior, is an error that says what to supply") {
    const cj::counts singletons{1, 1, 1};
    CHECK_REFUSED("improper: with n = 3 and k = 3 it falls only as K^-1; supply max_categories, or a power above 1",
                  posterior_categories(singletons, {.alpha = 1}));
    CHECK_REFUSED("alpha has no default", posterior_categories(census, {.power = 0}));
    CHECK_REFUSED("improper", posterior_categories(cj::counts{2, 1}, {.alpha = 1, .power = 0}));
    CHECK_REFUSED("alpha must be positive and finite, but is nan",
                  posterior_categories(census, {.alpha = not_a_number}));
    CHECK_REFUSED("power must lie in", posterior_categories(census, {.alpha = 1, .power = not_a_number}));
    CHECK_REFUSED("max_categories must be at least 19, but is 18",
                  posterior_categories(census, {.alpha = 1, .max_categories = 18}));
    CHECK_REFUSED("K must be a number", cdf(posterior_categories(census, {.alpha = 1}), not_a_number));
    CHECK_REFUSED("supply at least one draw", estimate_unseen(cj::counts{0, 0}));
}
