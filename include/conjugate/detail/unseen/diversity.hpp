// Hill numbers of orders 1 and 2. For plots, a category's share is its chance of being in a plot over the sum of those.
#pragma once

#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/unseen/predictions.hpp>

namespace conjugate::detail {

/// A Hill number is at least 1, and cannot pass that of a lower order.
inline estimate held_below(const estimate& raw, const estimate& lower_order) {
    return bounded({smaller(raw.value, lower_order.value), smaller(raw.lower, lower_order.lower), raw.upper}, 1,
                   lower_order.upper);
}

/// The variance of the mean of `worth(times)` over all that was counted, to first order.
template <class Worth> double variance_of_mean(const survey& data, Worth worth) {
    double mean = 0;
    for (const auto [times, categories] : data.classes) mean += categories * times / data.total * worth(times);
    double variance = 0;
    for (const auto [times, categories] : data.classes) {
        const double count_variance = data.of_draws ? times : times * (1 - times / (data.units + 1));
        variance += categories * count_variance * std::pow((worth(times) - mean) / data.total, 2);
    }
    return larger(variance, 0.0);
}

/// The integral of a falling `chance(effort)` against log(1 + effort), taking it as a power within each short step.
template <class Chance> double area_under(Chance chance, double last_effort) {
    constexpr double step = 0.125;
    constexpr double negligible_share = 1e-13;
    const auto steps = static_cast<int>(std::log1p(last_effort) / step);
    double area = 0;
    double from = chance(0.0);
    for (int i = 1; i <= steps && from > negligible_share * area; ++i) {
        const double next = chance(std::expm1(i * step));
        area += step * (next > 0 && from > next ? (from - next) / log_growth<double>(from - next, next) : next);
        from = next;
    }
    return area;
}

/// Chao, Wang and Jost (2013) take the unseen to be equally common, which is steady but runs low. The forecast is less
/// biased and less steady, and a blend of the two errs less than either. The fewer the singletons, the more
/// steadiness counts.
inline double weight_of_even_tail(double singletons) {
    constexpr double with_none = 0.65;
    constexpr double with_many = 0.35;
    constexpr double halfway_at = 50;
    return std::lerp(with_none, with_many, singletons / (singletons + halfway_at));
}

/// exp(entropy). The entropy is the sum over m >= 1 of missing(m) / m, where missing(m) is the chance that a draw is
/// new after m (Zhang 2012). The terms below T have the unbiased sum of (c / n) (digamma(T) - digamma(c)), and the
/// forecast gives the rest.
inline estimate shannon_diversity(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    const auto surprisal = [&](double times) {
        const double others = data.units - times;
        return log_growth<double>(others, times) + digamma_remainder_fall<double>(1, times, others);
    };
    double within = std::log(data.total / data.units);
    for (const auto [times, categories] : data.classes) within += categories * times / data.total * surprisal(times);

    const auto tail = [&](auto chance) { // Euler and Maclaurin's sum: an integral and half a term
        return area_under(chance, curve.ahead.last_effort()) + chance(0.0) / (2 * data.units);
    };
    const auto forecast_tail = [&](double at_score, double most) {
        return tail([&](double effort) { return smaller(curve.ahead.missing(effort, at_score), most); });
    };
    const double good_turing = data.singletons / data.total;
    const double decay = 2 * larger(data.doubletons, 1) / larger(data.singletons, 1);
    const double even_tail = tail([&](double effort) { return good_turing * exp_or_zero(-decay * effort); });
    const double rest = std::lerp(forecast_tail(0, good_turing), even_tail, weight_of_even_tail(data.singletons));

    const double luck = score * std::sqrt(variance_of_mean(data, surprisal));
    // More singletons raise both parts, so their errors are given a correlation of a half.
    const auto with_luck = [&](double doubt) { return std::sqrt(luck * luck + luck * doubt + doubt * doubt); };
    const double below = with_luck(larger(rest - forecast_tail(-score, good_turing), 0));
    const bool unbounded = (data.has_no_repeats() && score > 0) || score > rung_scores.back();
    const double above = unbounded ? infinity<double>() : with_luck(larger(forecast_tail(score, 1) - rest, 0));
    const double entropy = within + rest;
    return held_below({std::exp(entropy), std::exp(entropy - below), std::exp(entropy + above)},
                      all_categories(curve, score));
}

/// The quantile of a gamma variate of scale 1, by Wilson and Hilferty's cube.
inline double rough_gamma_quantile(double shape, double score) {
    return shape * std::pow(larger(1 - 1 / (9 * shape) + score / (3 * std::sqrt(shape)), 0.0), 3);
}

/// 1 / Simpson's index, from the unbiased sum of c (c - 1). The interval is that of a Poisson count with the same
/// relative variance, so it holds when few pairs match, or none.
inline estimate simpson_diversity(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    const estimate shannon = shannon_diversity(curve, score);
    if (data.unit_count == 1) return held_below({shannon.value, data.observed, shannon.upper}, shannon);

    double matches = 0; // pairs of units that hold the same category
    for (const auto [times, categories] : data.classes) matches += categories * times * (times - 1) / 2;
    const double pairs = data.total * data.total * (1 - 1 / data.units) / 2;
    const auto diversity = [&](double matched) { // a compiler may divide before it tests
        return matched > 0 ? pairs / larger(matched, least_normal<double>()) : infinity<double>();
    };
    if (matches == 0)
        return held_below({infinity<double>(), diversity(-std::log(normal_cdf(-score))), infinity<double>()}, shannon);

    // Hoeffding's two terms: the first is from unequal shares, and the second is all that is left if they are equal.
    const double variance = variance_of_mean(data, [&](double times) { return data.total * (times - 1); }) +
                            matches * larger(1 - matches / pairs, 0.0);
    if (variance == 0) return held_below({diversity(matches), diversity(matches), shannon.upper}, shannon);
    const double step = variance / matches;
    const double shape = matches / step;
    return held_below({diversity(matches), diversity(step * rough_gamma_quantile(shape + 1, score)),
                       diversity(step * rough_gamma_quantile(shape, -score))},
                      shannon);
}

} // namespace conjugate::detail
