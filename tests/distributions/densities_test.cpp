#include "support/checks.hpp"
#include "support/integration.hpp"

#include <conjugate/print.hpp>

static_assert(std::same_as<decltype(cj::beta_distribution(1, 2)), cj::beta_distribution<double>>);
static_assert(std::same_as<decltype(cj::beta_distribution(1.0F, 2.0F)), cj::beta_distribution<float>>);
static_assert(std::same_as<decltype(cj::dirichlet_distribution({1, 2, 3})), cj::dirichlet_distribution<double>>);
static_assert(std::same_as<decltype(cj::dirichlet_distribution{1.0L, 2.0L}), cj::dirichlet_distribution<long double>>);
static_assert(
    std::same_as<decltype(cj::dirichlet_distribution(std::vector{1, 2})), cj::dirichlet_distribution<double>>);

namespace {

/// The Beta's density at (x, y), taken from the nearer end.
double density(const cj::beta_distribution<>& d, double x, double y) {
    return x < y ? pdf(d, x) : pdf(cj::beta_distribution(d.beta(), d.alpha()), y);
}

/// The total, mean, variance and mode of a distribution over 0..n, against sums.
template <class Distribution> void check_moments(const Distribution& d, int n) {
    std::array<double, 3> sums{};
    int likeliest = 0;
    for (int k = 0; k <= n; ++k) {
        for (std::size_t power = 0; power < 3; ++power)
            sums[power] += pdf(d, k) * std::pow(k - (power == 2 ? mean(d) : 0), power);
        if (pdf(d, k) > pdf(d, likeliest)) likeliest = k;
    }
    CAPTURE(d);
    CHECK_CLOSE(sums[0], 1, 1e-14);
    CHECK_CLOSE(mean(d), sums[1], 1e-13);
    CHECK_CLOSE(variance(d), sums[2], 1e-13);
    CHECK(mode(d) == likeliest);
    CHECK((pdf(d, -1) == 0 && pdf(d, n + 1) == 0 && logpdf(d, ~0ULL) == -inf));
}

/// The same over all ways of splitting n among three cells, with covariances and marginals.
template <class Distribution> void check_cell_moments(const Distribution& d) {
    const auto expectation = [&](auto f) {
        double sum = 0;
        for (std::int64_t i = 0; i <= d.n(); ++i)
            for (std::int64_t j = 0; i + j <= d.n(); ++j)
                sum += pdf(d, {i, j, d.n() - i - j}) * f(double(i), double(j));
        return sum;
    };
    const std::vector<double> m = mean(d);
    CAPTURE(d);
    CHECK_CLOSE(expectation([](double, double) { return 1; }), 1, 1e-14);
    CHECK_CLOSE(m[1], expectation([](double, double j) { return j; }), 1e-13);
    CHECK_CLOSE(variance(d)[0], expectation([&](double i, double) { return (i - m[0]) * (i - m[0]); }), 1e-13);
    CHECK_CLOSE(covariance(d, 0, 1), expectation([&](double i, double j) { return (i - m[0]) * (j - m[1]); }), 1e-11);
    CHECK_CLOSE(pdf(marginal(d, 1), 1), expectation([](double, double j) { return j == 1; }), 1e-13);
    CHECK(pdf(d, cj::counts{d.n(), 1, 0}) == 0);
}

} // namespace

TEST_CASE("The Beta's total, mean, variance, entropy and divergence are its integrals") {
    const double a = GENERATE(0.3, 1.0, 2.5, 40.0);
    const cj::beta_distribution d(a, GENERATE(0.5, 1.0, 7.3));
    const cj::beta_distribution other(1.5, 0.8);
    const auto expectation = [&](auto f) {
        return unit_integral([&](double x, double y) { return density(d, x, y) * f(x, y); });
    };
    CAPTURE(d);
    CHECK_CLOSE(expectation([](double, double) { return 1; }), 1, 1e-12);
    CHECK_CLOSE(mean(d), expectation([](double x, double) { return x; }), 1e-12);
    CHECK_CLOSE(variance(d), expectation([&](double x, double) { return std::pow(x - mean(d), 2); }), 1e-12);
    const auto log_density = [](const auto& of, double x, double y) {
        return std::log(std::max(density(of, x, y), 1e-300));
    };
    CHECK(log_error(entropy(d), -expectation([&](double x, double y) { return log_density(d, x, y); })) < 1e-12);
    CHECK_CLOSE(kl_divergence(d, other),
                expectation([&](double x, double y) { return log_density(d, x, y) - log_density(other, x, y); }),
                1e-11);
    CHECK(kl_divergence(d, d) == 0);
}

