// The population that the groups' rates are drawn from: a robust mixture, as in Schmidli et al. (2014), Biometrics 70.
//
// Most groups are ordinary, and their rates follow Beta(mu A, (1 - mu) A). A few stand apart, and theirs follow a wide
// Beta with the same mean mu. The code works with v = logit mu and u = log A.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/shrink/rising_factorials.hpp>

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

    /// The log of the chance of the group's counts. Its terms do not cancel, however large the counts are.
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_evidence(const trials& group) const {
        return log_compound_mass<double>(std::array{group.successes(), group.failures()}, group.total(),
                                         std::array{alpha(), beta()})
            .value;
    }
};

/// The wide Beta. Its concentration is 1 / sqrt(mu (1 - mu)), which makes it uniform at mu = 1/2. For a rare rate that
/// lies between two choices that fail: a concentration of 2 gives almost no chance to a few times mu, and one of 1 / mu
/// almost none to fifty times mu.
inline rate_prior apart_prior(const unit_point<double>& mean) { return {mean, 1 / sqrt(mean.x * mean.y)}; }

/// Up to this many trials, an evidence is taken from three rising factorials, whose logs cancel to within about 1e-6.
inline constexpr double most_plain_trials = 1e9;

/// The two Betas of one (u, v).
class rate_population {
public:
    CONJUGATE_ON_DEMAND explicit rate_population(const rate_prior& ordinary) : ordinary_(ordinary) {}

    [[nodiscard]] const rate_prior& ordinary() const { return ordinary_; }
    [[nodiscard]] const rate_prior& apart() const { return apart_; }

    /// The posterior odds that the group stands apart. They are kept within e^200 of 1, so that no weight underflows.
    CONJUGATE_ON_DEMAND double apart_odds(const trials& group) {
        return exp(std::clamp(log_apart_odds + log_evidence_ratio(group), -200.0, 200.0));
    }

private:
    /// Groups come in order of their successes, so the part that depends on those is kept from one to the next.
    CONJUGATE_ON_DEMAND double log_evidence_ratio(const trials& group) {
        if (to<double>(group.total()) > most_plain_trials)
            return apart_.log_evidence(group) - ordinary_.log_evidence(group);
        if (group.successes() != last_successes_) of_last_successes_ = successes_.log_at(group.successes());
        last_successes_ = group.successes();
        return of_last_successes_ + (failures_.log_at(group.failures()) - totals_.log_at(group.total()));
    }

    rate_prior ordinary_;
    rate_prior apart_ = apart_prior(ordinary_.mean);
    rising_ratio successes_{apart_.alpha(), ordinary_.alpha()};
    rising_ratio failures_{apart_.beta(), ordinary_.beta()};
    rising_ratio totals_{apart_.concentration, ordinary_.concentration};
    std::int64_t last_successes_ = 0;
    double of_last_successes_ = 0;
};

/// The log of the prior density of (u, v), up to a constant. The mean mu is uniform, and A has the density
/// (1 + A)^(-3/2) / 2: a proper form of the prior in Gelman et al., Bayesian Data Analysis, section 5.3.
inline double log_hyperprior(const rate_prior& ordinary) {
    const double concentration = ordinary.concentration;
    return log(concentration * ordinary.mean.x * ordinary.mean.y) - 1.5 * log(1 + concentration);
}

} // namespace conjugate::detail
