/// @file
/// Is there a winner, and how many trials would find one? These answers come from the data alone, and each is a claim
/// about how often it is right.
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/compare/anytime_interval.hpp>
#include <conjugate/detail/compare/planning.hpp>
#include <conjugate/detail/compare/winner.hpp>

namespace conjugate {

/// A range of strata, such as days or segments. Each is a range of `trials`, one for each arm, in one order.
template <class Range>
concept strata_list = nested_list<Range> && detail::is_true<group_list<element_of<Range>>>;

/// The arm whose rate is above every other's by more than chance, if there is one.
/// @param groups The trials of each arm.
/// @param plan Whether this is the one planned look, or any of several.
/// @param confidence Among equal arms, one is named in at most 1 - confidence of experiments.
/// @returns The arm's index. A single arm has no rival, and is not named.
/// @throws std::domain_error if there are no arms, or unless the confidence lies in [0, 1].
/// @cost Linear in the arms.
template <group_list Groups = std::initializer_list<trials>>
[[nodiscard]] std::optional<std::size_t> clear_winner(Groups&& groups, looks plan, double confidence = 0.95) {
    constexpr const char* function = "clear_winner";
    detail::check_probability(function, "confidence", confidence);
    detail::strata_table table(function);
    table.add_stratum("groups", detail::readable(groups));
    return detail::winner_of(table, plan, confidence);
}

/// The same, with the arms compared only within each stratum. Then neither the rate nor the split of the trials need be
/// the same in all of them.
/// @throws std::domain_error also if there are no strata, or their sizes differ.
/// @cost Linear in the strata times the arms.
template <strata_list Strata>
[[nodiscard]] std::optional<std::size_t> clear_winner(Strata&& strata, looks plan, double confidence = 0.95) {
    constexpr const char* function = "clear_winner";
    detail::check_probability(function, "confidence", confidence);
    return detail::winner_of(detail::strata_table::of(function, detail::readable(strata)), plan, confidence);
}

/// Each arm's trials, adjusted as if every arm had seen the same mix of strata. Their rate is the mean of the arm's
/// rates, weighted by the strata's sizes. Their number is that of a plain sample with the same variance. Use them in
/// place of the arms' sums, for rates and lifts. A stratum that lacks an arm is left out.
/// @throws std::domain_error if the strata's sizes differ, or none has trials of every arm.
/// @cost Linear in the strata times the arms.
template <strata_list Strata> [[nodiscard]] std::vector<trials> standardised_trials(Strata&& strata) {
    constexpr const char* function = "standardised_trials";
    return detail::standardised(function, detail::strata_table::of(function, detail::readable(strata)));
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
    detail::check_open_probability(function, "power", power);
    detail::check_open_probability(function, "confidence", confidence);
    if (!detail::is_finite(lift)) detail::fail(function, "lift must be finite, but is ", lift);
    const double other_rate = rate * (1 + lift);
    detail::check_probability(function, "rate * (1 + lift)", other_rate);
    const double gap = rate * detail::abs(lift);
    if (gap == 0) detail::fail(function, "the two rates must differ, but rate is ", rate, " and lift is ", lift);

    const auto [low, high] = detail::in_order(rate, other_rate);
    const double doubt = detail::doubt_for_one_side(confidence);
    const double guess = detail::approximate_trials(low, high, gap, power, doubt);
    if (guess >= detail::to<double>(count::max))
        detail::fail(function, "a lift of ", lift, " on a rate of ", rate, " needs more than 2^63 - 1 trials");
    return detail::trials_needed(low, high, static_cast<std::int64_t>(guess), power, doubt);
}

/// @cond
// The looks have no default. The compiler shows the line of a deleted function, and so the cure beside it.
template <class Groups = std::initializer_list<trials>>
void clear_winner(Groups&&, double = 0) = delete; // add looks::one for one planned look, or else looks::any
/// @endcond

} // namespace conjugate
