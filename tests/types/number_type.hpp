// What every number type must do, to its own precision.
#pragma once

#include "reference/scalar_answers.hpp"
#include "support/checks.hpp"

#include <conjugate/batch/evidence.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

/// `units` is the error allowed, in epsilons.
template <class Real> void check_number_type(double units) {
    using std::abs, std::log;
    const Real tolerance = static_cast<Real>(units) * std::numeric_limits<Real>::epsilon();
    for (const reference_row& row : read_reference("precise.tsv")) {
        Real want = 0;
        std::istringstream(row.value) >> want;
        const Real got = scalar_answer<Real>(row);
        INFO(row.function << " " << row.written_arguments << " is off by " << Real(got - want));
        CHECK(bool(abs(got - want) <= tolerance * static_cast<Real>(row.scale)));
    }

    const auto close = [&](const Real& got, const Real& want) -> bool {
        return abs(got - want) <= tolerance * abs(want);
    };
    const auto coin = posterior(cj::beta_distribution<Real>(1, 1), {cj::successes(3), cj::failures(1)});
    const auto die = posterior(cj::dirichlet_distribution<Real>::symmetric(3, 1), {3, 2, 1});
    CHECK(close(variance(coin), Real(2) / 63));
    CHECK(close(log_sequence_evidence(coin, {cj::successes(1), cj::failures(1)}), log(Real(4) / 21)));
    CHECK(close(log_likelihood(cj::maximum_likelihood<Real>(cj::counts{1, 2}), {0, 1}), log(Real(2) / 3)));
    CHECK(close(covariance(die, 0, 1), Real(-2) / 135));
    CHECK(close(mode(die).value()[1], Real(1) / 3));
    CHECK(close(entropy(cj::categorical_distribution<Real>{0.5, 0.25, 0.25}), log(Real(8)) / 2));
    CHECK(
        close(kl_divergence(cj::bernoulli_distribution<Real>(1), cj::bernoulli_distribution<Real>(0.5)), log(Real(2))));
    CHECK(bool(logpdf(coin, 0) == -std::numeric_limits<Real>::infinity() && cdf(coin, 1) == 1));

    CHECK(close(discount(posterior(die, {2, 0, 0}, 0.5), die, 0.25).alphas()[0], 4.25));
    CHECK(close(predictive_probability(die, {1, 0, 1}, 0), Real(5) / 11));
    CHECK(close(evidence_gradient(coin, {cj::successes(2), cj::failures(0)})[0], Real(59) / 420));
    CHECK(close(cj::batch::total_log_counts_evidence(die, {{0, 2, 0}}), log(Real(2) / 15)));

    const auto densest = highest_density_interval(coin, 0.75);
    CHECK(close(cdf(coin, densest.upper) - cdf(coin, densest.lower), 0.75));
    CHECK(bool(abs(logpdf(coin, densest.upper) - logpdf(coin, densest.lower)) < 20 * tolerance));
    CHECK(quantile(cj::binomial_distribution<Real>(10, 0.5), 0.0625) == 3);
    CHECK(highest_density_interval(predictive(coin, 10), 0.5) == cj::interval<std::int64_t>{6, 9});

    std::mt19937 engine(1);
    Real sum = 0;
    for (int i = 0; i < 300; ++i) sum += sample(coin, engine) + Real(sample(predictive(die, 100), engine)[1]) / 100;
    CHECK(bool(abs(sum / 300 - 1) < Real(0.0625))); // the means are 2/3 and 1/3; this is 4.5 standard errors
    CHECK_REFUSED("alpha must be positive and finite, but is -1", cj::beta_distribution<Real>(-1, 1));
}
