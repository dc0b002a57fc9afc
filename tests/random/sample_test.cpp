#include "support/checks.hpp"
#include "support/flush_to_zero.hpp"
#include "support/goodness_of_fit.hpp"

#include <conjugate/print.hpp>
#include <conjugate/random/sample.hpp>

namespace {

template <class Draw> std::vector<double> draws_of(Draw draw) {
    std::vector<double> draws(20'000);
    std::generate(draws.begin(), draws.end(), draw);
    return draws;
}

template <class Distribution> void check_masses(const Distribution& d) {
    CAPTURE(d);
    std::mt19937_64 engine(1);
    const auto draw = [&] {
        const auto outcome = sample(d, engine);
        if constexpr (cj::integer<decltype(outcome)>)
            return outcome;
        else
            return std::vector(outcome.begin(), outcome.end());
    };
    CHECK(chi_square(100'000, draw, [&](const auto& outcome) { return pdf(d, outcome); }) < chi_square_limit);
}

} // namespace

TEST_CASE("Beta draws follow the cdf, at tiny, ordinary and huge shapes") {
    const double a = GENERATE(1e-300, 1e-5, 0.05, 0.7, 1.0, 2.5, 1e6, 1e20);
    const cj::beta_distribution d(a, a * GENERATE(1.0, 3.0, 1e-3));
    CAPTURE(d);
    std::mt19937_64 engine(1);
    CHECK(kolmogorov_smirnov(draws_of([&] { return sample(d, engine); }), [&](double x) { return cdf(d, x); }) <
          kolmogorov_limit);
}

TEST_CASE("The logs of draws follow it where the draws underflow") {
    std::mt19937_64 engine(1);
    const double a = GENERATE(1e-300, 1e-4, 2.0, 1e20);
    const auto power_law = [&](double log_x) { return std::exp(a * log_x); }; // the cdf of Beta(a, 1)
    CHECK(kolmogorov_smirnov(draws_of([&] { return sample_log(cj::beta_distribution(a, 1), engine); }), power_law) <
          kolmogorov_limit);
    const cj::dirichlet_distribution d{0.25, a, 0.75};
    CHECK(kolmogorov_smirnov(draws_of([&] { return sample_log(d, engine)[1]; }), power_law) < kolmogorov_limit);
}

TEST_CASE("Dirichlet draws sum to 1, and follow their marginals") {
    const cj::dirichlet_distribution d(
        GENERATE(std::vector{8e-5, 1e-5, 2e-5}, std::vector{4.0, 0.3, 2.0}, std::vector{1e9, 3e9, 1.0}));
    std::mt19937_64 engine(1);
    for (std::size_t i = 0; i < 3; ++i)
        CHECK(kolmogorov_smirnov(draws_of([&] { return sample(d, engine)[i]; }),
                                 [&](double x) { return cdf(marginal(d, i), x); }) < kolmogorov_limit);
    const std::vector<double> draw = sample(d, engine);
    CHECK_CLOSE(draw[0] + draw[1] + draw[2], 1, 1e-15);
    if (has_subnormals()) CHECK(sample(cj::dirichlet_distribution{1e-320}, engine) == std::vector{1.0});
}

TEST_CASE("Discrete draws follow their masses") {
    check_masses(cj::bernoulli_distribution(0.3));
    for (const double p : {1e-3, 0.09, 0.1, 0.5, 0.8})
        for (const int n : {20, 100, 50'000}) check_masses(cj::binomial_distribution(n, p));
    check_masses(cj::binomial_distribution(cj::count::max, 1e-18));
    check_masses(cj::binomial_distribution(cj::count::max, 1e-17));
    check_masses(cj::beta_binomial_distribution(40, 2.5, 0.7));
    check_masses(cj::beta_binomial_distribution(40, 1e-300, 3e-300));
    check_masses(cj::categorical_distribution{0.0, 0.5, 0.0, 0.3, 0.2, 0.0});
    check_masses(cj::multinomial_distribution(30, {0.5, 0.0, 0.3, 0.2, 0.0}));
    check_masses(cj::dirichlet_multinomial_distribution(12, {0.5, 3.0, 1.0}));
    check_masses(cj::dirichlet_multinomial_distribution(12, {1e-200, 3e-200, 1e-200}));
}

TEST_CASE("A million draws show no bias from the quick tests that accept most of them") {
    std::mt19937_64 engine(1);
    const cj::binomial_distribution coins(1'000'000, 0.5);
    const auto hundreds = [&] { return sample(coins, engine) / 100; };
    const auto binned = [&](std::int64_t k) { return cdf(coins, 100 * k + 99) - cdf(coins, 100 * k - 1); };
    CHECK(chi_square(1'000'000, hundreds, binned) < chi_square_limit);

    const cj::beta_distribution waiting(1, 1e9); // 1e9 x is exponential
    const auto tenths = [&] { return std::floor(1e10 * sample(waiting, engine)); };
    const auto mass = [](double k) { return std::exp(-k / 10) - std::exp(-(k + 1) / 10); };
    CHECK(chi_square(1'000'000, tenths, mass) < chi_square_limit);
}

TEST_CASE("Binomial and multinomial draws follow the cdf at huge n, down to their last digit") {
    const std::int64_t n = GENERATE(std::int64_t{1'000'000'000'000}, cj::count::max);
    const cj::binomial_distribution d(n, 0.3);
    const cj::multinomial_distribution die(n, {0.5, 0.3, 0.2});
    const auto centre = static_cast<std::int64_t>(mean(d));
    const auto from_centre = [&](double offset) {
        return cdf(d, centre + static_cast<std::int64_t>(std::floor(offset)));
    };
    std::mt19937_64 engine(1);
    CHECK(kolmogorov_smirnov(draws_of([&] { return double(sample(d, engine) - centre); }), from_centre) <
          kolmogorov_limit);
    CHECK(kolmogorov_smirnov(draws_of([&] { return double(sample(die, engine)[1] - centre); }), from_centre) <
          kolmogorov_limit);
    CHECK(chi_square(
              20'000, [&] { return sample(d, engine) % 16; }, [](std::int64_t) { return 1.0 / 16; }) <
          chi_square_limit);
}

TEST_CASE("Certain outcomes are always drawn") {
    std::mt19937_64 engine(1);
    CHECK((sample(cj::bernoulli_distribution(1), engine) == 1 && sample(cj::bernoulli_distribution(0), engine) == 0));
    CHECK((sample(cj::binomial_distribution(99, 1), engine) == 99 &&
           sample(cj::binomial_distribution(0, 0.5), engine) == 0));
    CHECK(sample(cj::multinomial_distribution(7, {0.0, 1.0, 0.0}), engine) == cj::counts{0, 7, 0});
}

TEMPLATE_TEST_CASE("Any standard engine serves", "", std::mt19937, std::minstd_rand, std::ranlux24_base,
                   std::ranlux48_base, std::knuth_b) {
    TestType engine(1);
    const cj::beta_distribution d(2.5, 0.5);
    CHECK(kolmogorov_smirnov(draws_of([&] { return sample(d, engine); }), [&](double x) { return cdf(d, x); }) <
          kolmogorov_limit);
}
