/// @file
/// How far apart are the arms, and where does each stand? Each interval is for one look.
///
/// Every function throws `std::domain_error` if there are no arms or no strata, the strata's sizes differ, an index is
/// no arm's, or the mass is outside [0, 1].
#pragma once

#include <conjugate/detail/compare/standardised.hpp>

namespace conjugate {

/// An arm's rate or mean score against a rival's, from the strata that those two share, with no prior. The sign of the
/// difference never disagrees with a verdict.
/// @param groups A `trials` or a `score_counts` for each arm, or strata of those.
/// @param arm, rival Two indices.
/// @param mass How often each interval holds the truth. The upper end of a lift may be +inf.
/// @throws std::domain_error also if the two are one arm, or share no data.
/// @cost Linear in the strata times the arms, and about a dozen integrals.
template <any_experiment Groups = std::initializer_list<trials>>
[[nodiscard]] contrast contrast_of(Groups&& groups, count arm, count rival, double mass = 0.95) {
    constexpr const char* function = "contrast_of";
    detail::check_probability(function, "mass", mass);
    const std::array both{static_cast<std::size_t>(arm.value()), static_cast<std::size_t>(rival.value())};
    const auto table = detail::table_of(function, groups, both);
    detail::checked_index(function, "arm", arm, table.arms());
    detail::checked_index(function, "rival", rival, table.arms());
    if (both[0] == both[1]) detail::fail(function, "arm and rival must differ, but both are ", both[0]);
    return detail::contrast_in(table.checked_pair(both[0], both[1]), mass);
}

/// contrast_of() for a brace list of scores.
template <std::same_as<score_counts> Group>
[[nodiscard]] contrast contrast_of(std::initializer_list<Group> groups, count arm, count rival, double mass = 0.95) {
    return contrast_of(std::span(groups), arm, rival, mass);
}

/// The share of all the observations that lie in strata where the control meets another arm.
/// @param strata Of rates or of scores.
/// @param control By default, the largest arm.
/// @cost Linear in the data.
template <strata_list Strata>
[[nodiscard]] double comparable_share(Strata&& strata, std::optional<count> control = {}) {
    const auto table = detail::table_of("comparable_share", strata);
    return detail::share_compared(table, detail::reference_in(table, control));
}

/// Each arm's trials, as if all had seen one mix of the strata. Each keeps the lift over the control that
/// `contrast_of` finds, and their number is that of a plain sample with the same variance. Use them in place of the
/// arms' sums, for posteriors.
/// @param strata Of rates.
/// @param control By default, the largest arm.
/// @throws std::domain_error also if, of several strata, the `comparable_share` is under half, or an arm with data
/// shares none with the control.
/// @cost Linear in the strata times the arms.
template <rate_strata Strata>
[[nodiscard]] std::vector<trials> standardised_trials(Strata&& strata, std::optional<count> control = {}) {
    return detail::standardised_rates(detail::table_of("standardised_trials", strata), control);
}

/// Each arm's mean score, with an interval that is guarded as a verdict is. Over strata, the means are for one mix of
/// them, and each keeps its difference from the control's. An arm with no data gets the whole scale.
/// @param groups A `score_counts` for each arm, or strata of those.
/// @param mass How often each interval holds the true mean.
/// @param control By default, the largest arm.
/// @throws std::domain_error as `standardised_trials` does, or if there are no observations.
/// @cost That of sorting the distinct scores.
template <score_experiment Groups = std::initializer_list<score_counts>>
[[nodiscard]] std::vector<estimate> arm_means(Groups&& groups, double mass = 0.95, std::optional<count> control = {}) {
    detail::check_probability("arm_means", "mass", mass);
    const detail::standardised_scores all(detail::table_of("arm_means", groups), control);
    return detail::tabulate<estimate>(all.arms.size(), [&](std::size_t i) { return all.mean_of_arm(i, mass); });
}

/// The posterior of each of those means, for `probability_best` and the other comparisons. The prior is two
/// observations, spread evenly over the distinct scores of all the arms. For scores of 0 and 1, it is the uniform one.
/// @throws std::domain_error as `arm_means` does.
/// @cost That of sorting the distinct scores.
template <score_experiment Groups = std::initializer_list<score_counts>>
[[nodiscard]] std::vector<mean_score_distribution<double>> arm_posteriors(Groups&& groups,
                                                                          std::optional<count> control = {}) {
    const detail::standardised_scores all(detail::table_of("arm_posteriors", groups), control);
    return detail::tabulate<mean_score_distribution<double>>(
        all.arms.size(), [&](std::size_t i) { return detail::mean_score_of(all.arms[i].seen(), all.prior); });
}

} // namespace conjugate
