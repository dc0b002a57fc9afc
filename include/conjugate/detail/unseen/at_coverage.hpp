// The curve read the other way: the effort that reaches a coverage, and the categories that it finds.
#pragma once

#include <conjugate/detail/solvers/root.hpp>
#include <conjugate/detail/solvers/search.hpp>
#include <conjugate/detail/unseen/predictions.hpp>

namespace conjugate::detail {

/// The fewest units whose value of the coverage is at least `coverage`, which is above 0.
CONJUGATE_ON_DEMAND inline double expected_units(const fitted_curve& curve, double coverage) {
    const survey& data = curve.data;
    if (coverage == 1 && !data.rows) return infinity<double>();
    const double most = data.rows ? to<double>(*data.rows) : std::ceil(data.units * (1 + curve.ahead.last_effort()));
    return least_passing(1.0, most, data.units,
                         [&](double units) { return 1 - expected_missing(curve, units) >= coverage; });
}

/// The units at which one end of the coverage's interval reaches `coverage`, given those at which its value does.
CONJUGATE_ON_DEMAND inline double units_limit(const fitted_curve& curve, double coverage, double expected, side end,
                                              double score) {
    constexpr double tolerance = 1e-6; // in the log of the units
    const double last = curve.data.rows ? to<double>(*curve.data.rows) : endless_effort * curve.data.units;
    const auto missing = missing_end(curve, end, score);
    // Some population that fits the census may stay short of that coverage for ever.
    if (end == side::upper && (expected > last || 1 - missing(last) < coverage)) return infinity<double>();
    const auto excess = [&](double log_units) { // below 0 where nothing is missing, even for a coverage of 1
        return missing(std::exp(log_units)) - larger(1 - coverage, negligible_amount);
    };
    const auto [short_of, past] = bracket_from(excess, std::log(smaller(expected, last)), 0.5, {0, std::log(last)});
    const double root = falling_root(excess, short_of, past, tolerance);
    return smaller(std::ceil(std::exp(root - tolerance)), last);
}

CONJUGATE_ON_DEMAND inline estimate units_for_coverage(const fitted_curve& curve, double coverage, double score) {
    if (coverage == 0) return {0, 0, 0};
    const double expected = expected_units(curve, coverage);
    if (!is_finite(expected)) return {expected, expected, expected};
    return bounded({expected, units_limit(curve, coverage, expected, side::lower, score),
                    units_limit(curve, coverage, expected, side::upper, score)},
                   1);
}

/// The categories at the effort that is expected to reach a coverage in (0, 1). The coverage is passed part of the way
/// through the last unit, but the first unit is always taken whole.
CONJUGATE_ON_DEMAND inline double expected_at_coverage(const fitted_curve& curve, double coverage) {
    const double units = expected_units(curve, coverage);
    const double missing = expected_missing(curve, units);
    const double fall = larger(expected_missing(curve, units - 1) - missing, negligible_amount);
    const double spare = units > 1 ? std::clamp((1 - coverage - missing) / fall, 0.0, 1.0) : 0;
    return std::lerp(expected_categories(curve, units), expected_categories(curve, units - 1), spare);
}

/// One end of the categories that an effort, which may be +inf, will have found. Within the sample it is their mean.
CONJUGATE_ON_DEMAND inline double categories_limit(const fitted_curve& curve, double units, side end, double score) {
    if (!is_finite(units)) return units;
    if (units <= curve.data.units) return expected_categories(curve, units);
    return curve.data.observed + new_categories(curve.data, units - curve.data.units).limit(end, score);
}

/// The jackknife's interval, for a coverage that `units` reach within the sample or just past it. A sighting changes
/// both the categories at that effort, and the effort that the coverage takes. The curve may flatten nearby, as where
/// the common categories end. So the interval also holds its values at both ends of the coverage's own error.
CONJUGATE_ON_DEMAND inline estimate jackknife_at_coverage(const fitted_curve& curve, double coverage, double units,
                                                          double score) {
    const survey& data = curve.data;
    const double taken = smaller(units, data.units - 1);
    const double left = data.units - taken;
    const auto found = [&](double times) { return -std::expm1(log_chance_of_missing(times, taken, left)); };
    const auto missed = [&](double times) {
        return times > 0 ? times * std::exp(log_chance_of_missing(times - 1, taken, left - 1)) : 0;
    };
    const auto on_missing = [&](double times) {
        return (missed(times) - missed(times - 1) - (1 - coverage)) / data.total;
    };

    constexpr double chord = 1.0 / 64; // the share of the units over which the curve's slope is taken
    const double earlier = std::floor(units * (1 - chord));
    const double slope = (expected_categories(curve, units) - expected_categories(curve, earlier)) /
                         larger(expected_missing(curve, earlier) - expected_missing(curve, units), negligible_amount);
    const double variance = data.jackknife_variance(
        [&](double times) { return found(times) - found(times - 1) + slope * on_missing(times); });
    const double value = expected_at_coverage(curve, coverage);
    const double factor = exp_or_zero(-score * std::sqrt(variance) / value); // the interval is taken in logs

    const double shift = score * std::sqrt(data.jackknife_variance(on_missing));
    const double higher =
        coverage + shift + data.share_unsampled() * score * score / (2 * data.total); // even with no f1
    const double most = higher < 1 ? categories_limit(curve, expected_units(curve, higher), side::upper, score)
                                   : all_categories(curve, score).upper;
    const double least = coverage > shift ? expected_at_coverage(curve, coverage - shift) : 0;
    return {value, smaller(value * factor, least),
            larger(factor > 0 ? value / guarded(factor) : infinity<double>(), most)};
}

CONJUGATE_ON_DEMAND inline estimate categories_for_coverage(const fitted_curve& curve, double coverage, double score) {
    const survey& data = curve.data;
    if (coverage == 0) return {0, 0, 0};
    if (coverage == 1) return all_categories(curve, score);
    const double units = expected_units(curve, coverage);
    const double least = data.of_draws ? 1 : 0;
    // The sample may have reached a coverage that is within Esty's standard error of its own.
    const double error = std::sqrt(data.share_unsampled() * (data.singletons + 2 * data.doubletons));
    if ((1 - coverage) * data.total >= data.singletons - error)
        return bounded(jackknife_at_coverage(curve, coverage, units, score), least);

    // Further out, each end is that of the categories at the same end of the effort. Those start from the k that
    // this sample happened to show, so its own error is added.
    const double luck = score * std::sqrt(data.jackknife_variance([](double times) { return times == 1 ? 1 : 0; }));
    const auto limit = [&](side end) {
        return categories_limit(curve, units_limit(curve, coverage, units, end, score), end, score);
    };
    return bounded({expected_at_coverage(curve, coverage), limit(side::lower) - luck, limit(side::upper) + luck},
                   least);
}

} // namespace conjugate::detail
