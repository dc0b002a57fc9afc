// Holds the model's forecast to what the data settle with no model, and to the laws that every discovery curve obeys.
#pragma once

#include <conjugate/detail/unseen/good_toulmin.hpp>
#include <conjugate/detail/unseen/population_mixture.hpp>
#include <conjugate/detail/unseen/rarefaction.hpp>

namespace conjugate::detail {

inline double log_of_amount(double amount) { return std::log(larger(amount, negligible_amount)); }

/// Moves the median by a factor, and the quantiles on that side with it. The others stay, in case the move is wrong.
inline void stretch(quantile_ladder& ladder, double log_factor) {
    for (std::size_t rung = 0; rung < rung_count; ++rung)
        if (rung_scores[rung] * log_factor >= 0) ladder[rung] += log_factor;
}

/// Moves the median, and any quantile that it would pass.
CONJUGATE_ON_DEMAND inline void set_median(quantile_ladder& ladder, double log_median) {
    for (std::size_t rung = 0; rung < rung_count; ++rung)
        ladder[rung] = rung < median_rung ? smaller(ladder[rung], log_median) : larger(ladder[rung], log_median);
    ladder[median_rung] = log_median;
}

/// The ladder of a series' confidence limits, over `divisor`. Each is taken at `caution` times its score.
inline quantile_ladder limits_of(const series_estimate& sum, double divisor, double caution) {
    quantile_ladder limits{};
    for (std::size_t rung = 0; rung < rung_count; ++rung)
        limits[rung] =
            log_of_amount((rung == median_rung ? sum.value : sum.limit(caution * rung_scores[rung])) / divisor);
    return limits;
}

/// Where two intervals are intersected, either may miss. So the series' limits are set at this multiple of the score,
/// which at 95% halves their chance of a miss.
inline constexpr double caution_of_limits = 2.24 / 1.96;

/// Brings the median within the limits' first rungs, about one standard error of the series, and each other quantile
/// within its own limit. Returns the log of the factor by which the median moved.
inline double confine(quantile_ladder& ladder, const quantile_ladder& limits) {
    const double median = std::clamp(ladder[median_rung], limits[median_rung - 1], limits[median_rung + 1]);
    const double log_factor = median - ladder[median_rung];
    stretch(ladder, log_factor);
    for (std::size_t rung = 0; rung < median_rung; ++rung) ladder[rung] = larger(ladder[rung], limits[rung]);
    for (std::size_t rung = median_rung + 1; rung < rung_count; ++rung)
        ladder[rung] = smaller(ladder[rung], limits[rung]);
    return log_factor;
}

/// A sample may by luck be short of singletons: with none, 3.69 may have been expected, at 95%. Those that it lacks may
/// be of categories that never repeat, and the upper ends allow for that up to this effort. To allow for it at every
/// effort would leave every census, even that of a die, with no upper end for the number of categories.
inline constexpr double reach_of_hidden = 10;

/// Raises each upper quantile to the median plus what those lacking singletons stand for.
inline void allow_for_hidden(forecast_knot& knot, const survey& data) {
    const series_estimate shortfall{.variance = data.singletons, .step_up = 1};
    // One singleton stands for `least` or more, and for as much as the quantile gives each of those that were seen, but
    // for no more than `most`, which is what a category that never repeats would add.
    const auto allow = [&](quantile_ladder& ladder, double least, double most) {
        for (std::size_t rung = median_rung + 1; rung < rung_count; ++rung) {
            const double each = std::clamp(std::exp(ladder[rung]) / (data.singletons + 1), least, most);
            const double hidden = each * shortfall.limit(rung_scores[rung]);
            ladder[rung] = larger(ladder[rung], log_add(ladder[median_rung], std::log(hidden)));
        }
    };
    allow(knot.found, smaller(knot.effort, reach_of_hidden), knot.effort);
    // Past the reach, one category may still be left that is rare enough for all the draws so far to have missed it.
    allow(knot.missing, (knot.effort <= reach_of_hidden ? 1 : 1 / (1 + knot.effort)) / data.total, 1 / data.total);
}

/// The integral of the median chance of a new category between two knots, where it is a power of the total effort.
inline double area_between(const forecast_knot& before, const forecast_knot& after) {
    const double log_span = std::log1p((after.effort - before.effort) / (1 + before.effort));
    const double growth = log_span + after.missing[median_rung] - before.missing[median_rung];
    const double start = (1 + before.effort) * std::exp(before.missing[median_rung]);
    return start * log_span * (growth != 0 ? std::expm1(growth) / growth : 1);
}

/// Where the model's quantiles run the wrong way, widens the earlier intervals so that they need not.
inline void widen_backwards(std::vector<forecast_knot>& knots) {
    for (std::size_t i = knots.size() - 1; i-- > 0;) {
        for (std::size_t rung = 0; rung < rung_count; ++rung) {
            const forecast_knot& after = knots[i + 1];
            if (rung < median_rung) knots[i].found[rung] = smaller(knots[i].found[rung], after.found[rung]);
            if (rung > median_rung) knots[i].missing[rung] = larger(knots[i].missing[rung], after.missing[rung]);
        }
    }
}

/// Past this effort the bound on the series' bias is above twice its value, so it settles nothing.
inline constexpr double reach_of_series = 64;

/// Corrects the knots one at a time, in rising order of effort. Plots may differ from each other by more than the
/// series allows for, so their intervals are only ever widened.
class data_bounds {
public:
    CONJUGATE_ON_DEMAND data_bounds(const frequencies& census, const survey& data)
        : series_(census, data.of_draws), data_(data) {}

