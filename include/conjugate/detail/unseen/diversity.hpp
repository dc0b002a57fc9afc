// Hill numbers of orders 1 and 2. For plots, a category's share is its chance of being in a plot over the sum of those.
#pragma once

#include <conjugate/detail/unseen/entropy.hpp>

namespace conjugate::detail {

/// A Hill number is at least 1, and cannot pass that of a lower order.
inline estimate held_below(const estimate& raw, const estimate& lower_order) {
    return bounded({smaller(raw.value, lower_order.value), smaller(raw.lower, lower_order.lower), raw.upper}, 1,
                   lower_order.upper);
}

/// The diversity of a sample that is the whole table, which is known exactly.
inline estimate exact_diversity(const survey& data, int order) {
    double sum = 0;
    for (const auto [times, categories] : data.classes)
        sum += categories * times / data.total * (order == 1 ? std::log(data.total / times) : times / data.total);
    const double diversity = std::clamp(order == 1 ? std::exp(sum) : 1 / sum, 1.0, data.observed);
    return {diversity, diversity, diversity};
}

/// exp(entropy).
CONJUGATE_ON_DEMAND inline estimate shannon_diversity(const fitted_curve& curve, double score) {
    if (curve.data.rows == curve.data.unit_count) return exact_diversity(curve.data, 1);
    const auto [value, lower, upper] = entropy_of(curve, score);
    return held_below({std::exp(value), std::exp(lower), std::exp(upper)}, all_categories(curve, score));
}

/// 1 / Simpson's index, from the unbiased sum of c (c - 1). The interval is that of a Poisson count with the same
/// relative variance, so it holds when few pairs match, or none.
CONJUGATE_ON_DEMAND inline estimate simpson_diversity(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    const estimate shannon = shannon_diversity(curve, score);
    if (data.rows == data.unit_count) return held_below(exact_diversity(data, 2), shannon);
    if (data.unit_count == 1) return held_below({shannon.value, data.observed, shannon.upper}, shannon);

    double matches = 0; // pairs of units that hold the same category
    for (const auto [times, categories] : data.classes) matches += categories * times * (times - 1) / 2;
    const double pairs = data.total * data.total * (1 - 1 / data.units) / 2;
    const double same_row =
        data.rows ? 1 / guarded(to<double>(*data.rows)) : 0; // the chance that two draws from a table are one
    const auto diversity = [&](double matched) {
        const double index = std::lerp(matched / pairs, 1.0, same_row);
        return index > 0 ? 1 / larger(index, least_normal<double>()) : infinity<double>(); // never a division by 0
    };
    if (matches == 0)
        return held_below({infinity<double>(), diversity(-std::log(normal_tail(score))), infinity<double>()}, shannon);

    // The variance of a sum over pairs has two terms (Hoeffding 1948). The first comes from the differences between the
    // shares. The second is the Poisson noise of the matches, which is there even if all shares are equal.
    const auto influence = [&](double times) { return times - 1 - 2 * matches / data.total; };
    const double variance = data.jackknife_variance(influence) + matches * larger(1 - matches / pairs, 0.0);
    if (variance == 0) return held_below({diversity(matches), diversity(matches), shannon.upper}, shannon);
    const double step = variance / matches;
    const double shape = matches / step;
    return held_below({diversity(matches), diversity(step * rough_gamma_quantile(shape + 1, score)),
                       diversity(step * rough_gamma_quantile(shape, -score))},
                      shannon);
}

} // namespace conjugate::detail
