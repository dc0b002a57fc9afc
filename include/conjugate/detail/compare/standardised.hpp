// Every arm on one mix of the strata, though they need not all have been in the same ones.
//
// The mix is that of a reference arm and the rival with which it shares the most. Every other arm is compared with the
// reference where those two meet, and keeps that lift or difference. So no data is dropped for a third arm's absence.
#pragma once

#include <conjugate/detail/compare/contrast.hpp>

namespace conjugate::detail {

/// A rate keeps its ratio to the reference's, when that moves. Over a rate of 0, it keeps the difference.
inline void move_along(adjusted_rate& arm, const adjusted_rate& from, const adjusted_rate& to, double size) {
    const double change = (to.rate - from.rate) * (from.rate > 0 ? arm.rate / from.rate : 1);
    arm = {std::clamp(arm.rate + change, 0.0, 1.0), std::clamp(arm.miss_rate - change, 0.0, 1.0), size};
}

/// A mean keeps its difference.
CONJUGATE_ON_DEMAND inline void move_along(adjusted_scores& arm, const adjusted_scores& from, const adjusted_scores& to,
                                           double size) {
    const double change = to.mean() - from.mean();
    for (weighted_score& each : arm.scores) each.score += change;
    arm.resize(size);
}

/// The first index at which f is greatest.
template <class Function> std::size_t index_of_greatest(std::size_t size, Function f) {
    const std::vector<double> values = tabulate<double>(size, f);
    return static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
}

/// The control, or else the largest arm.
template <class Sample> std::size_t reference_in(const strata_table<Sample>& table, std::optional<count> control) {
    return control ? checked_index(table.function(), "control", *control, table.arms())
                   : index_of_greatest(table.arms(), [&](std::size_t arm) { return table.size_of_arm(arm); });
}

/// The share of all the observations that lie in strata where the reference meets another arm.
template <class Sample> double share_compared(const strata_table<Sample>& table, std::size_t reference) {
    double compared = 0;
    double all = 0;
    for (std::size_t k = 0; k < table.strata(); ++k) {
        const double own = to<double>(table.at(k, reference).total());
        double others = 0;
        for (std::size_t arm = 0; arm < table.arms(); ++arm)
            if (arm != reference) others += to<double>(table.at(k, arm).total());
        if (own > 0 && others > 0) compared += own + others;
        all += own + others;
    }
    return compared > 0 ? compared / all : 0;
}

/// Each arm, or no value for one that has no data.
template <class Adjusted, class Sample>
std::vector<std::optional<Adjusted>> standardised(const strata_table<Sample>& table, std::optional<count> control) {
    const std::size_t reference = reference_in(table, control);
    std::vector<std::optional<Adjusted>> arms(table.arms());
    if (table.strata() == 1 || table.arms() == 1) { // there is only one mix
        for (std::size_t i = 0; i < table.arms(); ++i)
            if (table.size_of_arm(i) > 0) arms[i] = adjusted(table.pair(i, i), 0);
        return arms;
    }
    if (const double share = share_compared(table, reference); share < 0.5)
        fail(table.function(), "at least half of the data must lie in strata where arm ", reference,
             " meets another, but ", floor(100 * share), "% does; use coarser strata");

    const std::size_t partner = index_of_greatest(
        table.arms(), [&](std::size_t arm) { return arm == reference ? 0 : table.pair(arm, reference).weight; });
    const auto& common = arms[reference].emplace(adjusted(table.pair(partner, reference), 1));
    for (std::size_t i = 0; i < table.arms(); ++i) {
        if (i == reference || table.size_of_arm(i) == 0) continue;
        const arm_pair<Sample> pair = table.checked_pair(i, reference);
        auto& arm = arms[i].emplace(adjusted(pair, 0));
        const auto met = adjusted(pair, 1);
        // If the reference is less well known where they meet, this arm's place beside it is that much less so.
        move_along(arm, met, common, 1 / (1 / arm.size + larger(1 / met.size - 1 / common.size, 0.0)));
    }
    return arms;
}

/// Whole trials with that rate. The rarer outcome is rounded first, and the total is then made to keep the rate.
inline trials as_trials(const adjusted_rate& arm) {
    const double rarer_rate = smaller(arm.rate, arm.miss_rate);
    const std::int64_t rarer = floor_within(rarer_rate * arm.size + 0.5, count::max);
    const std::int64_t total = floor_within((rarer > 0 ? to<double>(rarer) / rarer_rate : arm.size) + 0.5, count::max);
    return {successes(arm.rate <= arm.miss_rate ? rarer : total - rarer), out_of(total)};
}

CONJUGATE_ON_DEMAND inline std::vector<trials> standardised_rates(const strata_table<trials>& table,
                                                                  std::optional<count> control) {
    const auto arms = standardised<adjusted_rate>(table, control);
    return tabulate<trials>(arms.size(), [&](std::size_t i) {
        return table.strata() == 1 || !arms[i] ? table.at(0, i) : as_trials(*arms[i]);
    });
}

/// The arms of scores, and the scale that they share.
struct standardised_scores {
    CONJUGATE_ON_DEMAND standardised_scores(const strata_table<score_sample>& table, std::optional<count> control) {
        std::vector<double> scores;
        for (auto& arm : standardised<adjusted_scores>(table, control)) {
            if (!arm) arm = {{}, 0};
            for (const weighted_score& each : arm->scores) scores.push_back(each.score);
            arms.push_back(std::move(*arm));
        }
        if (scores.empty()) fail(table.function(), "some arm must have an observation, but none has");
        std::ranges::sort(scores);
        scores.erase(std::unique(scores.begin(), scores.end()), scores.end());
        constexpr double prior_size = 2;      // as for the uniform prior of a rate
        constexpr double merged_width = 0.25; // so light a prior need not be fine
        for (const double score : scores) prior.push_back({score, prior_size / to<double>(scores.size())});
        prior = merged(std::move(prior), merged_width);
        scale = {scores.front(), scores.back()};
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] estimate mean_of_arm(std::size_t i, double mass) const {
        if (arms[i].size == 0) return {mean_of(prior), scale.lower, scale.upper};
        const auto [worst, best] = arms[i].guarded_laws();
        const double tail = (1 - mass) / 2;
        return bounded({arms[i].mean(), worst.quantile(side::lower, tail), best.quantile(side::upper, tail)});
    }

    std::vector<adjusted_scores> arms;
    weighted_scores prior; // spread evenly over the distinct scores
    interval<double> scale{};
};

} // namespace conjugate::detail
