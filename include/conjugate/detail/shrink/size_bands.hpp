// Groups may share a prior only if nothing else tells their means apart, and their sizes often do: good batters bat
// more. So while the means have a trend in the log of the size, the groups are split in two at their median size.
#pragma once

#include <conjugate/detail/shrink/group_spread.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace conjugate::detail {

/// The weighted regression of the groups' means on the logs of their sizes.
struct size_trend {
    double slope;
    double standard_error;
    double harmless_slope; // one that moves the groups by a third of the spread of their true means
};

/// For two or more classes. The slope's variance is the greater of the model's and of White's sandwich, so that neither
/// rare successes nor one group that stands apart can make a trend.
CONJUGATE_ON_DEMAND inline size_trend trend_of(std::span<const size_class> classes) {
    const double correlation = plausible_correlation(classes);
    const group_moments all = pooled(classes, correlation);
    const auto log_size = [&](std::int64_t total) { // over the least, which tells apart even huge sizes
        return std::log1p(to<double>(total - classes[0].total) / to<double>(classes[0].total));
    };
    double centre = 0;
    for (const auto& [total, groups] : classes)
        centre += groups.weight * precision_of(total, correlation) / all.weight * log_size(total);

    double products = 0;
    double squares = 0;
    double sandwich = 0;
    double unweighted_squares = 0;
    for (const auto& [total, groups] : classes) {
        const double x = log_size(total) - centre;
        const double y = groups.mean - all.mean;
        const double weighted_x = precision_of(total, correlation) * x;
        products += groups.weight * weighted_x * y;
        squares += groups.weight * weighted_x * x;
        sandwich += weighted_x * weighted_x * (groups.between + groups.weight * y * y);
        unweighted_squares += groups.weight * x * x;
    }
    return {products / squares, sqrt(larger(sandwich, squares * all.variance())) / squares,
            sqrt(correlation * all.variance() * pooled(classes, 1).weight / unweighted_squares) / 3};
}

using size_band = std::vector<size_class>;

/// Appends the bands of these classes. Where they are too few to show a slope, they keep that of the wider band.
CONJUGATE_ON_DEMAND inline void add_bands(std::span<const size_class> classes, double slope,
                                          std::vector<size_band>& bands) {
    constexpr double clear_standard_errors = 2.75;
    constexpr double fewest_groups = 5; // in a band
    const double groups = pooled(classes, 1).weight;
    std::size_t split = 1;
    double below = classes[0].groups.weight;
    while (split + 1 < classes.size() && 2 * below + classes[split].groups.weight <= groups)
        below += classes[split++].groups.weight;

    const auto can_have_prior = [&](std::span<const size_class> half) {
        return pooled(half, 1).weight >= fewest_groups && pooled(half, 1).variance() > 0;
    };
    if (can_have_prior(classes.first(split)) && can_have_prior(classes.subspan(split))) {
        const size_trend trend = trend_of(classes);
        if (abs(trend.slope) > clear_standard_errors * trend.standard_error) slope = trend.slope;
        if (abs(slope) > trend.harmless_slope) {
            add_bands(classes.first(split), slope, bands);
            return add_bands(classes.subspan(split), slope, bands);
        }
    }
    bands.emplace_back(classes.begin(), classes.end());
}

/// The bands in rising order of size, from the groups of each positive size. With no groups, one band is empty.
CONJUGATE_ON_DEMAND inline std::vector<size_band> size_bands(const std::map<std::int64_t, group_moments>& by_size) {
    size_band classes;
    for (const auto& [total, groups] : by_size) classes.push_back({total, groups});
    std::vector<size_band> bands;
    if (classes.empty()) return {classes};
    add_bands(classes, 0, bands);
    return bands;
}

/// The index of the band for that size. The first also takes the groups with no observations.
inline std::size_t band_of(const std::vector<size_band>& bands, std::int64_t total) {
    const auto is_reached = [&](const size_band& band) { return band[0].total <= total; };
    return static_cast<std::size_t>(std::partition_point(bands.begin() + 1, bands.end(), is_reached) - bands.begin()) -
           1;
}

} // namespace conjugate::detail
