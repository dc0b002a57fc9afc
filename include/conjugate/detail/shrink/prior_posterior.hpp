// What the groups say of their population: the posterior density of u = log A and v = logit mu.
#pragma once

#include <conjugate/detail/shrink/population.hpp>
#include <conjugate/detail/shrink/rising_factorials.hpp>
#include <conjugate/detail/support/lists.hpp>

namespace conjugate::detail {

/// Groups with the same counts.
struct repeated_group {
    trials counts;
    std::int64_t copies;
};

/// Up to this many trials, an evidence is taken from three rising factorials, whose logs cancel to within about 1e-6.
inline constexpr double most_plain_trials = 1e9;

/// `Groups` is a span of repeated_group. This and its users are templates so that they cost little to compile until
/// they are called.
template <class Groups> class prior_posterior {
public:
    /// The groups must outlive this.
    explicit prior_posterior(Groups groups)
        : groups_(groups), successes_(column_of(&trials::successes)), failures_(column_of(&trials::failures)),
          totals_(column_of(&trials::total)) {
        for (const auto& [counts, copies] : groups) {
            all_trials_ += to<double>(copies) * to<double>(counts.total());
            most_trials_ = larger(most_trials_, to<double>(counts.total()));
        }
    }

    [[nodiscard]] Groups groups() const { return groups_; }
    [[nodiscard]] double all_trials() const { return all_trials_; }
    [[nodiscard]] double most_trials() const { return most_trials_; } // of any one group

    /// The log of the density of (u, v), up to a constant.
    double log_density(double u, double v) {
        const rate_prior ordinary{from_logit(v), exp(u)};
        const rate_prior apart = apart_prior(ordinary.mean);
        if (all_trials_ > most_plain_trials)
            return log_hyperprior(ordinary) + log_likelihood([&](std::size_t i) {
                       return log_pair{ordinary.log_evidence(groups_[i].counts), apart.log_evidence(groups_[i].counts)};
                   });
        successes_.set_shapes(ordinary.alpha(), apart.alpha());
        failures_.set_shapes(ordinary.beta(), apart.beta());
        totals_.set_shapes(ordinary.concentration, apart.concentration);
        return log_hyperprior(ordinary) + log_likelihood([&](std::size_t i) {
                   return log_pair{successes_.ordinary(i) + failures_.ordinary(i) - totals_.ordinary(i),
                                   successes_.apart(i) + failures_.apart(i) - totals_.apart(i)};
               });
    }

private:
    /// The logs of a group's two evidences.
    struct log_pair {
        double ordinary;
        double apart;
    };

    template <class Member> [[nodiscard]] rising_column column_of(Member count) const {
        return rising_column(
            tabulate<std::int64_t>(groups_.size(), [&](std::size_t i) { return (groups_[i].counts.*count)(); }));
    }

    /// Up to a constant. A group's likelihood is the sum of its two evidences, each times its prior chance. That is the
    /// greater term times a factor between 1 and 2, and many such factors can share one log.
    template <class Evidences> [[nodiscard]] double log_likelihood(Evidences log_evidences_of) const {
        constexpr std::size_t block = 512; // so many factors cannot overflow
        constexpr double beyond_rounding = 37;
        compensated<double> sum;
        for (std::size_t begin = 0; begin < groups_.size(); begin += block) {
            double logs = 0;
            double product = 1;
            for (std::size_t i = begin; i < smaller(begin + block, groups_.size()); ++i) {
                const log_pair evidences = log_evidences_of(i);
                const double apart = evidences.apart + log_apart_odds;
                const double factor = 1 + exp(-smaller(abs(apart - evidences.ordinary), beyond_rounding));
                const auto copies = to<double>(groups_[i].copies);
                logs += copies * larger(apart, evidences.ordinary);
                if (copies == 1)
                    product *= factor;
                else
                    logs += copies * log(factor);
            }
            sum += logs + log(product);
        }
        return sum.value();
    }

    Groups groups_;
    rising_column successes_;
    rising_column failures_;
    rising_column totals_;
    double all_trials_ = 0;
    double most_trials_ = 0;
};

} // namespace conjugate::detail
