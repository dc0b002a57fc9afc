// The model behind the curve's value: a family of abundance curves, and its prior. No interval depends on it.
//
// With u = log x, the number of categories per unit of u goes as exp(-power u - cutoff x - onset / x), which is
// Sichel's (1975) family. A symmetric Dirichlet is power = -alpha with no onset, and Pitman and Yor's process has a
// power between 0 and 1.
//
// To this main body are added strays, such as vagrants, misprints or one-off flights. Without them, a body that is
// nearly all seen would promise that nothing is left. They are either a long tail of rare categories, or nearly unique:
// so rare that none is seen twice, which explains many singletons beside few doubletons.
//
// A constant that is called tuned, here and in the other files, was set by its effect on the errors of real censuses
// and simulated populations, like those of tests/studies/holdout.cpp and coverage.cpp.
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/unseen/abundance_grid.hpp>

namespace conjugate::detail {

struct abundance_shape {
    double power;
    double cutoff; ///< thins out the commonest categories
    double onset;  ///< thins out the rarest

    bool operator==(const abundance_shape&) const = default;
};

/// A main body, and its strays.
struct population_shape {
    abundance_shape body;
    abundance_shape strays;
    double stray_share; ///< of the rare categories that a sample is expected to show
};

/// The posterior is summed over this many points of the prior.
inline constexpr int prior_points = 2048;

/// One of those points. They are a rank-1 lattice, whose generator was chosen an axis at a time for the least P2 error
/// (Sloan and Joe 1994).
CONJUGATE_ON_DEMAND inline population_shape nth_prior_point(int index, double scale) {
    constexpr std::array generator{1, 3359, 3619, 847, 2183};
    const auto uniform = [&](std::size_t axis) {
        return (index * generator[axis] % prior_points + 0.5) / prior_points;
    };
    const auto log_uniform = [](double place, const interval<double>& range) {
        return range.lower * std::pow(range.upper / range.lower, place);
    };
    // The power is uniform from -1, a flat Dirichlet, to 1, the steepest that an endless population can have. A tuned
    // part of the weight is for more even populations.
    constexpr double weight_of_even = 0.2;
    constexpr interval<double> even_alphas{1, 33};
    const double power = uniform(4) < weight_of_even ? -log_uniform(uniform(4) / weight_of_even, even_alphas)
                                                     : 2 * (uniform(4) - weight_of_even) / (1 - weight_of_even) - 1;
    // These ranges run from having no effect on the rare classes to emptying one end of them.
    const interval<double> cutoffs{0.01, 30 / scale};
    const interval<double> onsets{1e-4 * scale, 3 * scale};
    const abundance_shape body{power, log_uniform(uniform(1), cutoffs), log_uniform(uniform(2), onsets)};

    // The rest are tuned. Without nearly unique strays, predictions for columns that have them err twice as much.
    constexpr double weight_of_unique = 0.15;
    constexpr interval<double> unique_onsets{0.002, 0.1};
    constexpr double unique_power = 2; // so steep that most of their sightings come from just above the onset
    constexpr double tail_power = 0.5; // that of Zipf's law with an exponent of 2
    constexpr double tail_onset = 0.01;
    constexpr interval<double> tail_shares{1e-4, 0.3};
    const double kind = uniform(0);
    if (kind < weight_of_unique)
        return {body, {unique_power, 0, scale * log_uniform(uniform(3), unique_onsets)}, kind / weight_of_unique};
    return {body,
            {tail_power, 0, scale * tail_onset},
            log_uniform((kind - weight_of_unique) / (1 - weight_of_unique), tail_shares)};
}

/// The categories of a shape, scaled so that a sample is expected to show one rare category.
struct population {
    std::vector<double> categories; ///< at each node
    per_times expected{};           ///< the f_j, from f_0

    CONJUGATE_ON_DEMAND population(const abundance_shape& form, const abundance_grid& grid) {
        categories.reserve(grid.nodes.size());
        for (const abundance_node& node : grid.nodes)
            categories.push_back(-form.power * node.height - form.cutoff * node.abundance -
                                 form.onset / node.abundance);
        const double largest_log = *std::max_element(categories.begin(), categories.end());
        for (std::size_t i = 0; i < categories.size(); ++i) {
            categories[i] = exp_or_zero(categories[i] - largest_log);
            for (std::size_t j = 0; j < expected.size(); ++j) expected[j] += categories[i] * grid.nodes[i].chances[j];
        }
        const double per_shown = 1 / std::accumulate(expected.begin() + 1, expected.end(), 0.0);
        for (double& each : categories) each *= per_shown;
        for (double& each : expected) each *= per_shown;
    }
};

} // namespace conjugate::detail
