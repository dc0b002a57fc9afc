// The family of abundance curves, and its prior.
//
// With u = log x, the number of categories per unit of u goes as exp(-power u - cutoff x - bend(u)), where the bend is
// either a / x (Sichel 1975) or kappa u^2 / 2. A symmetric Dirichlet is power = -alpha with no bend, Pitman and Yor's
// process has a power between 0 and 1, and the log-normal has no cutoff.
//
// To this main body are added strays, such as vagrants, misprints or one-off flights. Without them, a body that is
// nearly all seen would promise that nothing is left. They are either a long tail of rare categories, or dust:
// categories so rare that none is seen twice. Dust explains many singletons beside few doubletons.
//
// A constant that is called tuned, here and in the other files, was set by its effect on the errors and the intervals
// of real censuses and simulated populations, like those of tests/studies/holdout.cpp and coverage.cpp.
#pragma once

#include <conjugate/detail/unseen/rare_classes.hpp>

#include <numeric>

namespace conjugate::detail {

/// An amount below this counts as 0, and stands for 0 where its log is needed.
inline constexpr double negligible_amount = 1e-100;

/// A population whose posterior weight is below e^-10 of the best one's is left out.
inline constexpr double log_weight_left_out = 10;

/// A factor below e^-230 = 1e-100 counts as 0, so that products of a few never underflow.
inline double exp_or_zero(double exponent) {
    constexpr double least_exponent = -230;
    return exponent < least_exponent ? 0 : std::exp(exponent);
}

/// The factors of a shape other than its power: they thin out its commonest categories and its rarest.
struct shape_ends {
    double cutoff;
    double bend;
    bool log_normal;

    [[nodiscard]] double log_factor(const abundance_node& node) const {
        return -cutoff * node.abundance - bend * (log_normal ? node.height * node.height / 2 : node.rarity);
    }
};

/// Strays have a shape too, with Sichel's bend and no cutoff.
struct stray_shape {
    double share; ///< of the rare categories that a sample is expected to show
    bool is_dust;
    double bend;
};

inline constexpr double tail_power = 0.5; // that of Zipf's law with an exponent of 2
inline constexpr double tail_bend = 0.01; // tuned: the tail ends near a hundredth of a sighting
inline constexpr double dust_power = 2;   // steep enough that most of its sightings come from just above its bend

// The prior. Each kind of bend has half the weight. The cutoff and the bend are log-uniform, over ranges that run from
// having no effect on the rare classes to emptying one end of them.
inline constexpr double least_cutoff = 0.01;
inline constexpr double most_cutoff = 30;
inline constexpr double least_sichel_bend = 1e-4;
inline constexpr double most_sichel_bend = 3;
inline constexpr double least_log_normal_bend = 0.02; // a sigma of 7
inline constexpr double most_log_normal_bend = 3;     // a sigma of 0.6

// A tail's share of the rare categories is log-uniform, and that of dust is uniform from 0 to 1. The bend of dust,
// which is about the expected count of one of its categories, is log-uniform. All five are tuned: with less dust,
// intervals miss columns of mostly unique values, and with more dust or more tail, predictions of real censuses err
// more.
inline constexpr double least_tail_share = 1e-4;
inline constexpr double most_tail_share = 0.3;
inline constexpr double weight_of_dust = 0.15;
inline constexpr double least_dust_bend = 0.002;
inline constexpr double most_dust_bend = 0.1;

// The power is uniform from -1, a flat Dirichlet, to past 1, the steepest that an endless population can have. A tuned
// part of the weight is for even populations, and is log-uniform from -1 to a Dirichlet of alpha = 33.
inline constexpr double most_power = 1.5;
inline constexpr double least_power = -33;
inline constexpr double weight_of_even = 0.2;

inline double power_density(double power) {
    return power >= -1 ? (1 - weight_of_even) / (most_power + 1) : weight_of_even / std::log(-least_power) / -power;
}

struct prior_point {
    shape_ends ends;
    stray_shape strays;
    double power_offset; ///< uniform on [0, 1); it shifts the powers that are tried, so that points try different ones
};

/// One of `points` points that spread evenly over the prior; `points` is a power of 2. They are a rank-1 lattice, whose
/// generator was chosen an axis at a time for the least P2 error at 512, 1024 and 8192 points (Sloan and Joe 1994).
CONJUGATE_ON_DEMAND inline prior_point nth_prior_point(int index, int points, double scale) {
    constexpr std::array generator{1, 3359, 3619, 847, 2183, 4045};
    const auto uniform = [&](std::size_t axis) { return (index * generator[axis] % points + 0.5) / points; };
    const auto log_uniform = [](double place, double least, double most) {
        return least * std::pow(most / least, place);
    };
    const double kind = uniform(0);
    const bool has_dust = kind < weight_of_dust;
    const stray_shape dust{kind / weight_of_dust, true, log_uniform(uniform(3), least_dust_bend, most_dust_bend)};
    const stray_shape tail{
        log_uniform((kind - weight_of_dust) / (1 - weight_of_dust), least_tail_share, most_tail_share), false,
        tail_bend};
    const bool log_normal = uniform(5) < 0.5;
    const double cutoff = log_uniform(uniform(1), least_cutoff, most_cutoff / scale);
    const double bend = log_normal ? log_uniform(uniform(2), least_log_normal_bend, most_log_normal_bend)
                                   : log_uniform(uniform(2), least_sichel_bend, most_sichel_bend);
    return {{cutoff, bend, log_normal}, has_dust ? dust : tail, uniform(4)};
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

    CONJUGATE_ON_DEMAND population(const shape_ends& ends, double power, const rare_classes& rare,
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

inline population strays_of(const stray_shape& strays, const rare_classes& rare,
                            const std::vector<abundance_node>& grid) {
    return {
        {.cutoff = 0, .bend = strays.bend, .log_normal = false}, strays.is_dust ? dust_power : tail_power, rare, grid};
}

} // namespace conjugate::detail
