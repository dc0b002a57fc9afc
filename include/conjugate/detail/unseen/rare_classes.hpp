// What the model of the unseen is fitted to, and the grid of abundances on which it lives.
//
// A sample has T units: draws, or plots. A category that is in each unit with chance p has the abundance
// x = T p / (1 - p), which for a rare one is its expected count. It is seen j times with chance
// C(T, j) (x / T)^j (1 + x / T)^-T. The model is a number of categories at each node of a grid in log x.
#pragma once

#include <conjugate/data/frequencies.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace conjugate::detail {

/// Categories seen more often than this say nothing of the unseen, and would drag a fit far off. The customary cut,
/// that of Chao and Lee's (1992) ACE, is 10.
inline constexpr std::size_t rare_class_count = 12;

/// A number for each of j = 1 ... rare_class_count, at index j - 1.
using per_class = std::array<double, rare_class_count>;

struct rare_classes {
    double units;          ///< T
    double total;          ///< n, the sum of all counts; for draws it is T
    std::size_t used = 0;  ///< the classes past this one are left out
    per_class seen{};      ///< f_j, the number of categories seen j times
    per_class ways{};      ///< C(T, j) / T^j, or 0 for a class that is left out
    double categories = 0; ///< the sum of f_j
    double repeats = 0;    ///< the same without f_1
    double scale = 1;      ///< 1, or less if even the categories that were seen are far rarer than that

    CONJUGATE_ON_DEMAND rare_classes(const frequencies& data, std::int64_t unit_count)
        : units(to<double>(unit_count)), total(to<double>(data.total())) {
        // Being in every unit puts no upper limit on a category's abundance. So the class j = T is left out, unless T
        // is so small that there would be fewer than two classes.
        const std::int64_t last = unit_count <= 2 ? unit_count : unit_count - 1;
        used = static_cast<std::size_t>(smaller(last, static_cast<std::int64_t>(rare_class_count)));
        double product = 1;
        for (std::size_t j = 0; j < used; ++j) {
            product *= (1 - to<double>(j) / units) / to<double>(j + 1);
            ways[j] = product;
            seen[j] = to<double>(data[j + 1]);
            categories += seen[j];
            if (j > 0) repeats += seen[j];
        }
        // In an even population f2 / f1 is x / 2, so this is five times the typical x. The grid and the prior are laid
        // out around it, which lets them reach a population whose categories are all very rare.
        constexpr double scale_per_ratio = 10;
        constexpr double least_scale = 1e-10; // which bounds the grid; it takes 1e11 singletons to reach
        if (used > 1 && seen[0] > 0) scale = std::clamp(scale_per_ratio * (seen[1] + 1) / seen[0], least_scale, 1.0);
    }
};

struct abundance_node {
    double abundance; ///< x
    double height;    ///< log(x / scale)
    double rarity;    ///< scale / x
    double chance;    ///< p
    double hazard;    ///< -T log(1 - p)
    double missed;    ///< exp(-hazard), the chance that the sample misses such a category
};

/// The step in log x. The sharpest function on the grid is the chance of being seen 12 times, a bell in log x with a
/// standard deviation of 0.29. The trapezoid rule sums that to 1e-6 at this step.
inline constexpr double abundance_step = 1.0 / 3;

/// The grid reaches this far below log(scale), to categories that take 3 million times the sample to find. What is
/// rarer is taken not to exist.
inline constexpr double abundance_depth = 15;

/// The grid ends here: a Poisson count with this mean is 12 or less with a chance below 1e-28.
inline constexpr double largest_abundance = 100;

/// The nodes, from the rarest up.
CONJUGATE_ON_DEMAND inline std::vector<abundance_node> abundance_grid(const rare_classes& rare) {
    const double span = abundance_depth + std::log(largest_abundance / rare.scale);
    std::vector<abundance_node> grid(static_cast<std::size_t>(span / abundance_step) + 1);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const double height = to<double>(i) * abundance_step - abundance_depth;
        const double x = rare.scale * std::exp(height);
        const double hazard = rare.units * std::log1p(x / rare.units);
        grid[i] = {x, height, rare.scale / x, x / (rare.units + x), hazard, std::exp(-hazard)};
    }
    return grid;
}

} // namespace conjugate::detail
