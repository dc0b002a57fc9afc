// The posterior odds that a group stands apart, were the population that of one node of the grid.
#pragma once

#include <conjugate/detail/shrink/prior_grid.hpp>

namespace conjugate::detail {

/// The odds are the prior odds times the ratio of two evidences, each of which is three rising factorials. Groups come
/// in order of their successes, so the part that depends on those is kept from one group to the next.
class apart_odds {
public:
    CONJUGATE_ON_DEMAND explicit apart_odds(const rate_prior& ordinary)
        : ordinary_(ordinary), apart_(apart_prior(ordinary.mean)), ordinary_failures_(ordinary.beta()),
          apart_failures_(apart_.beta()), apart_totals_(apart_.concentration) {}

    [[nodiscard]] const rate_prior& ordinary() const { return ordinary_; }
    [[nodiscard]] const rate_prior& apart() const { return apart_; }

    /// `log_ordinary_total` is the log rising factorial of A and the group's trials, which a whole row shares. The odds
    /// are kept within e^200 of 1, so that neither share of a weight underflows.
    CONJUGATE_ON_DEMAND double of(const trials& group, double log_ordinary_total) {
        constexpr double largest_log = 200;
        return exp(
            std::clamp(log_apart_odds + log_evidence_ratio(group, log_ordinary_total), -largest_log, largest_log));
    }

private:
    CONJUGATE_ON_DEMAND double log_evidence_ratio(const trials& group, double log_ordinary_total) {
        if (to<double>(group.total()) > most_plain_trials)
            return apart_.log_evidence(group) - ordinary_.log_evidence(group);
        if (group.successes() != successes_) {
            successes_ = group.successes();
            of_successes_ = rising_factorial(apart_.alpha()).log_at(successes_) -
                            rising_factorial(ordinary_.alpha()).log_at(successes_);
        }
        return of_successes_ + (apart_failures_.log_at(group.failures()) - apart_totals_.log_at(group.total())) -
               (ordinary_failures_.log_at(group.failures()) - log_ordinary_total);
    }

    rate_prior ordinary_;
    rate_prior apart_;
    rising_factorial ordinary_failures_;
    rising_factorial apart_failures_;
    rising_factorial apart_totals_;
    std::int64_t successes_ = 0;
    double of_successes_ = 0;
};

} // namespace conjugate::detail
