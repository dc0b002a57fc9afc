// A second family of populations, for a table of known size: each value has c rows, with c uniform over a range.
// A table can be more even than any of the shapes allows, as when each key is there exactly four times.
#pragma once

#include <conjugate/detail/unseen/shape_posterior.hpp>

namespace conjugate::detail {

/// A range starts at up to this many rows, and has up to this many more. Larger values are left to the shapes.
inline constexpr std::size_t longest_range = 32;

/// Few rows are commoner than many, so a range starts at c with a weight of 1 / (c (c + 1)). In 60% of tables every
/// value has those c rows, and otherwise the range's length is log-uniform. These are round numbers, and are not tuned.
inline double prior_of_range(std::size_t least, std::size_t more) {
    constexpr double weight_of_constant = 0.6;
    const double of_start = (1 + 1.0 / longest_range) / to<double>(least * (least + 1));
    if (more == 0) return of_start * weight_of_constant;
    return of_start * (1 - weight_of_constant) * std::log1p(1 / to<double>(more)) / std::log(longest_range + 1.0);
}

/// The typical even table that fits a sample, which left `rows_left` rows, and the chance that the table is such a one.
class even_table {
public:
    CONJUGATE_ON_DEMAND even_table(const survey& data, double rows_left, const abundance_grid& grid,
                                   const population_family<population_shape>& shapes)
        : last_effort_(rows_left / data.units), unseen_(2 * longest_range + 1) {
        std::vector<per_times> chances(unseen_.size());
        for (std::size_t c = 1; c < chances.size(); ++c)
            chances[c] = sightings(to<double>(c), data.units, rows_left).chances;

        // This leaves the mean number of rows uncertain by about 2%, which is as finely as the ranges are spaced.
        constexpr double most_repeats = 3000;
        population_family<row_range> ranges = weigh_ranges(chances, grid);
        const std::vector<row_range> typical = ranges.typical(most_repeats);
        for (const auto [least, most, values] : typical)
            for (std::size_t c = least; c <= most; ++c)
                unseen_[c] += values * chances[c][0] / to<double>(typical.size());

        // The family has no common values. So its prior odds are the share of the sample's rows that it can speak for,
        // and one stray among a few common values is not taken for a sample of a key.
        double rare_rows = 0;
        for (std::size_t j = 1; j < grid.seen.size(); ++j) rare_rows += to<double>(j) * grid.seen[j];
        const double log_odds =
            std::log(rare_rows / data.total) + ranges.log_evidence(most_repeats) - shapes.log_evidence(most_repeats);
        chance_ = exp_or_zero(-log_add(0, -log_odds));
    }

    [[nodiscard]] double chance() const { return chance_; }

    /// The slope of the number found, sum unseen_c (1 - (1 - effort / last_effort)^c).
    [[nodiscard]] double slope(double effort) const {
        const double passed_over = larger(1 - effort / last_effort_, 0.0);
        double sum = 0;
        for (std::size_t c = unseen_.size() - 1; c > 0; --c) sum = sum * passed_over + to<double>(c) * unseen_[c];
        return sum / last_effort_;
    }

private:
    struct row_range {
        std::size_t least;
        std::size_t most;
        double values; ///< with each number of rows, such that a sample is expected to show as many rare ones as it did
    };

    /// About one value in the sample may be an exception to its range, such as a placeholder, and fall in any class.
    CONJUGATE_ON_DEMAND static population_family<row_range> weigh_ranges(const std::vector<per_times>& chances,
                                                                         const abundance_grid& grid) {
        const double exceptions = 1 / (grid.categories + most_fitted_times);
        population_family<row_range> ranges(grid);
        for (std::size_t least = 1; least <= longest_range; ++least) {
            per_times sums{};
            for (std::size_t more = 0; more <= longest_range; ++more) {
                for (std::size_t j = 0; j <= grid.last_class; ++j) sums[j] += chances[least + more][j];
                const double shown = std::accumulate(sums.begin() + 1, sums.end(), negligible_amount);
                per_times expected{sums[0] / shown};
                for (std::size_t j = 1; j < sums.size(); ++j)
                    expected[j] = std::lerp(sums[j] / shown, 1.0 / most_fitted_times, exceptions);
                ranges.add({least, least + more, grid.categories / shown}, prior_of_range(least, more), expected);
            }
        }
        return ranges;
    }

    double last_effort_;         ///< the effort that takes all the rows left
    std::vector<double> unseen_; ///< the number of values with c rows that the sample missed
    double chance_ = 0;
};

} // namespace conjugate::detail
