// The family of abundance curves, and its prior.
//
// With u = log x, the number of categories per unit of u goes as exp(-power u - cutoff x - bend(u)), where the bend is
// either a / x (Sichel 1975) or kappa u^2 / 2. A symmetric Dirichlet is power = -alpha with no bend, Pitman and Yor's
// process has a power between 0 and 1, and the log-normal has no cutoff.
//
// To this main body are added strays: a long tail of rare categories, such as vagrants, misprints or one-off flights.
// Without them, a body that is nearly all seen would promise that nothing is left.
#pragma once

#include <conjugate/detail/unseen/rare_classes.hpp>

#include <numeric>

namespace conjugate::detail {

/// A factor below e^-230 = 1e-100 counts as 0, so that products of a few never underflow.
inline double exp_or_zero(double exponent) {
    constexpr double least_exponent = -230;
    return exponent < least_exponent ? 0 : std::exp(exponent);
}

/// All of a shape but its power.
struct shape_ends {
    double cutoff;
    double bend;
    bool log_normal;
    double stray_share; ///< of the rare categories that a sample is expected to show

    [[nodiscard]] double log_factor(const abundance_node& node) const {
        return -cutoff * node.abundance - bend * (log_normal ? node.height * node.height / 2 : node.rarity);
    }
};

inline constexpr double stray_power = 0.5;
inline constexpr double stray_bend = 0.01;

// The prior. Each kind of bend has half the weight, and these four are log-uniform.
inline constexpr double least_cutoff = 0.01;
inline constexpr double most_cutoff = 30;
inline constexpr double least_sichel_bend = 1e-4;
inline constexpr double most_sichel_bend = 3;
inline constexpr double least_log_normal_bend = 0.02;
inline constexpr double most_log_normal_bend = 3;
inline constexpr double least_stray_share = 1e-4;
inline constexpr double most_stray_share = 0.5;
// The power is uniform from -1 up. The rest of the weight, log-uniform below -1, is for even populations.
inline constexpr double most_power = 1.5;
inline constexpr double least_power = -33;
inline constexpr double weight_of_even = 0.2;

inline double power_density(double power) {
    return power >= -1 ? (1 - weight_of_even) / (most_power + 1) : weight_of_even / std::log(-least_power) / -power;
}

struct prior_point {
    shape_ends ends;
    double power_offset; ///< uniform on [0, 1)
};

/// Points that spread evenly over the prior. They come from Kronecker's sequence: the fractional parts of the
/// multiples of 1 / r ... 1 / r^4, where r^5 = r + 1.
inline prior_point nth_prior_point(int index, double scale) {
    constexpr double r = 1.1673039782614187;
    const bool log_normal = index % 2 == 1;
    const auto uniform = [&](int axis) { return std::fmod(0.5 + index / std::pow(r, axis), 1.0); };
    const auto log_uniform = [&](int axis, double least, double most) {
        return least * std::pow(most / least, uniform(axis));
    };
    const double bend = log_normal ? log_uniform(2, least_log_normal_bend, most_log_normal_bend)
                                   : log_uniform(2, least_sichel_bend, most_sichel_bend);
    return {{log_uniform(1, least_cutoff, most_cutoff / scale), bend, log_normal,
             log_uniform(3, least_stray_share, most_stray_share)},
            uniform(4)};
}

/// The chances that a category at a node is seen 1, 2, ... times.
inline per_class class_chances(const rare_classes& rare, const abundance_node& node) {
    per_class chances{};
    double term = node.missed;
    for (std::size_t j = 0; j < rare.used; ++j) {
        term *= node.abundance;
        chances[j] = rare.ways[j] * term;
    }
    return chances;
}

/// The categories of a main body or of the strays, scaled so that a sample is expected to show one rare category.
struct population {
    std::vector<double> categories; ///< at each node
    per_class expected{};           ///< the f_j, which sum to 1
    double unseen = 0;

    population(const shape_ends& ends, double power, const rare_classes& rare,
               const std::vector<abundance_node>& grid) {
        for (const abundance_node& node : grid) categories.push_back(ends.log_factor(node) - power * node.height);
        const double largest_log = *std::max_element(categories.begin(), categories.end());
        for (std::size_t i = 0; i < grid.size(); ++i) {
            categories[i] = exp_or_zero(categories[i] - largest_log);
            unseen += categories[i] * grid[i].missed;
            const per_class chances = class_chances(rare, grid[i]);
            for (std::size_t j = 0; j < rare_class_count; ++j) expected[j] += categories[i] * chances[j];
        }
        const double total = std::accumulate(expected.begin(), expected.end(), 0.0);
        for (double& each : categories) each /= total;
        for (double& each : expected) each /= total;
        unseen /= total;
    }
};

inline population strays_of(const rare_classes& rare, const std::vector<abundance_node>& grid) {
    return {{.cutoff = 0, .bend = stray_bend, .log_normal = false, .stray_share = 0}, stray_power, rare, grid};
}

} // namespace conjugate::detail
