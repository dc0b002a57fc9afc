#include "support/checks.hpp"
#include "support/flush_to_zero.hpp"
#include "support/integration.hpp"

#include <conjugate/print.hpp>

#include <numeric>

namespace {

/// Tails, quantiles and intervals of a distribution over 0..n, against running sums and a search of all runs.
template <class Distribution> void check_against_sums(const Distribution& d, int n, bool unimodal = true) {
    CAPTURE(d);
    std::vector<double> masses;
    for (int k = 0; k <= n; ++k) masses.push_back(pdf(d, k));
    const auto between = [&](std::int64_t first, std::int64_t last) {
        return std::accumulate(masses.begin() + std::ptrdiff_t(first), masses.begin() + std::ptrdiff_t(last + 1), 0.0);
    };
    for (int k = 0; k <= n; ++k) {
        const double lower = between(0, k);
        const double upper = between(k + 1, n);
        if (std::min(lower, upper) < 1e-290) continue;
        CHECK_CLOSE(cdf(d, k), lower, 1e-13 * (1 - std::log(lower)));
        CHECK_CLOSE(survival(d, k), upper, 1e-13 * (1 - std::log(upper)));
        CHECK(log_error(logcdf(d, k), std::log(lower)) < 1e-13);
        CHECK(log_error(logsurvival(d, k), std::log(upper)) < 1e-13);
        if (masses[static_cast<std::size_t>(k)] > 1e-12 * lower) CHECK(quantile(d, cdf(d, k)) == k);
    }
    CHECK((cdf(d, -1) == 0 && survival(d, -1) == 1 && cdf(d, n) == 1 && logsurvival(d, ~0ULL) == -inf));
    CHECK((quantile(d, 0) == 0 && quantile(d, 1) == n));
    CHECK(equal_tailed_interval(d, 0.9) == cj::interval<std::int64_t>{quantile(d, 0.05), quantile(d, 0.95)});
    if (!unimodal) return;
    const auto [lower, upper] = highest_density_interval(d, 0.9);
    CHECK(between(lower, upper) >= 0.9);
    for (std::int64_t start = 0; start + (upper - lower) <= n; ++start) {
        CHECK(between(start, start + (upper - lower)) <= between(lower, upper) + 1e-14);
        CHECK(between(start + 1, start + (upper - lower)) < 0.9);
    }
}

/// The cdf may not step back, or jump, where its method changes.
void check_smooth_at(const cj::beta_distribution<>& d, double x) {
    CAPTURE(d, x);
    const double step = 1e-11 * std::min(x, 1 - x) + 2e-16 * x;
    for (int i = -4; i < 4; ++i) {
        const double from = x + i * step;
        const double until = x + (i + 1) * step;
        const double rise = cdf(d, x) < 0.5 ? cdf(d, until) - cdf(d, from) : survival(d, from) - survival(d, until);
        CHECK(rise > 0);
        CHECK_CLOSE(rise, pdf(d, (from + until) / 2) * (until - from), 0.05);
    }
}

} // namespace

TEST_CASE("The Beta's cdf is the integral of its density") {
    const double a = GENERATE(0.2, 0.5, 3.0, 60.0);
    const cj::beta_distribution d(a, GENERATE(0.1, 1.0, 25.0));
    const double x = GENERATE(0.01, 0.4, 0.9);
    CAPTURE(d, x);
    const double area = integral_to(x, [&](double t) { return pdf(d, t); });
    CHECK_CLOSE(cdf(d, x), area, 1e-12);
    CHECK_CLOSE(survival(cj::beta_distribution(d.beta(), d.alpha()), 1 - x), area, 1e-12);
    CHECK(log_error(logcdf(d, x), std::log(area)) < 1e-12);
}

TEST_CASE("The Beta's tails keep their relative accuracy where they are exact powers") {
    const cj::beta_distribution d(1, 2000);
    CHECK_CLOSE(logsurvival(d, 0.75), 2000 * std::log(0.25), 1e-15);
    CHECK_CLOSE(logsurvival(d, 1e-200), -2e-197, 1e-13);
    CHECK_CLOSE(logcdf(d, 0.125), -std::pow(0.875, 2000), 1e-13);
    CHECK_CLOSE(survival(cj::beta_distribution(1e-300, 1), 0.5), 1e-300 * std::log(2), 1e-14);
    CHECK((cdf(d, -1) == 0 && cdf(d, 0) == 0 && survival(d, 1) == 0 && cdf(d, inf) == 1 && logcdf(d, 0) == -inf));
}

