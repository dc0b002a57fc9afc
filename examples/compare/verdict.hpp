// What the data have earned: a winner at any look, a winner at one look, or none.
#pragma once

#include "strata.hpp"

#include <conjugate/inference/verdict.hpp>

namespace example {

enum class standing { none, best_at_one_look, best };

/// The strata with each arm's successes and failures swapped, if lower is better.
inline strata as_merits(strata all, bool is_lower_better) {
    if (!is_lower_better) return all;
    for (auto& stratum : all)
        for (auto& group : stratum)
            group = {conjugate::successes(group.failures()), conjugate::failures(group.successes())};
    return all;
}

inline standing standing_of(std::size_t arm, const strata& merits, double confidence) {
    if (clear_winner(merits, conjugate::looks::any, confidence) == arm) return standing::best;
    return clear_winner(merits, conjugate::looks::one, confidence) == arm ? standing::best_at_one_look : standing::none;
}

inline double rate_of(const conjugate::trials& group) {
    return group.total() == 0 ? 0 : static_cast<double>(group.successes()) / static_cast<double>(group.total());
}

/// What adding up the strata does to a leader and one rival, which are the two arms of each stratum.
struct effect_of_adding {
    bool reverses = false; ///< The leader is behind within the strata.
    bool flatters = false; ///< It had more of its trials in the good strata than a fair split would give it.

    effect_of_adding(const strata& pair, bool may_be_amount) {
        conjugate::trials leader;
        conjugate::trials both;
        for (const auto& stratum : pair) {
            leader += stratum[0];
            both += stratum[0] + stratum[1];
        }
        if (both.total() == 0) return;
        const double share = static_cast<double>(leader.total()) / static_cast<double>(both.total());

        double lead_within = 0; // The leader's successes, less those expected at each stratum's own rate.
        double windfall = 0;    // The successes that it owes to where its trials fell.
        double windfall_variance = 0;
        double comparable_trials = 0;
        for (const auto& stratum : pair) {
            const conjugate::trials sum = stratum[0] + stratum[1];
            const auto own = static_cast<double>(stratum[0].total());
            const auto size = static_cast<double>(sum.total());
            const double advantage = rate_of(sum) - rate_of(both);
            lead_within += own * (rate_of(stratum[0]) - rate_of(sum));
            windfall += own * advantage;
            windfall_variance += share * (1 - share) * size * advantage * advantage;
            if (own > 0 && own < size && sum.successes() > 0 && sum.failures() > 0) comparable_trials += size;
        }

        // A column such as the amount spent goes with one row or with one outcome, so little is comparable within it.
        const double least_comparable_share = may_be_amount ? 0.05 : 0;
        if (comparable_trials <= least_comparable_share * static_cast<double>(both.total())) return;
        constexpr double rounding = 1e-9;
        constexpr double deviations_of_chance = 3;
        reverses = lead_within < -rounding && windfall > -lead_within + rounding;
        flatters = windfall > deviations_of_chance * std::sqrt(windfall_variance) + rounding;
    }
};

struct verdict {
    std::size_t leader = 0;
    standing earned = standing::none;
    const column_sums* spoiled_by = nullptr; ///< The column within which the leader's lead is gone, if there is one.

    /// Where adding up a column's rows flattered the leader, it keeps only what it earns within that column too.
    void check_within(const column_sums& column, std::size_t rival, bool is_lower_better, double confidence) {
        const strata pair = as_merits(column.of_arms({leader, rival}), is_lower_better);
        const effect_of_adding effect(pair, column.may_be_amount);
        const standing within = effect.flatters ? standing_of(0, pair, confidence) : earned;
        if (effect.reverses || (within == standing::none && earned != standing::none)) spoiled_by = &column;
        earned = spoiled_by ? standing::none : std::min(earned, within);
    }
};

} // namespace example
