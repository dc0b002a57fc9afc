// The curve within the sample: what a random part of its units holds. No model is needed.
#pragma once

#include <conjugate/detail/gamma/labelled_ratio.hpp>
#include <conjugate/detail/unseen/survey.hpp>

namespace conjugate::detail {

struct mean_and_variance {
    double mean;
    double variance;
};

/// The log of the chance that `taken` units, leaving `left`, miss all of `times` marked ones:
/// C(T - times, taken) / C(T, taken). A chance below e^-50 counts as 0.
CONJUGATE_ON_DEMAND inline double log_chance_of_missing(double times, double taken, double left) {
    constexpr double negligible_exponent = 50;
    if (times > left || times * taken > negligible_exponent * (taken + left)) return -infinity<double>();
    // The chance is a product of `fewer` factors. If they are nearly equal, the middle one serves, at a third of the
    // cost.
    constexpr double nearly_equal = 1e-8;
    const double fewer = smaller(times, taken);
    if (fewer < nearly_equal * (left - times))
        return fewer * std::log1p(-larger(times, taken) / (taken + left - (fewer - 1) / 2));
    return log_labelled_ratio<double>(left - times + 1, taken, times);
}

/// The number of categories in `taken` of the units, leaving `left`. The mean is exact (Hurlbert 1971). The variance is
/// that of keeping each unit by a coin toss, less the part that the number of draws kept explains.
CONJUGATE_ON_DEMAND inline mean_and_variance rarefied_categories(const survey& data, double taken, double left) {
    double mean = 0;
    double variance = 0;
    double missed_draws = 0;
    for (const auto [times, categories] : data.classes) {
        const double log_missed = log_chance_of_missing(times, taken, left);
        const double found = -std::expm1(log_missed);
        const double missed = std::exp(log_missed);
        mean += categories * found;
        variance += categories * found * missed;
        missed_draws += categories * times * missed;
    }
    if (data.of_draws) variance -= missed_draws * missed_draws * taken / left / data.total;
    return {mean, larger(variance, 0.0)};
}

/// The chance that a draw is of a category that is not in `taken` <= T - 1 of the units. The mean is unbiased (Chao and
/// Jost 2012). The variance is that of the categories seen more than once: their luck, and the error in their shares.
CONJUGATE_ON_DEMAND inline mean_and_variance rarefied_missing(const survey& data, double taken) {
    double mean = 0;
    double variance = 0;
    for (const auto [times, categories] : data.classes) {
        const double share = times / data.total;
        const double missed = std::exp(log_chance_of_missing(times - 1, taken, data.units - 1 - taken));
        mean += categories * share * missed;
        variance += categories * share * share * missed * (1 - missed);
    }
    return {std::clamp(mean, 0.0, 1.0), larger(variance, 0.0) * (1 + taken / data.units)};
}

} // namespace conjugate::detail
