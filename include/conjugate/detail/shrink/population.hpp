// The population that the groups' rates are drawn from: a robust mixture, as in Schmidli et al. (2014), Biometrics 70.
//
// Most groups are ordinary, and their rates follow Beta(mu A, (1 - mu) A). A few stand apart, and theirs follow a wide
// Beta with the same mean mu. The code works with v = logit mu and u = log A.
#pragma once

#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/rows/cells.hpp>

namespace conjugate::detail {

/// log(1 / 199): before its counts are seen, one group in 200 is taken to stand apart. Greater odds keep such a group a
/// little more often, but add error where all the rates are nearly equal; tests/studies/shrinkage.cpp measures both.
inline constexpr double log_apart_odds = -5.293304824724492;

inline unit_point<double> from_logit(double logit) { return from_odds(exp(logit), 1.0); }

inline double logit_of(const unit_point<double>& at) {
    return log(larger(at.x, least_normal<double>())) - log(larger(at.y, least_normal<double>()));
}

/// A Beta by its mean and the sum of its shapes.
struct rate_prior {
    unit_point<double> mean;
    double concentration;

    [[nodiscard]] double alpha() const { return mean.x * concentration; }
    [[nodiscard]] double beta() const { return mean.y * concentration; }

    /// The Beta after a group's trials.
    CONJUGATE_ON_DEMAND [[nodiscard]] rate_prior updated(const trials& group) const {
        const double total = concentration + to<double>(group.total());
        const double inverse = 1 / total;
        return {
            {(alpha() + to<double>(group.successes())) * inverse, (beta() + to<double>(group.failures())) * inverse},
            total};
    }
};

/// The wide Beta. Its concentration is 1 / sqrt(mu (1 - mu)), which makes it uniform at mu = 1/2. For a rare rate that
/// lies between two choices that fail: a concentration of 2 gives almost no chance to a few times mu, and one of 1 / mu
/// almost none to fifty times mu.
inline rate_prior apart_prior(const unit_point<double>& mean) { return {mean, 1 / sqrt(mean.x * mean.y)}; }

/// Up to this many trials, the logs of the evidences of sequences cancel to within about 1e-6.
inline constexpr double most_plain_trials = 1e9;

/// The log of the chance of the group's counts. Its terms do not cancel, however large the counts are.
CONJUGATE_ON_DEMAND inline double log_evidence_of(const trials& group, const shape_pair<double>& prior) {
    return log_compound_mass<double>(cells_of(group), group.total(), prior.shapes()).value;
}

/// The two Betas of one (u, v).
struct rate_population {
    rate_prior ordinary;
    rate_prior apart = apart_prior(ordinary.mean);
    fixed_beta<double> ordinary_shapes{ordinary.alpha(), ordinary.beta()};
    fixed_beta<double> apart_shapes{apart.alpha(), apart.beta()};

    /// The posterior odds that the group stands apart. They are kept within e^200 of 1, so that no weight underflows.
    CONJUGATE_ON_DEMAND [[nodiscard]] double apart_odds(const trials& group) const {
        const auto log_evidence = [&](const fixed_beta<double>& prior) {
            return to<double>(group.total()) > most_plain_trials
                       ? log_evidence_of(group, prior)
                       : log_sequence_mass(group.successes(), group.failures(), prior);
        };
        return exp(
            std::clamp(log_apart_odds + (log_evidence(apart_shapes) - log_evidence(ordinary_shapes)), -200.0, 200.0));
    }
};

/// The log of the prior density of (u, v), up to a constant. The mean mu is uniform, and A has the density
/// (1 + A)^(-3/2) / 2: a proper form of the prior in Gelman et al., Bayesian Data Analysis, section 5.3.
inline double log_hyperprior(const rate_prior& ordinary) {
    const double concentration = ordinary.concentration;
    return log(concentration * ordinary.mean.x * ordinary.mean.y) - 1.5 * log(1 + concentration);
}

} // namespace conjugate::detail