TEST_CASE("The Dirichlet's total and moments are its integrals over the 2- and 3-simplex") {
    const cj::dirichlet_distribution d(
        GENERATE(std::vector{4.0, 3.0, 2.0}, std::vector{0.5, 0.7, 2.0}, std::vector{2.0, 0.6, 1.0, 1.5}));
    const auto expectation = [&](auto f) {
        return simplex_integral(d.size(), [&](const auto& x) { return pdf(d, x) * f(x); });
    };
    const std::vector<double> m = mean(d);
    CAPTURE(d);
    CHECK_CLOSE(expectation([](const auto&) { return 1; }), 1, 1e-9);
    CHECK_CLOSE(m[1], expectation([](const auto& x) { return x[1]; }), 1e-9);
    CHECK_CLOSE(variance(d)[0] + m[0] * m[0], expectation([](const auto& x) { return x[0] * x[0]; }), 1e-9);
    CHECK_CLOSE(covariance(d, 0, 2) + m[0] * m[2], expectation([](const auto& x) { return x[0] * x[2]; }), 1e-9);
    CHECK_CLOSE(variance(marginal(d, 2)), covariance(d, 2, 2), 1e-15);
    if (d.size() > 3) return;
    const cj::dirichlet_distribution other{1.0, 2.5, 0.8};
    CHECK_CLOSE(entropy(d), -expectation([&](const auto& x) { return logpdf(d, x); }), 1e-9);
    CHECK_CLOSE(kl_divergence(d, other), expectation([&](const auto& x) { return logpdf(d, x) - logpdf(other, x); }),
                1e-9);
}

TEST_CASE("Mass functions sum to 1, and give the moments") {
    inputs random;
    for (int round = 0; round < 40; ++round) {
        const int n = 1 + round;
        const std::vector<double> alphas = random.shapes(3, 0.05, 50);
        check_moments(cj::bernoulli_distribution(random.uniform()), 1);
        check_moments(cj::binomial_distribution(n, random.uniform()), n);
        check_moments(cj::beta_binomial_distribution(n, alphas[0], alphas[1]), n);
        check_cell_moments(cj::multinomial_distribution(n, random.proportions(3)));
        check_cell_moments(cj::dirichlet_multinomial_distribution(n, alphas));
    }
}

TEST_CASE("A categorical and a Bernoulli have their exact values") {
    const cj::categorical_distribution die{0.5, 0.25, 0.25, 0.0};
    CHECK((pdf(die, 1) == 0.25 && pdf(die, 4) == 0 && logpdf(die, 3) == -inf && logpdf(die, -1) == -inf));
    CHECK_CLOSE(logpdf(die, 2), std::log(0.25), 1e-15);
    CHECK(mean(die) == std::vector{0.5, 0.25, 0.25, 0.0});
    CHECK(variance(die) == std::vector{0.25, 0.1875, 0.1875, 0.0});
    CHECK((covariance(die, 0, 1) == -0.125 && marginal(die, 1).p() == 0.25 && mode(die) == 0U));
    CHECK_CLOSE(entropy(die), 1.5 * std::log(2), 1e-15);
    const cj::categorical_distribution fair{0.25, 0.25, 0.25, 0.25};
    CHECK_CLOSE(kl_divergence(die, fair), std::log(2) / 2, 1e-15);
    CHECK((kl_divergence(fair, die) == inf && !mode(fair)));

    const cj::bernoulli_distribution coin(0.25);
    CHECK_CLOSE(entropy(coin), std::log(4) - 0.75 * std::log(3), 1e-15);
    CHECK_CLOSE(kl_divergence(coin, cj::bernoulli_distribution(0.5)), 0.75 * std::log(3) - std::log(2), 1e-14);
    CHECK_CLOSE(kl_divergence(cj::bernoulli_distribution(0.5), cj::bernoulli_distribution(0.5 + 0x1p-40)), 0x1p-79,
                1e-15);
    CHECK_CLOSE(entropy(cj::bernoulli_distribution(1e-30)), 1e-30 * (1 + std::log(1e30)), 1e-15);
    CHECK((entropy(cj::bernoulli_distribution(0)) == 0 && kl_divergence(coin, cj::bernoulli_distribution(1)) == inf));
}

TEST_CASE("A nearly certain category keeps the log of its chance") {
    CHECK_CLOSE(logpdf(cj::categorical_distribution{1.0, 1e-20}, 0), -1e-20, 1e-15);
}

