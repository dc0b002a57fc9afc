// The arm that beats every rival by more than chance.
#pragma once

#include <conjugate/core/looks.hpp>
#include <conjugate/detail/compare/strata.hpp>

namespace conjugate::detail {

/// How often an arm may beat an equal rival. Either of two can be the lucky one, so each gets half of the doubt.
inline double doubt_for_one_side(double confidence) {
    // Small counts can give exactly a round chance, such as 1/40. Rounding must not decide whether that counts.
    constexpr double tie_margin = 1e-10;
    return (1 - confidence) / 2 * (1 + tie_margin);
}

CONJUGATE_ON_DEMAND inline bool beats(const strata_table& table, std::size_t arm, std::size_t rival, looks plan,
                                      double allowed_doubt) {
    const lead ahead = table.lead_of(arm, rival);
    if (ahead.excess <= 0 || allowed_doubt == 0) return false;
    // By Ville's inequality, a ratio of marginal likelihoods ever reaches 1 / doubt with no more than that chance.
    if (evidence_of_lead(ahead) * allowed_doubt >= 1) return true;
    if (plan == looks::any) return false;
    if (table.strata() > 1) return chance_of_such_a_lead(ahead) <= allowed_doubt;
    return chance_of_such_a_lead(table.stratum(0)[arm], table.stratum(0)[rival]) <= allowed_doubt;
}

CONJUGATE_ON_DEMAND inline std::optional<std::size_t> winner_of(const strata_table& table, looks plan,
                                                                double confidence) {
    if (table.arms() == 1) return std::nullopt;
    std::size_t leader = 0; // If any arm is ahead of all the others, this ends at it.
    for (std::size_t arm = 1; arm < table.arms(); ++arm)
        if (table.lead_of(arm, leader).excess > 0) leader = arm;
    for (std::size_t rival = 0; rival < table.arms(); ++rival)
        if (rival != leader && !beats(table, leader, rival, plan, doubt_for_one_side(confidence))) return std::nullopt;
    return leader;
}

} // namespace conjugate::detail
