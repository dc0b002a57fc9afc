// The laws that every distribution obeys, through the calls that they all share.
#include "support/scores.hpp"

#include <conjugate/inference/categories.hpp>
#include <conjugate/inference/likelihood.hpp>

namespace {

template <class D> void check_tails(const D& d) {
    constexpr bool is_discrete = cj::discrete_univariate<D>;
    const auto [least, greatest] = support(d);
    CHECK(
        (quantile(d, 0) == least && upper_quantile(d, 1) == least && pdf(d, least - 1) == 0 && cdf(d, least - 1) == 0));
    CHECK((quantile(d, 1) == greatest && upper_quantile(d, 0) == greatest && survival(d, greatest) == 0));
    CHECK(median(d) == quantile(d, 0.5));
    CHECK_REFUSED("upper_quantile: q must lie in [0, 1]", upper_quantile(d, 1.5));
    for (const double q : {1e-6, 0.03, 0.5, 0.8}) {
        const auto x = upper_quantile(d, q);
        CAPTURE(q, x);
        CHECK_CLOSE(double(x), double(quantile(d, 1 - q)), 1e-9);
        CHECK_CLOSE(cdf(d, x) + survival(d, x), 1, 1e-14);
        CHECK_CLOSE(std::exp(logcdf(d, x)), cdf(d, x), 1e-14);
        CHECK_CLOSE(std::exp(logsurvival(d, x)), survival(d, x), 1e-14);
        CHECK_CLOSE(std::exp(logpdf(d, x)), pdf(d, x), 1e-14);
        if constexpr (is_discrete) {
            CHECK((survival(d, x) <= q && survival(d, x - 1) > q));
            CHECK_CLOSE(survival(d, x - 1) - survival(d, x), pdf(d, x), 1e-10);
        } else {
            CHECK_CLOSE(survival(d, x), q, 1e-9);
            const double step = 1e-5 * std::min(x - least, greatest - x);
            CHECK_CLOSE((survival(d, x - step) - survival(d, x + step)) / (2 * step), pdf(d, x), 1e-6);
        }
    }
    if constexpr (requires { variance(d); }) CHECK_CLOSE(standard_deviation(d), std::sqrt(variance(d)), 1e-15);
}

template <class D> void check_marginals(const D& d) {
    for (std::size_t i = 0; i < d.size(); ++i) {
        CHECK_CLOSE(mean(d)[i], mean(marginal(d, i)), 1e-15);
        CHECK_CLOSE(standard_deviation(d)[i], std::sqrt(variance(marginal(d, i))), 1e-15);
    }
}

} // namespace

TEST_CASE("Every distribution of one number has the same tails and quantiles") {
    check_tails(cj::bernoulli_distribution(0.3));
    check_tails(cj::binomial_distribution(40, 0.3));
    check_tails(cj::beta_binomial_distribution(40, 2.5, 7.3));
    check_tails(cj::beta_distribution(2.5, 7.3));
    check_tails(scored({0.7, 2, 1, 6}, {5, -1, 2, 3}));
    check_tails(cj::posterior_categories({5, 3, 1, 1}, {.alpha = 1}));
}

TEST_CASE("Every distribution over categories has the moments of its marginals") {
    check_marginals(cj::categorical_distribution{0.2, 0.3, 0.5});
    check_marginals(cj::multinomial_distribution(9, {0.2, 0.3, 0.5}));
    check_marginals(cj::dirichlet_distribution{0.5, 2.0, 7.0});
    check_marginals(cj::dirichlet_multinomial_distribution(9, {0.5, 2.0, 7.0}));
}