TEST_CASE("The divergence is right where a mean underflows") {
    const cj::beta_distribution p(1e-300, 1e30); // the values are from mpmath
    CHECK_CLOSE(kl_divergence(p, cj::beta_distribution(1e-299, 1e-299)), 7.390562087565899327, 1e-13);
    CHECK_CLOSE(kl_divergence(p, cj::beta_distribution(2, 3)), 2e300, 1e-13);
    CHECK_CLOSE(kl_divergence(cj::beta_distribution(1e-10, 1e300), cj::beta_distribution(1e-9, 1)),
                6.697415598258698112, 1e-13);
}

TEST_CASE("A die's spread is right at any concentration") {
    for (const double unit : {1e-300, 1e-120, 1e-80, 1.0, 1e80, 1e120, 1e300}) {
        const cj::dirichlet_distribution die{unit, 3 * unit, 4 * unit};
        CHECK_CLOSE(variance(die)[1], 15.0 / 64 / (8 * unit + 1), 1e-15);
        CHECK_CLOSE(covariance(die, 0, 1), -3.0 / 64 / (8 * unit + 1), 1e-15);
    }
    CHECK_CLOSE(variance(cj::dirichlet_distribution{1e-200, 1e30})[1], 1e-260, 1e-15);
    CHECK_CLOSE(variance(cj::multinomial_distribution(1'000'000, {1e-300, 1.0}))[0], 1e-294, 1e-15);
}

TEST_CASE("A Dirichlet's point is divided by its sum, and is outside if a part is negative") {
    const cj::dirichlet_distribution die{2e6, 1e6, 1e6};
    const double at_mean = logpdf(die, {0.5, 0.25, 0.25});
    for (const double scale : {1 - 0x1p-28, 1 - 0x1p-31, 1 + 0x1p-31, 1 + 0x1p-28})
        CHECK_CLOSE(logpdf(die, {scale / 2, scale / 4, scale / 4}), at_mean, 1e-15);
    CHECK(logpdf(die, {1e305, -1e305, 1.0}) == -inf);
    CHECK_REFUSED("x must sum to 1", logpdf(die, {0.5, 0.25, 0.25 + 1e-7}));
}

TEST_CASE("Proportions may miss a sum of 1 by rounding, and by no more") {
    CHECK_CLOSE(pdf(cj::categorical_distribution{0.5, 0.5 + 1e-9}, 0), 0.5 / (1 + 1e-9), 1e-15);
    CHECK_REFUSED("must sum to 1", cj::categorical_distribution{0.5, 0.5 + 1e-7});
}

TEST_CASE("A two-category Dirichlet is a Beta") {
    inputs random;
    for (int round = 0; round < 300; ++round) {
        const std::vector<double> alphas = random.shapes(2, 1e-3, 1e9);
        const cj::beta_distribution coin(alphas[0], alphas[1]);
        const cj::dirichlet_distribution die(alphas);
        const double x = random.uniform();
        CHECK(log_error(logpdf(die, {x, 1 - x}), logpdf(coin, x)) < 1e-14);
        CHECK_CLOSE(variance(die)[0], variance(coin), 1e-15);
        CHECK(marginal(die, 0) == coin);
        CHECK(log_error(logpdf(cj::multinomial_distribution(999, {x, 1 - x}), {round, 999 - round}),
                        logpdf(cj::binomial_distribution(999, x), round)) < 1e-14);
    }
}

TEST_CASE("On the boundary a density is its limit, and outside it is 0") {
    CHECK((pdf(cj::beta_distribution(2, 3), 0) == 0 && pdf(cj::beta_distribution(2, 0.5), 1) == inf));
    CHECK_CLOSE(pdf(cj::beta_distribution(1, 3), 0), 3, 1e-15);
    CHECK((logpdf(cj::beta_distribution(0.5, 0.5), -1e-300) == -inf && pdf(cj::beta_distribution(1, 1), inf) == 0));
    CHECK((pdf(cj::binomial_distribution(5, 0), 0) == 1 && pdf(cj::binomial_distribution(5, 1), 4) == 0));
    CHECK((pdf(cj::binomial_distribution(0, 0.3), 0) == 1 &&
           pdf(cj::multinomial_distribution(2, {1.0, 0.0}), {1, 1}) == 0));
    const cj::dirichlet_distribution d{2.0, 0.5, 3.0};
    CHECK((pdf(d, {0.0, 0.5, 0.5}) == 0 && pdf(d, {0.5, 0.0, 0.5}) == inf && pdf(d, {-0.5, 1.0, 0.5}) == 0));
    CHECK_REFUSED("no limit where x[0] and x[1] are both 0", pdf(d, {0, 0, 1}));
    CHECK((pdf(cj::dirichlet_distribution{2.5}, {1.0}) == 1 && entropy(cj::dirichlet_distribution{2.5}) == 0));
}