TEST_CASE("The Beta's cdf is monotone across every switch of method") {
    for (const double a : {0.05, 0.24, 0.26, 3.0, 1999.0, 2001.0, 1e6}) {
        for (const double b : {0.1, 0.3, 40.0, 2001.0, 3e7}) {
            const cj::beta_distribution d(a, b);
            check_smooth_at(d, (a + 1) / (a + b + 2));
            if (std::min(a, b) < cj::detail::large_shape) continue;
            for (const int sign : {-1, 1})
                check_smooth_at(d, mean(d) + sign * cj::detail::centre_width * std::sqrt(a * b / (a + b)) / (a + b));
        }
    }
    for (const double shape : {cj::detail::small_shape, cj::detail::large_shape}) {
        const double x = shape / 9000;
        CHECK(cdf(cj::beta_distribution(shape * (1 - 1e-13), 7000), x) > cdf(cj::beta_distribution(shape, 7000), x));
    }
}

TEST_CASE("The Beta's quantile inverts its cdf, to the last digits of x") {
    inputs random;
    for (int round = 0; round < 20000; ++round) {
        const double reach = std::array{10.0, 1e3, 1e15, 1e300}[static_cast<std::size_t>(round % 4)];
        const std::vector<double> shapes = random.shapes(2, 1 / reach, reach);
        const cj::beta_distribution d(shapes[0], shapes[1]);
        const double p = round % 3 == 0 ? random.log_uniform(1e-300, 1) : random.uniform();
        const double x = quantile(d, p);
        const double slack = 1e-14 * x + (has_subnormals() ? 1e-320 : 1e-307);
        const double allowed_error = 1e-13 * (1 - std::log(p));
        CAPTURE(shapes, p, x);
        REQUIRE(cdf(d, x - slack) <= p * (1 + allowed_error));
        REQUIRE(cdf(d, x + slack) >= p * (1 - allowed_error));
    }
    CHECK(quantile(cj::beta_distribution(1e50, 10), 0.1) == 1);
    if (has_subnormals()) CHECK(quantile(cj::beta_distribution(1e-323, 5), 0.2) == 0);
    CHECK((quantile(cj::beta_distribution(2, 3), 0) == 0 && quantile(cj::beta_distribution(2, 3), 1) == 1));
}

TEST_CASE("The Beta's intervals") {
    const auto [lower, upper] = equal_tailed_interval(cj::beta_distribution(4, 1), 0.9);
    CHECK_CLOSE(lower, std::pow(0.05, 0.25), 1e-15);
    CHECK_CLOSE(upper, std::pow(0.95, 0.25), 1e-15);

    const auto no_successes = highest_density_interval(cj::beta_distribution(1, 21), 0.95);
    CHECK(no_successes.lower == 0);
    CHECK_CLOSE(no_successes.upper, 1 - std::pow(0.05, 1.0 / 21), 1e-14);
    const auto no_failures = highest_density_interval(cj::beta_distribution(21, 1), 0.95);
    CHECK(no_failures.upper == 1);
    CHECK_CLOSE(no_failures.lower, std::pow(0.05, 1.0 / 21), 1e-14);

    for (const auto& d :
         {cj::beta_distribution(1.2, 30), cj::beta_distribution(9, 3), cj::beta_distribution(8e3, 3e4)}) {
        const auto level = highest_density_interval(d, 0.8);
        CHECK_CLOSE(cdf(d, level.upper) - cdf(d, level.lower), 0.8, 1e-13);
        CHECK_CLOSE(pdf(d, level.lower), pdf(d, level.upper), 1e-12);
    }
    for (const double mass : {1e-9, 1e-14, 1e-300, 0.0}) {
        const auto sliver = highest_density_interval(cj::beta_distribution(9, 3), mass);
        CHECK_CLOSE(sliver.lower, 0.8, mass + 1e-16); // the mode
        CHECK_CLOSE(sliver.upper, 0.8, mass + 1e-16);
    }
    for (const auto& d : {cj::beta_distribution(0.5, 0.7), cj::beta_distribution(9, 3)})
        CHECK(highest_density_interval(d, 1) == cj::interval<double>{0, 1});
    CHECK_REFUSED("Beta(0.5, 0.7) is U-shaped", highest_density_interval(cj::beta_distribution(0.5, 0.7), 0.9));
}

