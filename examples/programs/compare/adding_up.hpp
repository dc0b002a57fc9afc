// Does a lead come from adding up rows that differ, such as days with different splits?
#pragma once

#include "strata.hpp"

namespace example {

/// What adding up the strata does to the arm with the higher mean and one other, which are the two arms of each
/// stratum. A rate is the mean of scores of 0 and 1.
struct effect_of_adding {
    bool reverses = false;         ///< The higher arm is the lower within the strata.
    bool flatters = false;         ///< It had more of its trials in the high strata than a fair split would give it.
    bool only_sorts_zeros = false; ///< The column just tells whose score is 0, as "converted" does beside revenue.

    effect_of_adding(const strata<tally>& pair, bool may_be_amount) {
        double higher_size = 0;
        tally both;
        for (const auto& stratum : pair) {
            higher_size += size_of(stratum[0]);
            for (const tally& each : stratum) add_to(both, each);
        }
        if (both.empty()) return;
        const double share = higher_size / size_of(both);
        const double overall_mean = mean_of(both);

        double lead_within = 0; // The higher arm's sum, less that expected at each stratum's own mean.
        double windfall = 0;    // The part of its sum that it owes to where its trials fell.
        double windfall_variance = 0;
        double comparable_trials = 0;
        only_sorts_zeros = has_zero(both);
        for (const auto& stratum : pair) {
            tally sum = stratum[0];
            add_to(sum, stratum[1]);
            tidy(sum);
            const double own = size_of(stratum[0]);
            const double size = size_of(sum);
            const double advantage = mean_of(sum) - overall_mean;
            lead_within += own * (mean_of(stratum[0]) - mean_of(sum));
            windfall += own * advantage;
            windfall_variance += share * (1 - share) * size * advantage * advantage;
            if (own > 0 && own < size && sum.size() > 1) comparable_trials += size;
            if (sum.size() > 1 && has_zero(sum)) only_sorts_zeros = false;
        }

        // A column such as the amount spent goes with one row or with one outcome, so little is comparable within it.
        const double least_comparable_share = may_be_amount ? 0.05 : 0;
        if (comparable_trials <= least_comparable_share * size_of(both)) return;
        const double rounding = 1e-9 * std::sqrt(variance_of(both));
        constexpr double deviations_of_chance = 3;
        reverses = lead_within < -rounding && windfall > -lead_within + rounding;
        flatters = windfall > deviations_of_chance * std::sqrt(windfall_variance) + rounding;
    }

private:
    static bool has_zero(const tally& list) { return std::ranges::count(list, 0.0, &scored_count::score) > 0; }
};

} // namespace example