TEST_CASE("Counts past 2^53 keep their last digits") {
    const std::int64_t half = std::int64_t{1} << 61;
    const cj::binomial_distribution d(2 * half, 0.5);
    const std::int64_t offset = 3'000'000'001; // the normal approximation is off by offset^4 / n^3
    CHECK_CLOSE(logpdf(d, half) - logpdf(d, half + offset), double(offset) * double(offset) / double(half), 1e-13);
}

TEST_CASE("A mode is the one highest point") {
    CHECK(mode(cj::beta_distribution(4, 2)) == 0.75);
    CHECK((mode(cj::beta_distribution(1, 2)) == 0 && mode(cj::beta_distribution(1, 0.5)) == 1));
    CHECK((!mode(cj::beta_distribution(1, 1)) && !mode(cj::beta_distribution(0.5, 0.7))));
    CHECK(mode(cj::dirichlet_distribution{3, 2, 2}) == std::vector{0.5, 0.25, 0.25});
    CHECK(mode(cj::dirichlet_distribution{0.5, 2.0}) == std::vector{0.0, 1.0});
    CHECK((!mode(cj::dirichlet_distribution{1, 1, 1}) && !mode(cj::dirichlet_distribution{0.5, 2.0, 2.0})));
    CHECK((!mode(cj::bernoulli_distribution(0.5)) && !mode(cj::binomial_distribution(5, 0.5))));
    CHECK((mode(cj::binomial_distribution(5, 1)) == 5 && mode(cj::binomial_distribution(0, 1)) == 0));
    CHECK((!mode(cj::beta_binomial_distribution(5, 1, 1)) && !mode(cj::beta_binomial_distribution(5, 0.5, 0.5))));
}

TEST_CASE("Distributions refuse bad arguments") {
    CHECK_REFUSED("beta_distribution: alpha must be positive and finite, but is -1", cj::beta_distribution(-1, 1));
    CHECK_REFUSED("beta must be positive and finite, but is nan", cj::beta_binomial_distribution(3, 1, not_a_number));
    CHECK_REFUSED("the shapes must have a finite sum", cj::beta_distribution(1e308, 1e308));
    CHECK_REFUSED("p must lie in [0, 1], but is 1.5", cj::bernoulli_distribution(1.5));
    CHECK_REFUSED("p must lie in [0, 1], but is nan", cj::binomial_distribution(3, not_a_number));
    CHECK_REFUSED("n must not be negative, but is -5", cj::binomial_distribution(-5, 0.5));
    CHECK_REFUSED("probabilities must sum to 1, but sums to 1.1", cj::categorical_distribution{0.5, 0.6});
    CHECK_REFUSED("probabilities[0] must lie in [0, 1], but is -0.5", cj::multinomial_distribution(2, {-0.5, 1.5}));
    CHECK_REFUSED("alphas[1] must be positive and finite, but is 0", cj::dirichlet_multinomial_distribution(2, {1, 0}));
    CHECK_REFUSED("categories must be at least 1", cj::dirichlet_distribution<>::symmetric(0, 1));
    CHECK_REFUSED("logpdf: x must be a number, but is nan", logpdf(cj::beta_distribution(1, 1), not_a_number));
    const cj::dirichlet_distribution d{1, 2};
    CHECK_REFUSED("pdf: x must have size 2, but has size 1", pdf(d, {1.0}));
    CHECK_REFUSED("x[1] must be a number", pdf(d, {1.0, not_a_number}));
    CHECK_REFUSED("x must sum to 1, but sums to 0.75", pdf(d, {0.5, 0.25}));
    CHECK_REFUSED("covariance: j must be below 2, but is 2", covariance(d, 0, 2));
    CHECK_REFUSED("q must have size 2", kl_divergence(d, cj::dirichlet_distribution{1, 2, 3}));
    CHECK_REFUSED("the only category is certain", marginal(cj::dirichlet_distribution{2.0}, 0));
    CHECK_REFUSED("x[1] must not be negative", pdf(cj::multinomial_distribution(2, {0.5, 0.5}), {3, -1}));
}
