// Is one arm's mean score above another's by more than chance, at one look?
#pragma once

#include "support/mean_score.hpp"

#include <conjugate/inference/compare.hpp>

#include <boost/math/distributions/normal.hpp>

namespace example {

/// For each arm, one tally with the same mix of the strata. Within a stratum, every arm is weighted down to the size of
/// the smallest. An arm's weights are then raised together until the greatest is 1, so they never overstate its data.
/// @param strata For each day or segment, the tally of each arm.
inline std::vector<tally> on_common_mix(const std::vector<std::vector<tally>>& strata) {
    std::vector<tally> arms(strata.front().size());
    std::vector<double> heaviest(arms.size());
    for (const auto& stratum : strata) {
        const double smallest = size_of(*std::ranges::min_element(stratum, {}, size_of));
        for (std::size_t i = 0; i < arms.size(); ++i) {
            const double weight = strata.size() == 1 ? 1 : smallest == 0 ? 0 : smallest / size_of(stratum[i]);
            add_to(arms[i], stratum[i], weight);
            heaviest[i] = std::max(heaviest[i], weight);
        }
    }
    constexpr double merged_width = 0.04; // The variance falls by less than 0.1%.
    for (std::size_t i = 0; i < arms.size(); ++i) {
        for (scored_count& each : arms[i]) each.count /= heaviest[i];
        arms[i] = coarsened(std::move(arms[i]), merged_width);
    }
    return arms;
}

/// Whether it stays ahead with one more of the lowest score, when the other gets one more of the highest. The range is
/// that of all the arms, so a small arm is credited with the rare large amount that it has not yet had time to see.
inline bool is_clearly_above(const tally& high, const tally& low, score_range range, double confidence) {
    if (high.empty() || low.empty() || mean_of(high) <= mean_of(low)) return false;
    return probability_greater(range.at_worst(high), range.at_best(low)) >= (1 + confidence) / 2;
}

/// The observations on each arm with which is_clearly_above() would find the gap between two different means. It is
/// the normal formula, for a gap that the two added scores narrow by (highest - lowest) / n.
inline double size_to_find_gap(const tally& first, const tally& second, score_range range, double power,
                               double confidence) {
    const boost::math::normal normal;
    const double deviations = quantile(complement(normal, (1 - confidence) / 2)) + quantile(normal, power);
    const double gap = std::abs(mean_of(first) - mean_of(second));
    const double noise = deviations * std::sqrt(variance_of(first) + variance_of(second)) / gap;
    const double root = (noise + std::sqrt(noise * noise + 4 * (range.highest - range.lowest) / gap)) / 2;
    return root * root;
}

} // namespace example
