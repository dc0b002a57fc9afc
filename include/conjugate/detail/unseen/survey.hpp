// A census and how it was taken, and the normal scores of the intervals that are asked of it.
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/densities/normal.hpp>
#include <conjugate/detail/solvers/condensed_counts.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

namespace conjugate::detail {

/// A draw holds exactly one category, and a plot any number of them.
enum class unit_kind { draw, plot };

/// Categories seen more often than this say next to nothing of the unseen. It is the customary cut, that of Chao and
/// Lee's (1992) ACE.
inline constexpr int most_fitted_times = 10;

/// A number for each count of sightings up to that, from 0.
using per_times = std::array<double, most_fitted_times + 1>;

/// How often a sample of `taken` units, which leaves `left`, sees a category that is in c of them all: the
/// hypergeometric chances. The expected count must be below 70. A c that is not whole interpolates between its
/// neighbours.
struct sightings {
    per_times chances{};
    double any = 0; ///< 1 - chances[0], with its digits

    /// The terms are built outwards from the mode, since that of 0 may be 0. P(j + 1) / P(j) is rise(j) / fall(j).
    sightings(double c, double taken, double left) {
        constexpr double negligible = 1e-60;
        constexpr std::size_t most_times = 90;
        const auto rise = [&](std::size_t j) { return larger(c - to<double>(j), 0.0) * (taken - to<double>(j)); };
        const auto fall = [&](std::size_t j) { return to<double>(j + 1) * larger(left - c + to<double>(j + 1), 0.0); };
        const auto mode =
            static_cast<std::size_t>(smaller((c + 1) * (taken + 1) / (taken + left + 2), smaller(c, taken)));
        std::array<double, most_times + 1> terms{};
        terms[mode] = 1;
        for (std::size_t j = mode; j > 0 && terms[j] > negligible; --j)
            terms[j - 1] = terms[j] * fall(j - 1) / rise(j - 1);
        for (std::size_t j = mode; j < most_times && terms[j] > negligible; ++j)
            terms[j + 1] = terms[j] * rise(j) / larger(fall(j), negligible);
        const double seen = std::accumulate(terms.begin() + 1, terms.end(), 0.0);
        any = seen / (terms[0] + seen);
        for (std::size_t j = 0; j < chances.size(); ++j)
            chances[j] = terms[j] > negligible ? terms[j] / (terms[0] + seen) : 0;
    }
};

struct survey {
    /// Neighbouring counts are merged into a few weighted ones, which is exact only for smooth functions of the count.
    /// The chance of missing a category is not smooth where it reaches 0, so counts this close to T stay as they are.
    static constexpr std::int64_t kept_at_top = 64;

    std::vector<weighted_class<double>> classes;
    std::int64_t unit_count; ///< T: the draws, or the plots
    double units;            ///< T again, for arithmetic
    double total;            ///< n, the sum of the counts
    double observed;         ///< k
    double singletons;       ///< f1
    double doubletons;       ///< f2
    per_times rarest{};      ///< f_j, with 0 for j = 0
    bool of_draws;
    std::optional<std::int64_t> rows; ///< N, if the draws are some rows of a table of known size

    CONJUGATE_ON_DEMAND survey(const frequencies& data, std::int64_t unit_total, unit_kind kind,
                               std::optional<std::int64_t> table_rows)
        : classes(condensed<double>(data, unit_total - kept_at_top)), unit_count(unit_total),
          units(to<double>(unit_total)), total(to<double>(data.total())), observed(to<double>(data.observed())),
          singletons(to<double>(data[1])), doubletons(to<double>(data[2])), of_draws(kind == unit_kind::draw),
          rows(table_rows) {
        for (std::size_t j = 1; j < rarest.size(); ++j) rarest[j] = to<double>(data[j]);
    }

    /// 1 - n / N: the factor by which sampling without replacement lowers a variance.
    [[nodiscard]] double share_unsampled() const {
        return rows ? to<double>(*rows - unit_count) / to<double>(*rows) : 1;
    }

    [[nodiscard]] bool is_all_taken(double taken) const { return rows && taken >= to<double>(*rows); }

    /// If so, nothing bounds the number of categories.
    [[nodiscard]] bool has_no_repeats() const { return singletons == total; }

    /// The jackknife's variance of a figure that falls by `influence(times)` when a category that was seen so often
    /// loses a sighting. Draws have a fixed total, so only differences between their influences count. In plots each
    /// category's count is binomial.
    template <class Influence> [[nodiscard]] double jackknife_variance(Influence influence) const {
        double mean = 0;
        if (of_draws)
            for (const auto [times, categories] : classes) mean += categories * times / total * influence(times);
        double variance = 0;
        for (const auto [times, categories] : classes) {
            const double count_variance = of_draws ? times : times * (1 - times / (units + 1));
            variance += categories * count_variance * std::pow(influence(times) - mean, 2);
        }
        return share_unsampled() * larger(variance, 0.0);
    }
};

/// The score of a mass of 1. Every other mass that a double can hold has a lower one.
inline constexpr double score_of_certainty = 9;

/// The z for which [-z, z] holds that mass of a standard normal.
inline double score_of_mass(double mass) { return std::clamp(normal_deviate((1 - mass) / 2), 0.0, score_of_certainty); }

} // namespace conjugate::detail
