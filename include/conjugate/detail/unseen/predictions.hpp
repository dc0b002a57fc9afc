// The whole curve: rarefaction within the sample, and the forecast past it. `score` is the z of the interval.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/detail/solvers/search.hpp>
#include <conjugate/detail/unseen/forecast.hpp>
#include <conjugate/detail/unseen/rarefaction.hpp>

namespace conjugate::detail {

struct fitted_curve {
    survey data;
    forecast ahead;

    CONJUGATE_ON_DEMAND fitted_curve(const frequencies& census, survey taken, const resolution& fineness = {})
        : data(std::move(taken)), ahead(census, data, fineness) {}
};

/// Puts the three in order, and within the limits of what is possible.
inline estimate bounded(const estimate& raw, double least, double most) {
    const double value = std::clamp(raw.value, least, most);
    return {value, std::clamp(raw.lower, least, value), std::clamp(raw.upper, value, most)};
}

/// The number of categories after a further effort, which may be +inf. `most_new` is as many as could be found.
inline estimate categories_ahead(const fitted_curve& curve, double effort, double most_new, double score) {
    const survey& data = curve.data;
    const double median = curve.ahead.found(effort, 0);
    // The number found is Poisson about its expectation, and that luck adds to the doubt about the expectation.
    const double luck = score * std::sqrt(median);
    const double low = curve.ahead.found(effort, -score);
    // This is median - hypot(median - low, luck), in a form that does not cancel where low is far below the median.
    const double lower = luck > 0 ? low - luck * luck / (std::hypot(median - low, luck) + (median - low)) : low;
    const double high = curve.ahead.found(effort, score);
    // A Poisson count is skewed upwards by about z^2 / 6. One new category is allowed for once 1 / z^2 may be expected:
    // at 95%, that is where a category that the sample missed would turn up 2.5% of the time.
    const double upper = larger(median + std::hypot(high - median, luck) + smaller(score * score / 6, 2 * luck),
                                score > 0 ? smaller(score * score * high, 1.0) : 0);
    // The curve is concave, so it cannot climb faster than it did at the sample's end.
    const double value = smaller(median, smaller(effort, curve.ahead.last_effort()) * data.singletons);
    const bool unbounded = data.has_no_repeats() && (data.of_draws || !is_finite(effort)) && score > 0;
    const estimate found = bounded({value, lower, unbounded ? most_new : upper}, 0, most_new);
    return {data.observed + found.value, data.observed + found.lower, data.observed + found.upper};
}

CONJUGATE_ON_DEMAND inline estimate categories_at(const fitted_curve& curve, std::int64_t units, double score) {
    const survey& data = curve.data;
    if (data.rows) units = smaller(units, *data.rows);
    if (units == 0) return {0, 0, 0};
    if (units == data.unit_count) return {data.observed, data.observed, data.observed};
    const auto taken = to<double>(units);
    if (units > data.unit_count) {
        const auto more = to<double>(units - data.unit_count);
        return categories_ahead(curve, more / data.units, data.of_draws ? more : infinity<double>(), score);
    }
    const auto left = to<double>(data.unit_count - units);
    const auto [mean, variance] = rarefied_categories(data, taken, left);
    const double luck = score * std::sqrt(variance);
    const double margin = luck + smaller(luck, 1) / 2; // the half is for the number's being whole
    const double most = data.of_draws ? smaller(taken, data.observed) : data.observed;
    const double least = data.of_draws ? std::clamp(data.observed - left, 1.0, most) : 0;
    return bounded({mean, mean - margin, mean + margin}, least, most);
}

CONJUGATE_ON_DEMAND inline estimate all_categories(const fitted_curve& curve, double score) {
    if (curve.data.rows) return categories_at(curve, *curve.data.rows, score);
    estimate all = categories_ahead(curve, infinity<double>(), infinity<double>(), score);
    const survey& data = curve.data;
    if (score == 0 || data.singletons == 0 || data.doubletons == 0) return all;
    // Whatever the population, Chao's (1984) f1^2 / 2 f2 is a floor on the unseen. The upper end must not be below it.
    const double chao = (1 - 1 / data.units) * data.singletons * data.singletons / (2 * data.doubletons);
    all.upper = larger(all.upper, data.observed + chao * (1 + score / std::sqrt(data.singletons)));
    return all;
}

/// The lower end of the chance that a draw is new. If only a few categories may be expected to be left, about 1 at 95%,
/// then by luck there may be none. So the lower end is scaled down as that number nears, and is 0 from there on.
inline double least_missing(const forecast& ahead, double effort, double score) {
    const double left = ahead.found(infinity<double>(), -score) - ahead.found(effort, -score);
    const double few = score * score / 4;
    if (few == 0) return ahead.missing(effort, 0);
    return left > few ? ahead.missing(effort, -score) * (1 - few / left) : 0;
}

/// The chance that a draw is new, after any number of units.
CONJUGATE_ON_DEMAND inline estimate missing_at(const fitted_curve& curve, double units, double score) {
    const survey& data = curve.data;
    if (units == 0) return {1, 1, 1};
    if (data.rows && units >= to<double>(*data.rows)) return {0, 0, 0};
    const double good_turing = data.singletons / data.total;
    const double effort = larger(units / data.units - 1, 0.0);
    const double value = effort > 0 ? smaller(curve.ahead.missing(effort, 0), good_turing) : good_turing;
    const double upper = data.has_no_repeats() && score > 0 ? 1 : curve.ahead.missing(effort, score);
    const estimate ahead = bounded({value, least_missing(curve.ahead, effort, score), upper}, 0, 1);
    if (units >= data.units) return ahead;

    // Within the sample, add the margin at its end in proportion to the units taken, so that the interval is
    // continuous.
    const auto [mean, variance] = rarefied_missing(data, smaller(units, data.units - 1));
    const auto margin = [&, luck = score * std::sqrt(variance)](double end) {
        return std::hypot(luck, (end - ahead.value) * units / data.units);
    };
    return bounded({mean, mean - margin(ahead.lower), mean + margin(ahead.upper)}, 0, 1);
}

/// The fewest units at which `missing(units)`, which falls, leaves that coverage in (0, 1); +inf if it never does.
template <class Missing> double units_until(const fitted_curve& curve, double coverage, Missing missing) {
    const auto reached = [&](double units) { return 1 - missing(units) >= coverage; };
    const double sampled = curve.data.units;
    const bool within = reached(sampled);
    const double farthest = curve.data.rows ? to<double>(*curve.data.rows) : sampled * (1 + curve.ahead.last_effort());
    const double most = within ? sampled : farthest;
    if (!reached(most)) return infinity<double>();

    constexpr double negligible_chance = 1e-30;
    constexpr double tolerance = 1e-12;
    // For equally common categories, log(-log(missing)) is a straight line in the log of the units.
    const auto straightened = [&](double chance) {
        return std::log(negligible_chance - std::log(larger(chance, negligible_chance)));
    };
    const double wanted = straightened(1 - coverage);
    const auto excess = [&](double log_units) {
        const double units = std::exp(log_units);
        const double gap = wanted - straightened(missing(units));
        return std::abs(gap) * (units + 10) < 1 ? 0 : gap; // 0 ends the search, within a few units
    };
    const double root =
        falling_root<double>(excess, within ? 0 : std::log(sampled), std::log(most), tolerance, 200).root;
    return least_passing(1.0, std::ceil(most), std::round(std::exp(root)), reached);
}

CONJUGATE_ON_DEMAND inline estimate units_for_coverage(const fitted_curve& curve, double coverage, double score) {
    if (coverage == 0) return {0, 0, 0};
    if (coverage == 1 && !curve.data.rows) return {infinity<double>(), infinity<double>(), infinity<double>()};
    const auto until = [&](double estimate::*end) {
        return units_until(curve, coverage, [&](double units) { return missing_at(curve, units, score).*end; });
    };
    return bounded({until(&estimate::value), until(&estimate::lower), until(&estimate::upper)}, 0, infinity<double>());
}

} // namespace conjugate::detail
