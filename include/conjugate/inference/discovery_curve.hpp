/// @file
/// What would more sampling find, or less have found?
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/data/frequencies.hpp>
#include <conjugate/data/population_size.hpp>
#include <conjugate/detail/rows/census.hpp>
#include <conjugate/detail/support/access.hpp>
#include <conjugate/detail/unseen/at_coverage.hpp>
#include <conjugate/detail/unseen/diversity.hpp>

#include <memory>

namespace conjugate {

/// The number of plots, traps, days or other units, for a census that counts the units in which each category was.
class sampling_units {
public:
    /// @throws std::domain_error unless there is at least one.
    explicit sampling_units(count units) : value_(detail::checked_count("sampling_units", "units", units)) {
        if (value_ == 0) detail::fail("sampling_units", "units must be at least 1, but is 0");
    }

    /// The number of units.
    [[nodiscard]] std::int64_t value() const { return value_; }

private:
    std::int64_t value_;
};

/// The number of categories against the number of draws, fitted to a census.
///
/// Within the sample it is the exact rarefaction. Past it, a value is that of a typical population that fits the rare
/// categories, and an interval has every answer that some population could have given along with the counts that were
/// seen. Copies share one fit.
class discovery_curve {
public:
    /// From the number of draws of each category. Zero counts are ignored.
    /// @throws std::domain_error if there are no draws.
    /// @cost One pass over the census, and then a few milliseconds.
    template <any_census Census = counts> explicit discovery_curve(Census&& census) {
        const auto& seen = detail::checked_census("discovery_curve", census);
        fit(seen, seen.total(), detail::unit_kind::draw);
    }

    /// From the number of units in which each category was present. Wherever a function takes or returns `draws`, it
    /// then counts units. Use it when draws come in clusters, such as trees in plots.
    /// @throws std::domain_error if all counts are 0, or if one is above the number of units.
    /// @cost As for draws.
    template <any_census Census = counts> discovery_curve(Census&& census, sampling_units units) {
        const auto& seen = detail::checked_census("discovery_curve", census);
        fit(seen, units.value(), detail::unit_kind::plot);
    }

    /// From a random sample, without replacement, of a table with that many rows. Predictions stop at the last row:
    /// more `draws` give the answer for the whole table, and hill_number() gives the table's own diversity.
    /// @throws std::domain_error if there are no draws, or more draws than rows.
    /// @cost As for draws.
    template <any_census Census = counts> discovery_curve(Census&& census, population_size rows) {
        const auto& seen = detail::checked_census("discovery_curve", census);
        fit(seen, seen.total(), detail::unit_kind::draw, rows.value());
    }

    /// A list of reals does not compile.
    template <real_list List> explicit discovery_curve(List&&) = delete; // counts are integers: round each one

    /// A move copies too, since a curve has no empty state.
    discovery_curve(const discovery_curve&) = default;
    /// Shares the other curve's fit.
    discovery_curve& operator=(const discovery_curve&) = default;

    /// The size of the sample: its draws, or its units.
    [[nodiscard]] std::int64_t draws() const { return cache_->data.unit_count; }

private:
    CONJUGATE_ON_DEMAND void fit(const counts& census, std::int64_t units, detail::unit_kind kind,
                                 std::optional<std::int64_t> rows = {}) {
        fit(frequencies(census), units, kind, rows);
    }

    CONJUGATE_ON_DEMAND void fit(const frequencies& census, std::int64_t units, detail::unit_kind kind,
                                 std::optional<std::int64_t> rows = {}) {
        if (census.total() == 0)
            detail::fail("discovery_curve", "the census has a total of 0, so there is nothing to estimate from; "
                                            "supply at least one draw");
        for (const frequency_class each : census)
            if (each.times > units)
                detail::fail("discovery_curve", "a category cannot be present in more than all ", units,
                             " sampling units, but one has a count of ", each.times);
        if (rows && *rows < units)
            detail::fail("discovery_curve", "the population_size must be at least the sample's ", units,
                         " draws, but is ", *rows);
        cache_ = std::make_shared<const detail::fitted_curve>(census, detail::survey(census, units, kind, rows));
    }

