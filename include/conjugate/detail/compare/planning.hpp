// How many trials one look needs to find a true lift. `level` is that of the one-sided test.
#pragma once

#include <conjugate/detail/compare/lead.hpp>
#include <conjugate/detail/densities/binomial_law.hpp>
#include <conjugate/detail/rows/weighted_scores.hpp>

namespace conjugate::detail {

inline void check_plan(const char* function, double lift, double power, double confidence) {
    check_open_probability(function, "power", power);
    check_open_probability(function, "confidence", confidence);
    if (!is_finite(lift)) fail(function, "lift must be finite, but is ", lift);
}

/// The chance that the arm with the rate `high` is named, after n trials on each: a sum over both arms' successes.
/// The fewest successes that win rise with the rival's, so that boundary is walked once.
CONJUGATE_ON_DEMAND inline double chance_of_finding(double low, double high, std::int64_t n, double level) {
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
            return chance_of_such_a_lead({successes(own), out_of(n)}, {successes(rival), out_of(n)}) <= level;
        });
        if (needed <= most_ahead)
            chance += exp(behind.log_mass(rival)) * ahead.tails_at(needed - 1).probability(side::upper);
    }
    return chance;
}

/// The n at which a gap, less correction / n, is reach / sqrt(n).
inline double size_to_show(double gap, double reach, double correction) {
    constexpr double past_any_count = 1e100;
    if (larger(abs(reach), correction) / past_any_count > gap) return past_any_count;
    const double noise = reach / gap;
    const double root = (noise + sqrt(noise * noise + 4 * correction / gap)) / 2;
    return larger(ceil(root * root), 1.0);
}

/// The normal approximation, with the correction for continuity that suits an exact test (Casagrande, Pike and Smith
/// 1978). `gap` is high - low.
inline double approximate_trials(double low, double high, double gap, double power, double level) {
    const double middle = (low + high) / 2;
    const double reach = normal_deviate(level) * sqrt(2 * middle * (1 - middle)) -
                         normal_deviate(power) * sqrt(low * (1 - low) + high * (1 - high));
    return size_to_show(gap, reach, 1);
}

/// The end of the scale that n draws would show, from the scores in order from that end inwards.
template <class Iterator> double end_among(Iterator score, double pilot_size, double n) {
    for (double passed = to<double>(score->second); passed > 0 && passed * n < pilot_size;)
        passed += to<double>((++score)->second);
    return score->first;
}

/// The same formula for scores. With n on each arm, the guards narrow the gap by range / n, and add up to
/// (range / n)^2 to its variance. Both rest on a first guess at n. A lift of amounts is taken to scale them all, which
/// is harder to find than one that comes from more buyers.
CONJUGATE_ON_DEMAND inline double approximate_observations(const score_counts& pilot, double lift, double power,
                                                           double level) {
    const double growth = pilot.begin()->first >= 0 ? 1 + larger(lift, 0.0) : 1;
    const double gap = abs(mean(pilot) * (lift / growth)); // all is in units of the lifted amounts
    const double spread = sqrt(variance_of(observed_scores(pilot))) * std::hypot(1, 1 / growth);
    const double z = normal_deviate(level);
    const double for_power = -normal_deviate(power) * spread;
    const double whole_range = std::prev(pilot.end())->first - pilot.begin()->first;
    const double guess = size_to_show(gap, z * spread + for_power, whole_range);
    const double size = to<double>(pilot.total());
    const double range =
        abs(end_among(std::reverse_iterator(pilot.end()), size, 2 * guess) - end_among(pilot.begin(), size, 2 * guess));
    return size_to_show(gap, z * std::hypot(spread, range / sqrt(guess)) + for_power, range);
}

/// Where each arm expects few of the rarer outcome, the size is found by the exact chance, starting from `guess`.
CONJUGATE_ON_DEMAND inline std::int64_t trials_needed(double low, double high, std::int64_t guess, double power,
                                                      double level) {
    if (low + high > 1) return trials_needed(1 - high, 1 - low, guess, power, level);
    constexpr double most_successes_to_sum = 1000; // past this, the approximation is within 0.005 of the power
    if (to<double>(guess) * high > most_successes_to_sum) return guess;
    constexpr std::int64_t resolution = 2000; // a size is found to one part in this many
    constexpr std::int64_t most_growth = 8;   // far more than the approximation is ever short by
    const std::int64_t step = 1 + guess / resolution;
    const std::int64_t most_steps = smaller(most_growth * resolution, count::max / step);
    return step * least_passing<std::int64_t>(1, most_steps, guess / step, [&](std::int64_t steps) {
               return chance_of_finding(low, high, steps * step, level) >= power;
           });
}

} // namespace conjugate::detail
