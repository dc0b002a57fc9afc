// The library's verdicts on the arms, and whether they owe anything to adding up the rows.
#pragma once

#include "strata.hpp"

#include <conjugate/inference/verdict.hpp>

namespace example {

namespace cj = conjugate;

/// What a claim has earned: nothing, belief at one planned look, or belief at any.
enum class standing { none, at_one_look, at_any_look };

struct verdicts {
    std::vector<standing> best;         ///< For each arm. At most one has any.
    std::vector<standing> over_control; ///< For each arm.

    [[nodiscard]] bool has_any() const {
        return std::max(std::ranges::max(best), std::ranges::max(over_control)) != standing::none;
    }
};

template <class Group> bool share_data(const strata<Group>& data, std::size_t first, std::size_t second) {
    return any_of(data, [&](const auto& arms) { return arms[first].total() > 0 && arms[second].total() > 0; });
}

/// The data with its best outcome on top, as the library takes it.
inline cj::trials turned(const cj::trials& data) {
    return {cj::successes(data.failures()), cj::failures(data.successes())};
}

inline cj::score_counts turned(const cj::score_counts& data) {
    cj::score_counts merits;
    for (const auto& [score, times] : data) merits.observe(-score, times);
    return merits;
}

template <class Group> strata<Group> merits_of(strata<Group> data, bool is_lower_better) {
    if (!is_lower_better) return data;
    for (auto& arms : data)
        for (Group& each : arms) each = turned(each);
    return data;
}

template <class Group> verdicts judge(strata<Group> merits, std::size_t control, double confidence) {
    const std::size_t arms = merits[0].size();
    verdicts found{std::vector(arms, standing::none), std::vector(arms, standing::none)};
    const std::pair<cj::looks, standing> plans[] = {{cj::looks::one, standing::at_one_look},
                                                    {cj::looks::any, standing::at_any_look}};
    for (const auto& [plan, earned] : plans)
        if (const auto winner = clear_winner(merits, plan, confidence)) found.best[*winner] = earned;
    for (std::size_t i = 0; i < arms; ++i) { // An arm that never met the control cannot be said to beat it.
        if (share_data(merits, i, control)) continue;
        for (auto& stratum : merits) stratum[i] = {};
    }
    for (const auto& [plan, earned] : plans)
        for (const std::size_t i : arms_above(merits, control, plan, confidence)) found.over_control[i] = earned;
    for (std::size_t i = 0; i < arms; ++i) // The best arm has beaten every other.
        if (i != control) found.over_control[i] = std::max(found.over_control[i], found.best[i]);
    return found;
}

inline constexpr double least_split_p_value = 0.01;

/// Whether the arms can be compared within these strata, and were split differently between them. A column that is
/// worked out from each row leaves little to compare. So do days on which one arm ran alone, but those count.
template <class Group> bool may_mislead(const strata<Group>& data, bool is_period) {
    const double share = cj::comparable_share(data);
    return (is_period ? share > 0 : share >= 0.5) && cj::split_p_value(data) < least_split_p_value;
}

/// Keeps only what is also earned within the strata. Returns an arm that has lost all of a claim, if any has.
inline std::optional<std::size_t> keep_common(verdicts& added_up, const verdicts& within) {
    std::optional<std::size_t> spoiled;
    for (const auto claims : {&verdicts::best, &verdicts::over_control}) {
        for (std::size_t i = 0; i < added_up.best.size(); ++i) {
            standing& claim = (added_up.*claims)[i];
            if (!spoiled && claim != standing::none && (within.*claims)[i] == standing::none) spoiled = i;
            claim = std::min(claim, (within.*claims)[i]);
        }
    }
    return spoiled;
}

} // namespace example
