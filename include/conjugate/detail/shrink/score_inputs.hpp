// The checked arguments of the shrunken means.
#pragma once

#include <conjugate/detail/shrink/score_prior_fit.hpp>

namespace conjugate::detail {

/// The groups must outlive the result.
template <class Groups> score_groups checked_score_groups(const char* function, const Groups& groups) {
    score_groups pointers;
    for (const score_counts& group : groups) pointers.push_back(&group);
    if (std::ranges::all_of(pointers, [](const score_counts* group) { return group->size() == 0; }))
        fail(function, "groups must have at least one score among them, but have none");
    return pointers;
}

/// The list itself if it stores its groups, and otherwise a copy.
template <class Groups> decltype(auto) stored_groups(Groups& groups) {
    if constexpr (std::ranges::contiguous_range<const Groups>)
        return std::as_const(groups);
    else
        return copy_of(groups);
}

CONJUGATE_ON_DEMAND inline void check_prior(const char* function, const score_prior& prior) {
    check_not_empty(function, "prior.bands", prior.bands.size());
    for (std::size_t i = 0; i < prior.scale.size(); ++i) check_score(function, {"prior.scale", i}, prior.scale[i]);
    if (!(prior.origin <= 0 && prior.origin >= -2 * largest_score))
        fail(function, "prior.origin must lie in [-2e100, 0], but is ", prior.origin);
    for (std::size_t i = 0; i < prior.bands.size(); ++i) {
        const auto& [least_total, alphas, mean, between, within] = prior.bands[i];
        const argument band("prior.bands", i);
        if (i == 0 ? least_total != 0 : least_total <= prior.bands[i - 1].least_total)
            fail(function, band, ".least_total must be ", i == 0 ? "0" : "above the one before", ", but is ",
                 least_total);
        if (alphas.size() != prior.scale.size())
            fail(function, band, ".alphas must have the scale's size, ", prior.scale.size(), ", but has size ",
                 alphas.size());
        const auto check_positive = [&](const argument& what, double x, double most) {
            if (!(x >= 1e-200 && x <= most))
                fail(function, band, what, " must lie in [1e-200, ", most, "], but is ", x);
        };
        double concentration = 0;
        for (std::size_t j = 0; j < alphas.size(); ++j) {
            check_positive({".alphas", j}, alphas[j], 2 * largest_concentration);
            check_positive(".alphas, added up,", concentration += alphas[j], 2 * largest_concentration);
        }
        if (!alphas.empty()) continue;
        check_positive(".mean, less the origin,", mean - prior.origin, 1e101);
        check_positive(".between", between, 1e120);
        check_positive(".within", within, 1e120);
    }
}

} // namespace conjugate::detail