TEST_CASE("Discrete tails, quantiles and intervals agree with sums") {
    inputs random;
    for (const int n : {1, 2, 7, 128, 129, 130, 300}) {
        for (int round = 0; round < 4; ++round) {
            const std::vector<double> shapes = random.shapes(2, 0.1, 300);
            check_against_sums(cj::bernoulli_distribution(random.uniform()), 1);
            check_against_sums(cj::binomial_distribution(n, random.uniform()), n);
            check_against_sums(cj::beta_binomial_distribution(n, shapes[0], shapes[1]), n,
                               shapes[0] > 1 || shapes[1] > 1);
        }
        check_against_sums(cj::beta_binomial_distribution(n, 1e-200, 3e-200), n, false);
    }
}

TEST_CASE("A discrete quantile is the least value that reaches p, exact ties included") {
    CHECK(quantile(cj::binomial_distribution(10, 0.5), 0.05) == 2);
    for (int k = 0; k < 9; ++k) CHECK(quantile(cj::beta_binomial_distribution(9, 1, 1), (k + 1) / 10.0) == k);
    CHECK((quantile(cj::binomial_distribution(5, 0.5), 0.5) == 2 &&
           quantile(cj::binomial_distribution(5, 0.5), 6.0 / 32) == 1));
    CHECK((quantile(cj::binomial_distribution(5, 0), 1) == 0 && quantile(cj::binomial_distribution(5, 1), 0) == 5));
    for (const std::int64_t n : {std::int64_t{1'000'000}, std::int64_t{1} << 50, cj::count::max}) {
        const cj::binomial_distribution d(n, 0.3);
        for (const double p : {1e-200, 0.01, 0.4, 0.99}) {
            const std::int64_t k = quantile(d, p);
            CHECK((cdf(d, k - 1) < p && cdf(d, k) >= p * (1 - 1e-14)));
        }
    }
}

TEST_CASE("Exact ties count in far tails, and at a mass that is itself rounded") {
    for (int n = 1; n < 500; ++n) CHECK(quantile(cj::binomial_distribution(n, 0.75), std::ldexp(1, -2 * n)) == 0);
    for (const int size : {10, 1000, 10'000, 100'000}) {
        const cj::beta_binomial_distribution flat(size - 1, 1, 1);
        const auto densest = highest_density_interval(flat, (size - 1.0) / size);
        CHECK(densest.upper - densest.lower + 1 == size - 1);
        CHECK(equal_tailed_interval(flat, (size - 2.0) / size).upper == size - 2);
    }
}

TEST_CASE("A binomial's tails keep the last digits of counts past 2^53") {
    const std::int64_t half = std::int64_t{1} << 61;
    const std::int64_t offset = 3'000'000'001; // the normal approximation is off by 1 / n
    const double z = (double(offset) + 0.5) / std::sqrt(double(half) / 2);
    CHECK_CLOSE(survival(cj::binomial_distribution(2 * half, 0.5), half + offset), std::erfc(z / std::sqrt(2)) / 2,
                1e-13);
}

TEST_CASE("Tails refuse bad arguments") {
    const cj::beta_distribution d(2, 3);
    CHECK_REFUSED("cdf: x must be a number, but is nan", cdf(d, not_a_number));
    CHECK_REFUSED("quantile: p must lie in [0, 1], but is 1.5", quantile(d, 1.5));
    CHECK_REFUSED("quantile: p must lie in [0, 1], but is nan",
                  quantile(cj::binomial_distribution(3, 0.5), not_a_number));
    CHECK_REFUSED("equal_tailed_interval: mass must lie in [0, 1], but is 95", equal_tailed_interval(d, 95));
    CHECK_REFUSED("mass must lie in [0, 1], but is -1", highest_density_interval(cj::bernoulli_distribution(0.5), -1));
    CHECK_REFUSED("U-shaped", highest_density_interval(cj::beta_binomial_distribution(9, 0.5, 0.5), 0.9));
    CHECK_REFUSED("cdf: n must be at most 10000000", cdf(cj::beta_binomial_distribution(10'000'001, 1, 1), 5));
}
