// Fits a score_prior to the spread of the groups' means. The likeliest Dirichlet would not do: it is blind to the order
// of the scores, so it pulls too hard where groups differ in quality, and it may not exist.
#pragma once

#include <conjugate/detail/shrink/group_mean.hpp>
#include <conjugate/detail/shrink/size_bands.hpp>

namespace conjugate::detail {

using score_groups = std::vector<const score_counts*>;

/// More than the observations of any group.
inline constexpr double largest_concentration = 1e19;

/// Every score that a group lists, in rising order.
CONJUGATE_ON_DEMAND inline std::vector<double> scale_of(const score_groups& groups) {
    std::vector<double> scale;
    for (const score_counts* group : groups)
        for (const auto& [score, times] : *group) scale.push_back(score);
    std::ranges::sort(scale);
    return {scale.begin(), std::unique(scale.begin(), scale.end())};
}

/// Scores are ratings if several groups list the whole scale and none lists a part; if one lists it, with a count of 0
/// for some score above 0; or if it has only a few steps.
CONJUGATE_ON_DEMAND inline bool are_ratings(const score_groups& groups, const std::vector<double>& scale) {
    const auto listing = [&](std::size_t size) { return std::ranges::count(groups, size, &score_counts::size); };
    if (listing(scale.size()) > 1 && listing(scale.size()) + listing(0) == std::ssize(groups)) return true;
    for (const score_counts* group : groups)
        for (const auto& [score, times] : *group)
            if (group->size() == scale.size() && score > 0 && times == 0) return true;
    constexpr double most_steps = 20.5; // 0 to 10 in halves
    const auto are_close = [&](double x, double y) { return (y - x) * most_steps < scale.back() - scale.front(); };
    return std::ranges::adjacent_find(scale, are_close) == scale.end();
}

/// A Dirichlet of concentration A has the correlation 1 / (A + 1), and the shares are those of the groups. A few groups
/// may all lack a score by chance, so the weakest prior, spread evenly over the scale, counts as one more group.
CONJUGATE_ON_DEMAND inline std::vector<double> fitted_alphas(const score_groups& groups, const size_band& classes,
                                                             const std::vector<double>& scale) {
    constexpr double least_concentration = 2; // as for the uniform prior of a rate
    std::vector<double> alphas(scale.size(), least_concentration / to<double>(scale.size() * (groups.size() + 1)));
    if (groups.empty()) return alphas;
    const double correlation = plausible_correlation(classes);
    const double weight = pooled(classes, correlation).weight;
    const double concentration =
        std::clamp(1 / (correlation + 1 / weight) - 1, least_concentration, largest_concentration);
    for (const score_counts* group : groups) {
        const double each =
            concentration * precision_of(group->total(), correlation) / weight / to<double>(group->total());
        for (const auto& [score, times] : *group)
            alphas[static_cast<std::size_t>(std::ranges::lower_bound(scale, score) - scale.begin())] +=
                each * to<double>(times);
    }
    return alphas;
}

/// The moments of amounts that are not all equal. The uncertainty of their mean is added to the spread between groups.
CONJUGATE_ON_DEMAND inline score_prior::band fitted_amounts(const score_groups& groups, const size_band& classes,
                                                            double origin) {
    const double correlation = plausible_correlation(classes);
    const group_moments all = pooled(classes, correlation);
    const double level = all.mean - origin;

    // With r = a group's variance over its squared mean, the dispersion of a Gamma is E[n r] / E[n - 1 - r]. The sums
    // start from one amount that spreads as all of them do.
    double squares = larger(all.variance() / (level * level), least_ratio * least_ratio);
    double freedom = 1;
    for (const score_counts* group : groups) {
        const weighted_scores seen = observed_scores(*group);
        const double own_level = mean_of(seen) - origin;
        if (own_level <= 0) continue;
        constexpr double most_amounts = 100; // that a group counts for, so that none decides for all
        const double n = weight_of(seen);
        const double r = variance_of(seen) / (own_level * own_level);
        squares += smaller(most_amounts / n, 1.0) * n * r;
        freedom += smaller(most_amounts / n, 1.0) * larger(n - 1 - r, 0.0);
    }
    return {0, {}, all.mean, sqrt((correlation + 1 / all.weight) * all.variance()), level * sqrt(squares / freedom)};
}

/// Some group must list a score.
CONJUGATE_ON_DEMAND inline score_prior fitted_score_prior(const score_groups& groups) {
    score_prior prior{scale_of(groups), 0, {}};
    std::map<std::int64_t, group_moments> by_size;
    for (const score_counts* group : groups)
        if (const weighted_scores seen = observed_scores(*group); !seen.empty())
            by_size[group->total()].add({1, mean_of(seen), 0, variance_of(seen)});
    const std::vector<size_band> bands = size_bands(by_size);
    std::vector<score_groups> members(bands.size());
    for (const score_counts* group : groups)
        if (group->total() > 0) members[band_of(bands, group->total())].push_back(group);

    const bool scores_differ = !by_size.empty() && pooled(bands[0], 1).variance() > 0;
    if (scores_differ && !are_ratings(groups, prior.scale)) prior = {{}, smaller(2 * prior.scale[0], 0.0), {}};
    for (std::size_t i = 0; i < bands.size(); ++i) {
        prior.bands.push_back(prior.scale.empty()
                                  ? fitted_amounts(members[i], bands[i], prior.origin)
                                  : score_prior::band{0, fitted_alphas(members[i], bands[i], prior.scale)});
        if (i > 0) prior.bands[i].least_total = bands[i][0].total;
    }
    return prior;
}

} // namespace conjugate::detail
