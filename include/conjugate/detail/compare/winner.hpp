// Which arms beat which by more than chance. `level` is how often an arm may beat an equal rival.
//
// By Ville's inequality, a ratio of marginal likelihoods ever reaches 1 / level with no more than that chance, so it
// serves at any look. At one look, a p-value does.
#pragma once

#include <conjugate/core/looks.hpp>
#include <conjugate/detail/compare/adjusted.hpp>
#include <conjugate/detail/compare/lead.hpp>

namespace conjugate::detail {

/// The level of each of that many claims, any of which could be the lucky one (Bonferroni).
inline double one_sided_level(double confidence, std::size_t claims) {
    // Small counts can give exactly a round chance, such as 1/40. Rounding must not decide whether that counts.
    constexpr double tie_margin = 1e-10;
    return (1 - confidence) / to<double>(claims) * (1 + tie_margin);
}

CONJUGATE_ON_DEMAND inline bool is_clear_lead(const arm_pair<trials>& pair, looks plan, double level) {
    lead ahead;
    for (const auto& each : pair.strata) ahead.add_stratum(*each.samples[0], *each.samples[1]);
    if (evidence_of_lead(ahead) * level >= 1) return true;
    if (plan == looks::any) return false;
    if (pair.strata.size() > 1) return chance_of_such_a_lead(ahead) <= level;
    return chance_of_such_a_lead(*pair.strata[0].samples[0], *pair.strata[0].samples[1]) <= level;
}

/// The p-value is the chance that the rival at its guarded best is not behind the arm at its guarded worst. For any
/// look, it becomes a normal lead of that significance, in units of one score's standard deviation. That is right for
/// large samples (Waudby-Smith et al. 2024), and the guards cover the small ones. It is measured, and not proved.
CONJUGATE_ON_DEMAND inline bool is_clear_lead(const arm_pair<score_sample>& pair, looks plan, double level) {
    const score_law<double> worst = adjusted(pair, 0).guarded_laws()[0];
    const score_law<double> rivals_best = adjusted(pair, 1).guarded_laws()[1];
    if (worst.is_constant() && rivals_best.is_constant()) return false; // a tie, which rounding may hide
    const double p_value = chance_above(rivals_best, worst, 0);
    if (p_value > level) return false;
    const double z = normal_deviate(p_value);
    return plan == looks::one || evidence_of_lead({z * sqrt(pair.weight), pair.weight}) * level >= 1;
}

template <class Sample> bool beats(const arm_pair<Sample>& pair, looks plan, double level) {
    return pair.difference() > 0 && level > 0 && is_clear_lead(pair, plan, level);
}

template <class Sample>
std::optional<std::size_t> winner_of(const strata_table<Sample>& table, looks plan, double confidence) {
    if (table.arms() == 1) return std::nullopt;
    std::size_t leader = 0; // If any arm is ahead of all the others, this ends at it.
    for (std::size_t arm = 1; arm < table.arms(); ++arm)
        if (table.pair(arm, leader).difference() > 0) leader = arm;
    const double level = one_sided_level(confidence, 2); // either of two equal arms could lead
    for (std::size_t rival = 0; rival < table.arms(); ++rival)
        if (rival != leader && !beats(table.pair(leader, rival), plan, level)) return std::nullopt;
    return leader;
}

template <class Sample>
std::vector<std::size_t> arms_that_beat(const strata_table<Sample>& table, std::size_t control, looks plan,
                                        double confidence) {
    // A lone rival of the control gets no more than a winner does, so that the two verdicts agree.
    const double level = one_sided_level(confidence, larger<std::size_t>(table.arms() - 1, 2));
    std::vector<std::size_t> above;
    if (table.size_of_arm(control) == 0) return above;
    for (std::size_t arm = 0; arm < table.arms(); ++arm)
        if (arm != control && table.size_of_arm(arm) > 0 && beats(table.checked_pair(arm, control), plan, level))
            above.push_back(arm);
    return above;
}

} // namespace conjugate::detail