    friend detail::access;
    std::shared_ptr<const detail::fitted_curve> cache_;
};

/// The number of distinct categories in that many draws.
///
/// Up to the sample's n, the value is the mean over all its subsamples, k - sum C(n - c, draws) / C(n, draws), and the
/// interval is for one of them. Past n, the value never falls and never exceeds the draws. With a population_size of N,
/// the prediction at N is the table's number of distinct values.
/// @param draws A total, the sample's own included.
/// @param mass The chance that the interval holds the number.
/// @returns An estimate whose ends need not be whole numbers.
/// @throws std::domain_error if `draws` is negative, or `mass` is outside [0, 1].
/// @cost Past the sample, a small part of building the curve. Within it, microseconds.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate predict_categories(const discovery_curve& curve, count draws,
                                                                     double mass = 0.95) {
    const std::int64_t units = detail::checked_count("predict_categories", "draws", draws);
    detail::check_probability("predict_categories", "mass", mass);
    return detail::categories_at(*detail::cache(curve), units, detail::score_of_mass(mass));
}

/// The chance that, after that many draws, the next one is of a category already seen.
///
/// At the sample's n the value is Good and Turing's 1 - f1 / n. For units, it is the share of the next unit's
/// categories that are known.
/// @param draws A total, the sample's own included.
/// @param mass The chance that the interval holds the coverage.
/// @returns An estimate within [0, 1], whose value never falls as `draws` grows.
/// @throws std::domain_error if `draws` is negative, or `mass` is outside [0, 1].
/// @cost A small part of building the curve.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate predict_coverage(const discovery_curve& curve, count draws,
                                                                   double mass = 0.95) {
    const auto units = static_cast<double>(detail::checked_count("predict_coverage", "draws", draws));
    detail::check_probability("predict_coverage", "mass", mass);
    return detail::coverage_at(*detail::cache(curve), units, detail::score_of_mass(mass));
}

/// The fewest draws, the sample's own included, at which predict_coverage reaches `coverage`.
///
/// @param mass The mass of the interval of the coverage, whose ends give the ends of this one.
/// @returns Whole numbers. The upper end is +inf if some population that fits would never reach that coverage. For a
/// coverage of 1 all three are, unless the curve has a population_size.
/// @throws std::domain_error if `coverage` or `mass` is outside [0, 1].
/// @cost About ten calls of predict_coverage.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate draws_for_coverage(const discovery_curve& curve, double coverage,
                                                                     double mass = 0.95) {
    detail::check_probability("draws_for_coverage", "coverage", coverage);
    detail::check_probability("draws_for_coverage", "mass", mass);
    return detail::units_for_coverage(*detail::cache(curve), coverage, detail::score_of_mass(mass));
}

/// The number of categories that the population is expected to show, at the effort that is expected to reach
/// `coverage`.
///
/// It is the population's own figure, whatever the size of the sample, and so is the one to compare two sites by.
/// Choose a coverage that both samples reach: the value is then a rarefaction, and the interval is narrow.
/// @param mass The chance that the interval holds the number.
/// @returns An estimate whose upper end is +inf if that of draws_for_coverage is.
/// @throws std::domain_error if `coverage` or `mass` is outside [0, 1].
/// @cost Within the sample, as for predict_coverage. Past it, as for draws_for_coverage.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate categories_at_coverage(const discovery_curve& curve, double coverage,
                                                                         double mass = 0.95) {
    detail::check_probability("categories_at_coverage", "coverage", coverage);
    detail::check_probability("categories_at_coverage", "mass", mass);
    return detail::categories_for_coverage(*detail::cache(curve), coverage, detail::score_of_mass(mass));
}

/// The population's diversity, unseen categories included, as a number of equally common categories:
/// (sum p^order)^(1 / (1 - order)).
///
/// @param order 0 for the number of categories, 1 for exp(entropy), or 2 for 1 / Simpson's index.
/// @param mass The chance that the interval holds the diversity.
/// @returns An estimate that never rises with the order. Without a population_size, the upper end is +inf for order 0,
/// and for the others if no category was seen twice.
/// @throws std::domain_error for any other order, or if `mass` is outside [0, 1].
/// @cost One or two calls of predict_coverage.
CONJUGATE_ON_DEMAND [[nodiscard]] inline estimate hill_number(const discovery_curve& curve, double order,
                                                              double mass = 0.95) {
    if (order != 0 && order != 1 && order != 2) detail::fail("hill_number", "order must be 0, 1 or 2, but is ", order);
    detail::check_probability("hill_number", "mass", mass);
    const double score = detail::score_of_mass(mass);
    if (order == 0) return detail::all_categories(*detail::cache(curve), score);
    if (order == 1) return detail::shannon_diversity(*detail::cache(curve), score);
    return detail::simpson_diversity(*detail::cache(curve), score);
}

} // namespace conjugate
