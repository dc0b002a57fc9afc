// What the groups say of their population: the posterior density of u = log A and v = logit mu.
//
// A group's likelihood is in proportion to its evidence as an ordinary group, times 1 + the odds that it stands apart.
// The product of the evidences needs only each column of counts. The odds need a pass over the groups, which is where
// the time goes, and so that pass takes no log and no exponential.
#pragma once

#include <conjugate/detail/shrink/population.hpp>
#include <conjugate/detail/shrink/rising_factorials.hpp>

#include <map>

namespace conjugate::detail {

/// Groups with the same counts.
struct repeated_group {
    trials counts;
    std::int64_t copies;
};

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
            by_copies_[copies].push_back({&successes_.ratio(counts.successes()), &failures_.ratio(counts.failures()),
                                          &totals_.ratio(counts.total())});
        }
    }

    prior_posterior(const prior_posterior&) = delete; // it points into itself
    prior_posterior& operator=(const prior_posterior&) = delete;

    [[nodiscard]] double all_trials() const { return all_trials_; }
    [[nodiscard]] double most_trials() const { return most_trials_; } // of any one group

    /// The log of the density of (u, v), up to a constant.
    double log_density(double u, double v) {
        const rate_prior ordinary{from_logit(v), exp(u)};
        const rate_prior apart = apart_prior(ordinary.mean);
        compensated<double> sum{log_hyperprior(ordinary)};
        if (all_trials_ > most_plain_trials) {
            for (const auto& [counts, copies] : groups_) {
                const double first = log_evidence_of(counts, {ordinary.alpha(), ordinary.beta()});
                const double second = log_evidence_of(counts, {apart.alpha(), apart.beta()}) + log_apart_odds;
                sum += to<double>(copies) * (larger(first, second) + log(1 + exp(-smaller(abs(first - second), 40.0))));
            }
            return sum.value();
        }
        sum += successes_.sum_of_logs(ordinary.alpha());
        sum += failures_.sum_of_logs(ordinary.beta());
        sum += -totals_.sum_of_logs(ordinary.concentration);
        successes_.set_ratios(apart.alpha(), ordinary.alpha());
        failures_.set_ratios(apart.beta(), ordinary.beta());
        totals_.set_ratios(ordinary.concentration, apart.concentration);
        for (const auto& [copies, groups] : by_copies_) sum += to<double>(copies) * sum_of_log_one_plus_odds(groups);
        return sum.value();
    }

private:
    /// A group's three ratios, one in each column. Their product is the ratio of its two evidences.
    using group_ratios = std::array<const scaled_product*, 3>;

    template <class Member> [[nodiscard]] grouped_counts column_of(Member count) const {
        count_grouper column;
        for (const auto& [counts, copies] : groups_)
            for (std::int64_t copy = 0; copy < copies; ++copy) column.add((counts.*count)());
        return column.nonzero();
    }

    [[nodiscard]] double sum_of_log_one_plus_odds(std::span<const group_ratios> groups) const {
        constexpr std::int64_t largest_power = 60; // beyond it, either 1 or the odds are lost in rounding
        constexpr std::size_t block = 16;          // so many factors cannot overflow
        const double prior_odds = exp(log_apart_odds);
        scaled_product product;
        for (std::size_t begin = 0; begin < groups.size(); begin += block) {
            double factors = 1;
            for (const auto& [first, second, third] : groups.subspan(begin, smaller(block, groups.size() - begin))) {
                const std::int64_t power = first->power + second->power + third->power;
                const std::int64_t capped = smaller(power, largest_power);
                const double fraction = prior_odds * first->fraction * second->fraction * third->fraction;
                factors *= 1 + fraction * scaled_product::two_to(larger(capped, -largest_power));
                product.power += power - capped;
            }
            product.multiply(factors);
        }
        return product.log_value();
    }

    Groups groups_;
    rising_column<grouped_counts> successes_;
    rising_column<grouped_counts> failures_;
    rising_column<grouped_counts> totals_;
    std::map<std::int64_t, std::vector<group_ratios>> by_copies_;
    double all_trials_ = 0;
    double most_trials_ = 0;
};

} // namespace conjugate::detail
