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
    constexpr double widest_step = 0.125;
    constexpr double negligible_share = 1e-13;
    const double span = std::log1p(last_effort);
    const int steps = 1 + static_cast<int>(span / widest_step);
    const double step = span / steps;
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
/// biased and noisier, and a blend of the two errs less than either. With few singletons the noise matters most, so
/// their estimate gets more weight. The three constants were tuned on simulated populations of known entropy.
inline double weight_of_even_tail(double singletons) {
    constexpr double with_none = 0.65;
    constexpr double with_many = 0.35;
    constexpr double halfway_at = 50;
    return std::lerp(with_none, with_many, singletons / (singletons + halfway_at));
}

/// For a table of N rows, the sum below stops at N, and gives sum (c / N) (digamma(N) - digamma(c)) over the table's
/// own counts c. That is above their entropy by (c (log c - digamma(c)) summed, less 1 / 2) / N. Each of those terms
/// lies between 1 / 2 and Euler's 0.577, near 1 / 2 + 0.077 / c, and is taken at the mean c.
inline double excess_entropy_of_table(double values, double rows) {
    return (values * (0.5 + (std::numbers::egamma - 0.5) * values / rows) - 0.5) / rows;
}

/// The diversity of a sample that is the whole table, which is known exactly.
inline estimate exact_diversity(const survey& data, int order) {
    double sum = 0;
    for (const auto [times, categories] : data.classes)
        sum += categories * times / data.total * (order == 1 ? std::log(data.total / times) : times / data.total);
    const double diversity = std::clamp(order == 1 ? std::exp(sum) : 1 / sum, 1.0, data.observed);
    return {diversity, diversity, diversity};
}

/// exp(entropy). The entropy is the sum over m >= 1 of missing(m) / m, where missing(m) is the chance that a draw is
/// new after m (Zhang 2012). The terms below T have the unbiased sum of (c / n) (digamma(T) - digamma(c)), and the
/// forecast gives the rest.
CONJUGATE_ON_DEMAND inline estimate shannon_diversity(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    if (data.rows == data.unit_count) return exact_diversity(data, 1);
    const auto surprisal = [&](double times) {
        const double others = data.units - times;
        return log_growth<double>(others, times) + digamma_remainder_fall<double>(1, times, others);
    };
    double within = std::log(data.total / data.units);
    for (const auto [times, categories] : data.classes) within += categories * times / data.total * surprisal(times);

    const auto tail = [&](auto chance) { // the Euler-Maclaurin formula: an integral, and half a term at each end
        const double last = curve.ahead.last_effort();
        return area_under(chance, last) + (chance(0.0) - chance(last) / (1 + last)) / (2 * data.units);
    };
    const auto forecast_tail = [&](double at_score, double most) {
        return tail([&](double effort) { return smaller(curve.ahead.missing(effort, at_score), most); });
    };
    const double good_turing = data.singletons / data.total;
    const double decay = 2 * larger(data.doubletons, 1) / larger(data.singletons, 1);
    const double even_tail = tail([&](double effort) { return good_turing * exp_or_zero(-decay * effort); });
    const double rest =
        std::lerp(forecast_tail(0, good_turing), even_tail, data.rows ? 0 : weight_of_even_tail(data.singletons));
    const estimate richness = all_categories(curve, score);
    const double excess = data.rows ? excess_entropy_of_table(richness.value, to<double>(*data.rows)) : 0;

    constexpr double error_of_excess = 0.02; // relative: taking the mean c for each c errs by up to twice this
    const double luck = score * std::hypot(std::sqrt(data.share_unsampled() * variance_of_mean(data, surprisal)),
                                           error_of_excess * excess);
    // More singletons raise both parts, so their errors are given a correlation of a half.
    const auto with_luck = [&](double doubt) { return std::sqrt(luck * luck + luck * doubt + doubt * doubt); };
    const double below = with_luck(larger(rest - forecast_tail(-score, good_turing), 0));
    const bool unbounded = (data.has_no_repeats() && score > 0) || score > rung_scores.back();
    const double above = unbounded ? infinity<double>() : with_luck(larger(forecast_tail(score, 1) - rest, 0));
    const double entropy = within + rest - excess;
    return held_below({std::exp(entropy), std::exp(entropy - below), std::exp(entropy + above)}, richness);
}

/// The quantile of a gamma variate of scale 1, by Wilson and Hilferty's cube.
inline double rough_gamma_quantile(double shape, double score) {
    return shape * std::pow(larger(1 - 1 / (9 * shape) + score / (3 * std::sqrt(shape)), 0.0), 3);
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
        return held_below({infinity<double>(), diversity(-std::log(normal_cdf(-score))), infinity<double>()}, shannon);

    // The variance of a sum over pairs has two terms (Hoeffding 1948). The first comes from the differences between the
    // shares. The second is the Poisson noise of the matches, which is there even if all shares are equal.
    const double variance =
        data.share_unsampled() * variance_of_mean(data, [&](double times) { return data.total * (times - 1); }) +
        matches * larger(1 - matches / pairs, 0.0);
    if (variance == 0) return held_below({diversity(matches), diversity(matches), shannon.upper}, shannon);
    const double step = variance / matches;
    const double shape = matches / step;
    return held_below({diversity(matches), diversity(step * rough_gamma_quantile(shape + 1, score)),
                       diversity(step * rough_gamma_quantile(shape, -score))},
                      shannon);
}

} // namespace conjugate::detail