    /// The first knot is just past the sample, where Good and Turing's f1 / n and its limits take the model's place.
    CONJUGATE_ON_DEMAND void start(forecast_knot& knot) {
        const series_estimate slope = series_.missing(0);
        replace(knot.missing, limits_of(slope, data_.total, 1));
        for (double& log_chance : knot.missing) log_chance = smaller(log_chance, 0.0);
        replace(knot.found, limits_of(slope, 1 / knot.effort, 1));
        steepest_ = limits_of(slope, 1, caution_of_limits);
    }

    CONJUGATE_ON_DEMAND void follow(const forecast_knot& before, forecast_knot& knot) {
        stretch(knot.found, log_factor_);
        stretch(knot.missing, log_factor_);
        const bool has_series = data_.of_draws && knot.effort <= reach_of_series;

        // The chance of a new category never rises.
        if (has_series) confine(knot.missing, limits_of(series_.missing(knot.effort), data_.total, caution_of_limits));
        allow_for_hidden(knot, data_);
        for (std::size_t rung = 0; rung < rung_count; ++rung)
            knot.missing[rung] = smaller(knot.missing[rung], before.missing[rung]);

        // The curve climbs at least as fast as that chance says, and never falls.
        const double implied = std::exp(before.found[median_rung]) + data_.total * area_between(before, knot);
        set_median(knot.found, larger(knot.found[median_rung], std::log(implied)));
        if (has_series) confine_found(knot);
        if (data_.of_draws) keep_concave(knot);
        for (std::size_t rung = 0; rung < rung_count; ++rung)
            knot.found[rung] = larger(knot.found[rung], before.found[rung]);
    }

private:
    CONJUGATE_ON_DEMAND void replace(quantile_ladder& ladder, const quantile_ladder& limits) const {
        for (std::size_t rung = 0; rung < rung_count; ++rung) {
            const double wider =
                rung < median_rung ? smaller(limits[rung], ladder[rung]) : larger(limits[rung], ladder[rung]);
            ladder[rung] = data_.of_draws || rung == median_rung ? limits[rung] : wider;
        }
    }

    void confine_found(forecast_knot& knot) {
        const quantile_ladder limits = limits_of(series_.found(knot.effort), 1, caution_of_limits);
        log_factor_ += confine(knot.found, limits);
        for (std::size_t rung = median_rung + 1; rung < rung_count; ++rung)
            steepest_[rung] = smaller(steepest_[rung], limits[rung] - std::log(knot.effort));
    }

    /// The number found over the effort only falls, so an upper limit on that ratio holds at every greater effort.
    void keep_concave(forecast_knot& knot) const {
        for (std::size_t rung = 0; rung < rung_count; ++rung)
            knot.found[rung] =
                smaller(knot.found[rung], steepest_[larger(rung, median_rung + 1)] + std::log(knot.effort));
    }

    good_toulmin_series series_;
    const survey& data_;
    quantile_ladder steepest_{}; ///< the least upper limits so far on the number found over the effort
    double log_factor_ = 0;      ///< how far the series has moved the model's median; later knots are moved as far
};

CONJUGATE_ON_DEMAND inline void hold_to_data(std::vector<forecast_knot>& knots, const frequencies& census,
                                             const survey& data) {
    widen_backwards(knots);
    data_bounds bounds(census, data);
    bounds.start(knots[0]);
    for (std::size_t i = 1; i < knots.size(); ++i) bounds.follow(knots[i - 1], knots[i]);
}

} // namespace conjugate::detail
