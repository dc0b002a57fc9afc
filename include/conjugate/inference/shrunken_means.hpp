/// @file
/// What is each group's mean rating or amount? The groups show how such means are spread, and each is pulled towards
/// the others.
#pragma once

#include <conjugate/detail/shrink/score_inputs.hpp>

namespace conjugate {

/// The prior that the groups' means suggest, for shrunken_mean().
///
/// The scores are ratings if every group lists the same ones, or if they span at most 20 of their least step. The prior
/// is then a Dirichlet. Otherwise they are amounts, and the true means are log-normal. Its spread is the widest that
/// the groups leave plausible, so a few groups give a weak prior. If the means go with the number of observations,
/// each band of sizes gets a prior of its own.
/// @param groups Their scores. A count of 0 puts a score on the scale.
/// @throws std::domain_error if no group has a score, even with a count of 0.
/// @cost That of sorting the groups, and their distinct scores.
template <score_group_list Groups = std::initializer_list<score_counts>>
[[nodiscard]] score_prior fit_score_prior(Groups&& groups) {
    return detail::fitted_score_prior(detail::checked_score_groups("fit_score_prior", detail::stored_groups(groups)));
}

/// One group's mean score and its interval, under a prior that was fitted before.
/// @param prior From fit_score_prior(), or with the numbers of one put back.
/// @param group It may have scores that the prior has not met. With none, it gets what to expect of a new group.
/// @param mass The probability within the interval, which is equal-tailed, but stretched to reach the value.
/// @returns The value is the posterior mean for ratings, and the posterior median for amounts.
/// @throws std::domain_error unless the mass lies in [0, 1]; or if the prior is not valid, naming the member at fault.
/// @cost Linear in the prior's numbers and the group's distinct scores, after a sort.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate shrunken_mean(const score_prior& prior, const score_counts& group,
                                                                double mass = 0.95) {
    detail::check_probability("shrunken_mean", "mass", mass);
    detail::check_prior("shrunken_mean", prior);
    return detail::group_mean(prior, group, mass);
}

/// Each group's shrunken_mean(), in order, under the prior that fit_score_prior() fits to them all.
/// @throws std::domain_error unless the mass lies in [0, 1]; or if there are groups, but none has a score.
/// @cost That of the fit, and then linear in the groups.
template <score_group_list Groups = std::initializer_list<score_counts>>
[[nodiscard]] std::vector<estimate> shrunken_means(Groups&& groups, double mass = 0.95) {
    detail::check_probability("shrunken_means", "mass", mass);
    const auto& list = detail::stored_groups(groups);
    if (std::ranges::empty(list)) return {};
    const detail::score_groups all = detail::checked_score_groups("shrunken_means", list);
    const score_prior prior = detail::fitted_score_prior(all);
    return detail::tabulate<estimate>(all.size(),
                                      [&](std::size_t i) { return detail::group_mean(prior, *all[i], mass); });
}

} // namespace conjugate