TEST_CASE("The shared calls have their exact values, also where a plain formula would round or underflow") {
    CHECK_CLOSE(median(cj::beta_distribution(3, 1)), std::cbrt(0.5), 1e-15);
    CHECK_CLOSE(upper_quantile(cj::beta_distribution(1, 100), 1e-100), 0.9, 1e-15);
    CHECK(upper_quantile(cj::binomial_distribution(100, 0.5), 0x1p-100) == 99);
    CHECK(support(cj::binomial_distribution(7, 0.0)) == cj::interval<std::int64_t>{0, 0});
    CHECK(support(cj::beta_binomial_distribution(1'000'000'000, 1, 2)).upper == 1'000'000'000);
    CHECK_CLOSE(standard_deviation(cj::beta_distribution(1, 1e200)), 1e-200, 1e-15);
    CHECK_CLOSE(standard_deviation(cj::dirichlet_distribution{1.0, 1e200})[0], 1e-200, 1e-15);
    CHECK(standard_deviation(cj::dirichlet_distribution{2.0}) == doubles{0});
}

TEST_CASE("A Beta is made from its moments") {
    const auto made = cj::beta_distribution<>::from_moments(0.4, 0.04);
    CHECK_CLOSE(made.alpha(), 2, 1e-15);
    CHECK_CLOSE(made.beta(), 3, 1e-15);
    CHECK_REFUSED("mean must lie strictly between 0 and 1", cj::beta_distribution<>::from_moments(1, 0.1));
    for (const double bad : {0.0, 0.25, not_a_number})
        CHECK_REFUSED("variance must lie strictly between 0 and mean (1 - mean) = 0.25",
                      cj::beta_distribution<>::from_moments(0.5, bad));
}

TEST_CASE("The likelihood of totals has their coefficient") {
    const cj::trials data{cj::successes(7), cj::out_of(10)};
    CHECK_CLOSE(log_likelihood(cj::binomial_distribution(10, 0.5), data), std::log(120.0 / 1024), 1e-15);
    CHECK_CLOSE(log_likelihood(cj::beta_binomial_distribution(10, 1, 1), data), -std::log(11.0), 1e-14);
    CHECK(log_likelihood(cj::binomial_distribution(11, 0.5), {cj::successes(7), cj::out_of(10)}) == -inf);
    const cj::multinomial_distribution die(4, {0.5, 0.25, 0.25});
    CHECK_CLOSE(log_likelihood(die, {2, 1, 1}), std::log(12.0 / 64), 1e-14);
    CHECK_CLOSE(log_likelihood(cj::dirichlet_multinomial_distribution(4, {1, 1, 1}), {2, 1, 1}), -std::log(15.0),
                1e-14);
    CHECK(log_likelihood(die, std::vector{2, 1, 0}) == -inf);
    CHECK_REFUSED("log_likelihood: data must have size 3", log_likelihood(die, {2, 2}));
}

TEST_CASE("With the scores 0 and 1, a mean score has a Beta's logs, far past underflow") {
    const invalid_operations watch;
    for (const double a : {1e-200, 1e-3, 0.5, 1.0, 5.6, 3e4, 1e9, 1e19})
        for (const double b : {1e-3, 1.0, 244.0, 1e9})
            for (const double x : {0.0, 1e-300, 1e-20, 0.3, 0.5, 1 - 1e-12, 1.0}) {
                CAPTURE(a, b, x);
                const cj::beta_distribution beta(a, b);
                const auto d = scored({a, b}, {1, 0});
                CHECK(log_error(logpdf(d, x), logpdf(beta, x)) < 1e-9);
                CHECK(log_error(logcdf(d, x), logcdf(beta, x)) < 1e-9);
                CHECK(log_error(logsurvival(d, x), logsurvival(beta, x)) < 1e-9);
            }
    CHECK(!watch.any());
}

TEST_CASE("At a score, a mean score's density is its limit") {
    const auto triangle = scored({1, 1, 1}, {0, 1, 2});
    for (const double x : {0.0, 0.25, 1.0, 1.5, 2.0}) CHECK_CLOSE(pdf(triangle, x), 1 - std::abs(x - 1), 1e-12);
    for (const double outer : {0.9, 1.2, 1.3, 4.0}) {
        const auto d = scored({outer, 3, outer}, {-1, 0, 2});
        CHECK_CLOSE(pdf(d, 0), pdf(d, 1e-18), 1e-10);
    }
    const auto open_end = scored({3, 0.25, 0.75}, {0, 1, 4});
    CHECK_CLOSE(pdf(open_end, 0), pdf(open_end, 1e-18), 1e-10);
    CHECK(pdf(scored({0.5, 3, 0.5}, {-1, 0, 2}), 0) == inf);
    CHECK((pdf(scored({2}, {7}), 7) == inf && pdf(scored({2}, {7}), 8) == 0));
    CHECK_REFUSED("x must be a number", logpdf(triangle, not_a_number));
    CHECK_REFUSED("the alphas of d must sum to at least 1e-4", pdf(scored({1e-6, 1e-6}, {0, 1}), 0.5));
}
