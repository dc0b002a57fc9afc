#include "support/checks.hpp"

#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>

#include <boost/math/differentiation/autodiff.hpp>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>

using boost::math::digamma, boost::math::trigamma;
using variable = boost::math::differentiation::autodiff_fvar<double, 2>;

namespace {

variable at(double x) { return boost::math::differentiation::make_fvar<double, 2>(x); }

void check_derivatives(const variable& got, double first, double second) {
    CHECK(log_error(got.derivative(1), first) < 1e-13);
    CHECK(log_error(got.derivative(2), second) < 1e-12);
}

template <class D>
concept has_tails = requires(D d) {
    cdf(d, 0);
}
|| requires(D d) { quantile(d, 0.5); }
|| requires(D d) { entropy(d); };

} // namespace

static_assert(has_tails<cj::beta_distribution<double>> && !has_tails<cj::beta_distribution<variable>>);
static_assert(has_tails<cj::binomial_distribution<double>> && !has_tails<cj::binomial_distribution<variable>>);

TEST_CASE("Derivatives in a shape are digammas and trigammas, at 1 and 2 as well") {
    const double a = GENERATE(0.3, 1.0, 2.0, 50.0);
    const double b = GENERATE(1.0, 2.0, 7.5);
    CAPTURE(a, b);
    const double first = digamma(a) - digamma(a + b);
    const double second = trigamma(a) - trigamma(a + b);
    check_derivatives(cj::log_beta(at(a), b), first, second);
    check_derivatives(cj::log_multivariate_beta(std::vector{at(a), variable(b)}), first, second);
    check_derivatives(cj::log_rising_factorial(at(a), 3), digamma(a + 3) - digamma(a), trigamma(a + 3) - trigamma(a));

    const cj::beta_distribution coin(at(a), b);
    const cj::dirichlet_distribution<variable> die{at(a), variable(b)};
    for (const double x : {0.01, a / (a + b)}) {
        check_derivatives(logpdf(coin, variable(x)), std::log(x) - first, -second);
        check_derivatives(logpdf(die, std::vector{x, 1 - x}), std::log(x) - first, -second);
    }
    for (const int s : {0, 1, 4}) {
        const double slope = digamma(a + s) - digamma(a + b + 4) - first;
        const double bend = trigamma(a + s) - trigamma(a + b + 4) - second;
        check_derivatives(log_sequence_evidence(coin, {cj::successes(s), cj::out_of(4)}), slope, bend);
        check_derivatives(log_counts_evidence(die, {s, 4 - s}), slope, bend);
        check_derivatives(logpdf(predictive(coin, 4), s), slope, bend);
    }
    check_derivatives(log_marginal_likelihood_ratio(6, 1, 2, cj::evidence::unlabelled, at(a)),
                      2 * (digamma(2 * a) - digamma(2 * a + 6)) + digamma(a + 6) - digamma(a),
                      4 * (trigamma(2 * a) - trigamma(2 * a + 6)) + trigamma(a + 6) - trigamma(a));
}

TEST_CASE("Derivatives in a probability") {
    const double p = GENERATE(0.01, 0.3, 0.5);
    const double q = 1 - p;
    check_derivatives(logpdf(cj::beta_distribution<variable>(variable(4), variable(8)), at(p)), 3 / p - 7 / q,
                      -3 / p / p - 7 / q / q);
    check_derivatives(logpdf(cj::bernoulli_distribution(at(p)), 1), 1 / p, -1 / p / p);
    for (const int k : {0, 3, 10}) {
        const double slope = k / p - (10 - k) / q;
        const double bend = -k / p / p - (10 - k) / q / q;
        check_derivatives(logpdf(cj::binomial_distribution(10, at(p)), k), slope, bend);
        check_derivatives(logpdf(cj::multinomial_distribution(10, std::vector{at(p), 1 - at(p)}), {k, 10 - k}), slope,
                          bend);
    }
}

TEST_CASE("evidence_gradient agrees with the derivative of the evidence") {
    inputs random;
    for (int i = 0; i < 100; ++i) {
        const std::vector<double> alphas = random.shapes(3, 0.01, 1e4);
        const std::vector<std::int64_t> cells = random.wholes(3, i % 2 == 0 ? 2 : 1000);
        const cj::dirichlet_distribution<variable> prior{at(alphas[0]), variable(alphas[1]), variable(alphas[2])};
        const variable evidence = log_sequence_evidence(prior, cells);
        CHECK(log_error(evidence_gradient(cj::dirichlet_distribution(alphas), cells)[0], evidence.derivative(1)) <
              1e-12);
        CHECK(log_error(evidence_gradient(prior, cells)[0].derivative(1), evidence.derivative(2)) < 1e-10);
    }
    CHECK(posterior(cj::beta_distribution<variable>(1, 2), {cj::successes(3), cj::failures(4)}, at(0.5))
              .alpha()
              .derivative(1) == 3);
    CHECK(discount(cj::beta_distribution<variable>(9, 2), {1, 1}, at(1)).alpha().derivative(1) == 8);
}
