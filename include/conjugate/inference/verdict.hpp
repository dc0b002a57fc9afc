/// @file
/// Is there a winner, and how many trials would find one? These answers come from the data alone, and each is a claim
/// about how often it is right.
#pragma once

#include <conjugate/detail/compare/anytime_interval.hpp>
#include <conjugate/detail/compare/planning.hpp>
#include <conjugate/detail/compare/winner.hpp>
#include <conjugate/inference/contrast.hpp>
#include <conjugate/inference/split.hpp>

namespace conjugate {

/// The arm whose rate or mean score is above every other's by more than chance, if there is one.
/// @param groups A `trials` or a `score_counts` for each arm, or strata of those. Two arms are then compared within the
/// strata that they share, so neither the level nor the split need be the same in all.
/// @param plan Whether this is the one planned look, or any of several.
/// @param confidence Among equal arms, one is named in at most 1 - confidence of experiments.
/// @returns The arm's index. An arm is not named if it has no rival, or shares no data with one.
/// @throws std::domain_error if there are no arms or no strata, the strata's sizes differ, or the confidence is outside
/// [0, 1].
/// @cost Linear in the strata times the arms. Scores take an integral for each arm.
template <any_experiment Groups = std::initializer_list<trials>>
[[nodiscard]] std::optional<std::size_t> clear_winner(Groups&& groups, looks plan, double confidence = 0.95) {
    constexpr const char* function = "clear_winner";
    detail::check_probability(function, "confidence", confidence);
    return detail::winner_of(detail::table_of(function, groups), plan, confidence);
}

/// The arms whose rates or mean scores are above the control's by more than chance, in rising order.
/// @param groups, plan As for `clear_winner`. An arm with no data is not named.
/// @param control The index of the control.
/// @param confidence Of the arms that equal the control, any is named in at most 1 - confidence of experiments.
/// @throws std::domain_error as `clear_winner` does; if the control is no arm; or if it and another arm have data, but
/// never in the same stratum.
/// @cost As for `clear_winner`.
template <any_experiment Groups = std::initializer_list<trials>>
[[nodiscard]] std::vector<std::size_t> arms_above(Groups&& groups, count control, looks plan,
                                                  double confidence = 0.95) {
    constexpr const char* function = "arms_above";
    detail::check_probability(function, "confidence", confidence);
    const auto table = detail::table_of(function, groups);
    return detail::arms_that_beat(table, detail::checked_index(function, "control", control, table.arms()), plan,
                                  confidence);
}

/// clear_winner() for a brace list of scores.
template <std::same_as<score_counts> Group>
[[nodiscard]] std::optional<std::size_t> clear_winner(std::initializer_list<Group> groups, looks plan,
                                                      double confidence = 0.95) {
    return clear_winner(std::span(groups), plan, confidence);
}

/// arms_above() for a brace list of scores.
template <std::same_as<score_counts> Group>
[[nodiscard]] std::vector<std::size_t> arms_above(std::initializer_list<Group> groups, count control, looks plan,
                                                  double confidence = 0.95) {
    return arms_above(std::span(groups), control, plan, confidence);
}

/// An interval that holds the true rate at every look at once, with a chance of at least `mass`.
/// @throws std::domain_error unless the mass lies in [0, 1].
/// @cost Constant.
CONJUGATE_ON_DEMAND [[nodiscard]] inline interval<double> anytime_interval(const trials& data, double mass = 0.95) {
    detail::check_probability("anytime_interval", "mass", mass);
    if (data.total() == 0 || mass == 1) return {0, 1};
    const auto [lower, upper] = detail::rates_not_ruled_out(data.successes(), data.failures(), 1 - mass);
    return {lower.x, upper.x};
}

/// The trials that each of two arms needs for `clear_winner`, at one look, to name the better.
/// @param rate The control's rate.
/// @param lift The other arm's rate is (1 + lift) times that. It may be negative.
/// @param power The chance of naming the better arm.
/// @param confidence As for `clear_winner`.
/// @throws std::domain_error unless both rates lie in [0, 1] and differ, and the power and the confidence lie strictly
/// between 0 and 1; or if the result would be past 2^63 - 1.
/// @cost Milliseconds at most.
CONJUGATE_ON_DEMAND [[nodiscard]] inline std::int64_t trials_to_detect(double rate, double lift, double power = 0.8,
                                                                       double confidence = 0.95) {
    constexpr const char* function = "trials_to_detect";
    detail::check_probability(function, "rate", rate);
    detail::check_plan(function, lift, power, confidence);
    const double other_rate = rate * (1 + lift);
    detail::check_probability(function, "rate * (1 + lift)", other_rate);
    const double gap = rate * detail::abs(lift);
    if (gap == 0) detail::fail(function, "the two rates must differ, but rate is ", rate, " and lift is ", lift);

    const auto [low, high] = detail::in_order(rate, other_rate);
    const double level = detail::one_sided_level(confidence, 2);
    const double guess = detail::approximate_trials(low, high, gap, power, level);
    if (guess >= detail::to<double>(count::max))
        detail::fail(function, "a lift of ", lift, " on a rate of ", rate, " needs more than 2^63 - 1 trials");
    return detail::trials_needed(low, high, static_cast<std::int64_t>(guess), power, level);
}

/// The same for scores, by the normal approximation. From a small pilot it is a rough guide.
/// @param pilot Scores such as the control's will be, from before the experiment.
/// @param lift The other arm's mean is (1 + lift) times the pilot's. It may be negative.
/// @param power, confidence As for a rate.
/// @throws std::domain_error unless the pilot has two different scores, and neither its mean nor the lift is 0; and as
/// for a rate.
/// @cost Linear in the distinct scores.
CONJUGATE_ON_DEMAND [[nodiscard]] inline std::int64_t trials_to_detect(const score_counts& pilot, double lift,
                                                                       double power = 0.8, double confidence = 0.95) {
    constexpr const char* function = "trials_to_detect";
    detail::check_plan(function, lift, power, confidence);
    if (std::ranges::count_if(pilot, [](const auto& each) { return each.second > 0; }) < 2)
        detail::fail(function, "pilot must have observations of two different scores, to show their spread");
    if (mean(pilot) * lift == 0)
        detail::fail(function, "the two means must differ, but the pilot's is ", mean(pilot), " and lift is ", lift);
    const double size = detail::approximate_observations(pilot, lift, power, detail::one_sided_level(confidence, 2));
    if (size >= detail::to<double>(count::max))
        detail::fail(function, "a lift of ", lift, " on a mean of ", mean(pilot), " needs more than 2^63 - 1 trials");
    return static_cast<std::int64_t>(size);
}

/// @cond
// The looks have no default. The compiler shows the line of a deleted function, and so the cure beside it.
template <class Groups = std::initializer_list<trials>>
void clear_winner(Groups&&, double = 0) = delete; // add looks::one for one planned look, or else looks::any
template <class Groups = std::initializer_list<trials>>
void arms_above(Groups&&, count, double = 0) = delete; // add looks::one for one planned look, or else looks::any
/// @endcond

} // namespace conjugate
