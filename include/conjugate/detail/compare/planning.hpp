// How many trials one look needs to find a true lift.
#pragma once

#include <conjugate/detail/compare/lead.hpp>
#include <conjugate/detail/densities/binomial_law.hpp>

namespace conjugate::detail {

/// The chance that the arm with the rate `high` is named, after n trials on each: a sum over both arms' successes.
/// The fewest successes that win rise with the rival's, so that boundary is walked once.
CONJUGATE_ON_DEMAND inline double chance_of_finding(double low, double high, std::int64_t n, double allowed_doubt) {
    constexpr double negligible_tail = 1e-9;
    const auto plausible = [n](double rate) { // by Bernstein's inequality
        const double log_odds = -log(negligible_tail);
        const double mean = to<double>(n) * rate;
        const double reach = sqrt(2 * log_odds * mean * (1 - rate)) + 2 * log_odds / 3;
        return std::array{floor_within(mean - reach, n), floor_within(mean + reach + 1, n)};
    };
    const auto [fewest_behind, most_behind] = plausible(low);
    auto [needed, most_ahead] = plausible(high);
    const binomial_law<double> behind{n, low};
    const binomial_law<double> ahead{n, high};
    double chance = 0;
    for (std::int64_t rival = fewest_behind; rival <= most_behind && needed <= most_ahead; ++rival) {
        needed = least_passing<std::int64_t>(larger(needed, rival + 1), most_ahead + 1, needed, [&](std::int64_t own) {
            return chance_of_such_a_lead({successes(own), out_of(n)}, {successes(rival), out_of(n)}) <= allowed_doubt;
        });
        if (needed <= most_ahead)
            chance += exp(behind.log_mass(rival)) * ahead.tails_at(needed - 1).probability(side::upper);
    }
    return chance;
}

/// The z that a standard normal exceeds with this chance.
inline double normal_deviate(double tail) {
    return 2 * tail <= 1 ? rough_normal_deviate(log(tail)) : -rough_normal_deviate(log(1 - tail));
}

/// The normal approximation, with the correction for continuity that suits an exact test (Casagrande, Pike and Smith
/// 1978). `gap` is high - low.
inline double approximate_trials(double low, double high, double gap, double power, double allowed_doubt) {
    const double middle = (low + high) / 2;
    const double reach = normal_deviate(allowed_doubt) * sqrt(2 * middle * (1 - middle)) -
                         normal_deviate(power) * sqrt(low * (1 - low) + high * (1 - high));
    const double root = (reach + sqrt(reach * reach + 4 * gap)) / (2 * gap); // of gap n - 1 = reach sqrt(n)
    return ceil(root * root);
}

/// Where each arm expects few of the rarer outcome, the size is found by the exact chance, starting from `guess`.
CONJUGATE_ON_DEMAND inline std::int64_t trials_needed(double low, double high, std::int64_t guess, double power,
                                                      double allowed_doubt) {
    if (low + high > 1) return trials_needed(1 - high, 1 - low, guess, power, allowed_doubt);
    constexpr double most_successes_to_sum = 1000; // past this, the approximation is within 0.005 of the power
    if (to<double>(guess) * high > most_successes_to_sum) return guess;
    constexpr std::int64_t resolution = 2000; // a size is found to one part in this many
    constexpr std::int64_t most_growth = 8;   // far more than the approximation is ever short by
    const std::int64_t step = 1 + guess / resolution;
    const std::int64_t most_steps = smaller(most_growth * resolution, count::max / step);
    return step * least_passing<std::int64_t>(1, most_steps, guess / step, [&](std::int64_t steps) {
               return chance_of_finding(low, high, steps * step, allowed_doubt) >= power;
           });
}

} // namespace conjugate::detail
