// What the model behind the curve's value is fitted to, and the grid of abundances on which it lives.
//
// A sample has T units: draws, or plots. A category that is in each unit with chance p has the abundance
// x = T p / (1 - p), which for a rare one is its expected count. It is seen j times with chance
// C(T, j) (x / T)^j (1 + x / T)^-T. The model is a number of categories at each node of a grid in log x.
#pragma once

#include <conjugate/detail/unseen/survey.hpp>

namespace conjugate::detail {

/// An amount below this counts as 0, so that products of a few never underflow.
inline constexpr double negligible_amount = 1e-100;

inline double exp_or_zero(double exponent) {
    constexpr double log_of_negligible = -230;
    return exponent < log_of_negligible ? 0 : std::exp(exponent);
}

struct abundance_node {
    double abundance;    ///< x
    double height;       ///< log(x / scale)
    double hazard;       ///< -T log(1 - p)
    per_times chances{}; ///< of being seen j times, or 0 for a class that is left out
};

struct abundance_grid {
    /// The grid reaches this far below log(scale), to categories that take 3 million times the sample to find.
    static constexpr double depth = 15;

    std::size_t last_class;            ///< the classes past this one are left out
    per_times seen{};                  ///< the f_j that are fitted
    double categories = 0;             ///< their sum
    double scale = 1;                  ///< 1, or less if even the categories that were seen are far rarer than that
    std::vector<abundance_node> nodes; ///< from the rarest up

    /// Being in every unit puts no upper limit on a category's abundance. So the class j = T is left out, unless there
    /// would then be fewer than two classes.
    CONJUGATE_ON_DEMAND explicit abundance_grid(const survey& data)
        : last_class(
              static_cast<std::size_t>(smaller(data.units > 2 ? data.units - 1 : data.units, most_fitted_times))) {
        for (std::size_t j = 1; j <= last_class; ++j) categories += seen[j] = data.rarest[j];
        // In an even population f2 / f1 is x / 2, so this is five times the typical x. The grid and the prior are laid
        // out around it, which lets them reach a population whose categories are all very rare.
        constexpr double scale_per_ratio = 10;
        constexpr double least_scale = 1e-10; // which bounds the grid; it takes 1e11 singletons to reach
        if (last_class > 1 && seen[1] > 0)
            scale = std::clamp(scale_per_ratio * (seen[2] + 1) / seen[1], least_scale, 1.0);

        // The sharpest function on the grid is the chance of being seen 10 times, a bell in log x with a standard
        // deviation of 0.32. The trapezoid rule sums that to 1e-6 at this step.
        constexpr double step = 1.0 / 3;
        constexpr double largest_abundance = 100; // whose count is 10 or less with a chance below 1e-29
        for (int i = 0; i * step - depth < std::log(largest_abundance / scale); ++i) {
            const double x = scale * std::exp(i * step - depth);
            abundance_node node{x, i * step - depth, data.units * std::log1p(x / data.units)};
            node.chances[0] = std::exp(-node.hazard);
            for (std::size_t j = 0; j < last_class; ++j)
                node.chances[j + 1] = node.chances[j] * x * (1 - to<double>(j) / data.units) / to<double>(j + 1);
            nodes.push_back(node);
        }
    }
};

} // namespace conjugate::detail
