// The whole curve: rarefaction within the sample, and past it the forecast's value in the profile's interval.
// `score` is the z of the interval.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/detail/densities/univariate.hpp>
#include <conjugate/detail/unseen/filtering.hpp>
#include <conjugate/detail/unseen/forecast.hpp>
#include <conjugate/detail/unseen/profile.hpp>
#include <conjugate/detail/unseen/rarefaction.hpp>

#include <functional>

namespace conjugate::detail {

struct fitted_curve {
    survey data;
    forecast ahead;
    bool seems_filtered;

    CONJUGATE_ON_DEMAND fitted_curve(const frequencies& census, survey taken)
        : data(std::move(taken)), ahead(data), seems_filtered(sample_seems_filtered(census, data)) {}
};

/// An effort that stands for one without end: 2^63 draws are less, even after a sample of one.
inline constexpr double endless_effort = 1e20;

/// The profile of the number of categories that `more` units will find.
CONJUGATE_ON_DEMAND inline count_profile new_categories(const survey& data, double more) {
    return {data, more, [](double /*c*/, const sightings& kind) { return kind.chances[0]; }};
}

/// The value alone, for any number of units.
CONJUGATE_ON_DEMAND inline double expected_categories(const fitted_curve& curve, double units) {
    const survey& data = curve.data;
    if (units < data.units) return rarefied_categories(data, units, data.units - units).mean;
    return data.observed + curve.ahead.found(units / data.units - 1);
}

CONJUGATE_ON_DEMAND inline estimate categories_at(const fitted_curve& curve, std::int64_t units, double score) {
    const survey& data = curve.data;
    const double k = data.observed;
    if (data.rows) units = smaller(units, *data.rows);
    if (units == 0) return {0, 0, 0};
    if (units == data.unit_count) return {k, k, k};
    if (units > data.unit_count) {
        const auto more = to<double>(units - data.unit_count);
        const count_profile found = new_categories(data, more);
        return bounded({k + curve.ahead.found(more / data.units), k + found.limit(side::lower, score),
                        k + found.limit(side::upper, score)},
                       k, data.of_draws ? k + more : infinity<double>());
    }
    const auto taken = to<double>(units);
    const auto left = to<double>(data.unit_count - units);
    const auto [mean, variance] = rarefied_categories(data, taken, left);
    const double luck = score * std::sqrt(variance);
    const double margin = luck + smaller(luck, 1) / 2; // the half is for the number's being whole
    const double most = data.of_draws ? smaller(taken, k) : k;
    const double least = data.of_draws ? std::clamp(k - left, 1.0, most) : 0;
    return bounded({mean, mean - margin, mean + margin}, least, most);
}

/// K. Any number of categories may be too rare to show, so only a table's has an upper end.
CONJUGATE_ON_DEMAND inline estimate all_categories(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    if (data.rows) return categories_at(curve, *data.rows, score);
    const double fewest = new_categories(data, endless_effort * data.units).limit(side::lower, score);
    return bounded({expected_categories(curve, infinity<double>()), data.observed + fewest, infinity<double>()},
                   data.observed);
}

/// The value of the chance that a draw is new, after any number of units.
CONJUGATE_ON_DEMAND inline double expected_missing(const fitted_curve& curve, double units) {
    const survey& data = curve.data;
    if (units == 0) return 1;
    if (data.is_all_taken(units)) return 0;
    if (units < data.units) return rarefied_missing(data, smaller(units, data.units - 1)).mean;
    if (units == data.units) return data.singletons / data.total;
    return curve.ahead.slope((units - data.units + 0.5) / data.units) / data.total; // midway through the next unit
}

/// One end for that chance, from the sample's end on. After m units its mean is F_1 / (m + 1), in a table of m + 1.
/// Which categories stay unseen is also a matter of luck, whose variance is the sum of their squared shares. Times n^2,
/// that is 2 f2 at the sample's end (Esty 1983), here with one doubleton more in case there were none by chance, and it
/// is at most f1 / effort. A table adds the luck of its last rows.
CONJUGATE_ON_DEMAND inline double missing_limit(const fitted_curve& curve, double units, side end, double score) {
    const survey& data = curve.data;
    if (data.is_all_taken(units)) return 0;
    const double more = units - data.units + 1;
    const auto worth = [](double c, const sightings& kind) { return c == 1 ? kind.any : 0; };
    const double mean = smaller(limit_of_mean(data, more, worth, end, score) / data.total, 1.0);
    double variance =
        smaller(2 * (data.doubletons + 1), data.singletons * data.units / more) / (data.total * data.total);
    if (data.rows) variance += mean / (to<double>(*data.rows) - units);
    const double value = expected_missing(curve, units);
    const double sign = end == side::lower ? -1 : 1;
    const double margin = std::hypot(larger(sign * (mean - value), 0.0), score * std::sqrt(variance));
    return std::clamp(value + sign * margin, 0.0, 1.0);
}

/// One end of the chance that a draw is new, as a function of any number of units. Within the sample it adds the margin
/// at the sample's end in proportion to the units taken, so that it is continuous.
CONJUGATE_ON_DEMAND inline std::function<double(double)> missing_end(const fitted_curve& curve, side end,
                                                                     double score) {
    return [&curve, end, score, at_end = std::optional<double>()](double units) mutable {
        const survey& data = curve.data;
        if (units >= data.units) return missing_limit(curve, units, end, score);
        if (units == 0) return 1.0;
        if (!at_end) at_end = missing_limit(curve, data.units, end, score) - expected_missing(curve, data.units);
        const auto [mean, variance] = rarefied_missing(data, smaller(units, data.units - 1));
        const double margin = std::hypot(score * std::sqrt(variance), *at_end * units / data.units);
        return std::clamp(end == side::lower ? mean - margin : mean + margin, 0.0, 1.0);
    };
}

CONJUGATE_ON_DEMAND inline estimate coverage_at(const fitted_curve& curve, double units, double score) {
    return bounded({1 - expected_missing(curve, units), 1 - missing_end(curve, side::upper, score)(units),
                    1 - missing_end(curve, side::lower, score)(units)},
                   0, 1);
}

} // namespace conjugate::detail
