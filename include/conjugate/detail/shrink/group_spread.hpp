// How far the groups' true means differ, by the method of moments. A rate is the mean of scores of 0 and 1.
//
// Let two scores of one group have the correlation rho. Then rho is the share of a score's variance that lies between
// the groups, and a mean of n scores has the share rho + (1 - rho) / n.
#pragma once

#include <conjugate/detail/densities/normal.hpp>
#include <conjugate/detail/solvers/newton.hpp>

#include <span>

namespace conjugate::detail {

/// The moments of some groups' means, under weights.
struct group_moments {
    double weight = 0;
    double mean = 0;
    double between = 0; // the weighted sum of the means' squared distances from `mean`
    double within = 0;  // that of the groups' own variances

    /// By the update of Chan, Golub and LeVeque (1979).
    void add(const group_moments& more, double factor = 1) {
        const double step = more.mean - mean;
        const double added = factor * more.weight;
        const double total = weight + added;
        between += factor * more.between + weight * added / total * step * step;
        within += factor * more.within;
        mean = added < weight ? mean + added / total * step : more.mean - weight / total * step; // from the heavier
        weight = total;
    }

    /// Of one score of any group.
    [[nodiscard]] double variance() const { return (between + within) / weight; }
};

/// All the groups with one number of observations, each with a weight of 1.
struct size_class {
    std::int64_t total;
    group_moments groups;
};

/// The variance of one score over that of a group's mean.
inline double precision_of(std::int64_t total, double correlation) {
    return 1 / (correlation + (1 - correlation) / to<double>(total));
}

/// With each group weighted by its precision.
inline group_moments pooled(std::span<const size_class> classes, double correlation) {
    group_moments all;
    for (const auto& [total, groups] : classes) all.add(groups, precision_of(total, correlation));
    return all;
}

/// The highest correlation that the means leave plausible: the 80% Q-profile bound of Viechtbauer (2007). With many
/// groups it is close to the best estimate. With few it is well above it, and so the pull is weak.
CONJUGATE_ON_DEMAND inline double plausible_correlation(std::span<const size_class> classes) {
    if (classes[0].total == 1) classes = classes.subspan(1); // one score shows no correlation
    const group_moments unweighted = pooled(classes, 1);
    const double freedom = unweighted.weight - 1;
    if (freedom < 1 || unweighted.variance() == 0) return 1;

    const double least_q = 2 * rough_gamma_quantile(freedom / 2, -normal_deviate(0.2)); // of a chi-squared
    const auto excess_of_q = [&](double log_correlation) { // Cochran's Q, which falls as the correlation rises
        const double correlation = exp(log_correlation);
        const group_moments all = pooled(classes, correlation);
        // Means that are closer than chance would leave them are a fluke, and count as no closer than that.
        double by_chance = 0;
        for (const auto& [total, groups] : classes)
            by_chance += groups.weight * precision_of(total, correlation) / to<double>(total);
        return tangent{larger(all.between / all.variance(), by_chance * freedom / (freedom + 1)) / least_q - 1, 0};
    };
    constexpr double least_log = -50;                            // below the noise of 2^63 observations
    return exp(newton_root(excess_of_q, 0, least_log, 0, 1e-9)); // with no slope, it bisects
}

} // namespace conjugate::detail
