/// @file
/// Which arm is best? Each arm is the posterior of a rate or of a mean score, and the arms are independent.
///
/// The chances and losses are integrals of positive terms, so a tiny one keeps its relative accuracy. Every function
/// but the draw throws `std::domain_error` unless every shape lies in [1e-300, 1e20], and the alphas of a mean score
/// sum to at least 1e-4.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/compare/checked_arms.hpp>
#include <conjugate/detail/compare/decision.hpp>
#include <conjugate/detail/compare/many_arms.hpp>
#include <conjugate/detail/compare/thompson.hpp>
#include <conjugate/detail/compare/two_arms.hpp>
#include <conjugate/random/sample.hpp>

namespace conjugate {

/// What can be compared: a `beta_distribution` or a `mean_score_distribution`.
template <class Arm>
concept comparable_arm = std::same_as<Arm, beta_distribution<typename Arm::real_type>> ||
    std::same_as<Arm, mean_score_distribution<typename Arm::real_type>>;

/// A list of either.
template <class Range>
concept comparable_arms = any_list<Range> && detail::is_true<comparable_arm<element_of<Range>>>;

/// P(a > b + margin)
/// @param a, b The two arms.
/// @param margin How far ahead a must be. It may be negative.
/// @throws std::domain_error if the margin is NaN.
/// @cost One integral.
template <at_most_double Real, template <class> class Arm = beta_distribution>
requires comparable_arm<Arm<Real>>
[[nodiscard]] Real probability_greater(const Arm<Real>& a, const Arm<Real>& b,
                                       const std::type_identity_t<Real>& margin = 0) {
    constexpr const char* function = "probability_greater";
    detail::check_number(function, "margin", margin);
    const auto& first = detail::checked_arm(function, "a", a);
    const auto& second = detail::checked_arm(function, "b", b);
    return static_cast<Real>(detail::chance_above(first, second, margin));
}

/// The equal-tailed interval of a - b.
/// @param a, b The two arms.
/// @param mass The probability within the interval.
/// @throws std::domain_error unless the mass lies in [0, 1].
/// @cost About ten integrals.
template <at_most_double Real, template <class> class Arm = beta_distribution>
requires comparable_arm<Arm<Real>>
[[nodiscard]] interval<Real> difference_interval(const Arm<Real>& a, const Arm<Real>& b,
                                                 const std::type_identity_t<Real>& mass = Real(0.95)) {
    constexpr const char* function = "difference_interval";
    detail::check_probability(function, "mass", mass);
    const auto& first = detail::checked_arm(function, "a", a);
    const auto& second = detail::checked_arm(function, "b", b);
    const double tail = (1.0 - mass) / 2;
    return detail::interval_between<Real>(detail::negated<double>(detail::upper_difference(second, first, tail)),
                                          detail::upper_difference(first, second, tail));
}

/// P(a > (1 + lift) b): the chance that a's lift over b, which is a / b - 1, is above the one given.
/// @param a, b The new arm, and the control.
/// @param lift 0.05 asks whether a is over 5% better. It may be negative; from -1 down, the chance is 1.
/// @throws std::domain_error if the lift is NaN, or a score is negative.
/// @cost One integral.
template <at_most_double Real, template <class> class Arm = beta_distribution>
requires comparable_arm<Arm<Real>>
[[nodiscard]] Real probability_lift_above(const Arm<Real>& a, const Arm<Real>& b,
                                          const std::type_identity_t<Real>& lift) {
    constexpr const char* function = "probability_lift_above";
    detail::check_number(function, "lift", lift);
    const auto& first = detail::checked_unsigned_arm(function, "a", a);
    const auto& second = detail::checked_unsigned_arm(function, "b", b);
    return static_cast<Real>(detail::chance_of_lift(first, second, lift));
}

/// The equal-tailed interval of a's lift over b, which is a / b - 1.
/// @param a, b The new arm, and the control.
/// @param mass The probability within the interval.
/// @returns Ends from -1 up. One that is past 1e304 is +inf.
/// @throws std::domain_error unless the mass lies in [0, 1], or if a score is negative.
/// @cost About ten integrals.
template <at_most_double Real, template <class> class Arm = beta_distribution>
requires comparable_arm<Arm<Real>>
[[nodiscard]] interval<Real> lift_interval(const Arm<Real>& a, const Arm<Real>& b,
                                           const std::type_identity_t<Real>& mass = Real(0.95)) {
    constexpr const char* function = "lift_interval";
    detail::check_probability(function, "mass", mass);
    const auto& first = detail::checked_unsigned_arm(function, "a", a);
    const auto& second = detail::checked_unsigned_arm(function, "b", b);
    const double tail = (1.0 - mass) / 2;
    const double lower = detail::negated<double>(detail::upper_log_ratio(second, first, tail));
    const double upper = detail::upper_log_ratio(first, second, tail);
    return detail::interval_between<Real>(std::expm1(lower), std::expm1(upper));
}

/// The chance that, after more trials on each arm, `probability_greater` will be at least
/// `confidence` one way or the other, rightly or not. The new trials are predicted from the arms as they stand, so this
/// is no plan for an experiment: `trials_to_detect` is.
/// @param a, b The two arms.
/// @param more_trials How many more each arm gets. The arms are compared once, after the last.
/// @param confidence How sure the comparison must be. Up to 1/2, the chance is 1.
/// @returns A sum over the pairs of future successes, with an absolute error below 1e-12.
/// @throws std::domain_error if `more_trials` is negative, the confidence is outside [0, 1], or an arm's future
/// successes have over 1e7 plausible values. That never happens below 1e7 more trials.
/// @cost Linear in those plausible values.
template <at_most_double Real>
[[nodiscard]] Real probability_of_decision(const beta_distribution<Real>& a, const beta_distribution<Real>& b,
                                           count more_trials,
                                           const std::type_identity_t<Real>& confidence = Real(0.95)) {
    constexpr const char* function = "probability_of_decision";
    const std::int64_t more = detail::checked_count(function, "more_trials", more_trials);
    detail::check_probability(function, "confidence", confidence);
    const detail::future_arm first = detail::checked_future(function, "a", a, more);
    const detail::future_arm second = detail::checked_future(function, "b", b, more);
    return static_cast<Real>(detail::chance_of_decision(first, second, confidence));
}

/// For each arm, the chance that it is the highest. Equal constants share their chance evenly.
/// @throws std::domain_error if there are no arms.
/// @cost Linear in the arms.
template <comparable_arms Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<real_type_of<Arms>>
[[nodiscard]] std::vector<real_type_of<Arms>> probability_best(Arms&& arms) {
    return detail::to_vector<real_type_of<Arms>>(
        detail::chances_of_best(detail::checked_arms("probability_best", detail::readable(arms))));
}

/// For each arm, E[the highest arm - this arm]: what choosing it is expected to cost.
/// @throws std::domain_error if there are no arms.
/// @cost Linear in the arms.
template <comparable_arms Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<real_type_of<Arms>>
[[nodiscard]] std::vector<real_type_of<Arms>> expected_loss(Arms&& arms) {
    return detail::to_vector<real_type_of<Arms>>(
        detail::losses(detail::checked_arms("expected_loss", detail::readable(arms))));
}

/// The index of an arm, drawn with its probability of being the best.
/// @throws std::domain_error if there are no arms.
/// @cost One draw for each arm.
template <comparable_arms Arms = std::initializer_list<beta_distribution<double>>, random_engine Engine>
requires plain_real<real_type_of<Arms>>
[[nodiscard]] std::size_t thompson_draw(Arms&& arms, Engine& engine) {
    const auto& listed = detail::readable(arms);
    detail::check_not_empty("thompson_draw", "arms", detail::size_of(listed));
    return detail::index_of_highest_draw(listed, engine);
}

/// probability_best() for a brace list of mean scores.
template <class Real>
[[nodiscard]] std::vector<Real> probability_best(std::initializer_list<mean_score_distribution<Real>> arms) {
    return probability_best(std::span(arms));
}

/// expected_loss() for a brace list of mean scores.
template <class Real>
[[nodiscard]] std::vector<Real> expected_loss(std::initializer_list<mean_score_distribution<Real>> arms) {
    return expected_loss(std::span(arms));
}

/// thompson_draw() for a brace list of mean scores.
template <class Real, random_engine Engine>
[[nodiscard]] std::size_t thompson_draw(std::initializer_list<mean_score_distribution<Real>> arms, Engine& engine) {
    return thompson_draw(std::span(arms), engine);
}

/// For each category, the chance that its share is the greatest: who leads a poll.
/// @cost Linear in the categories.
template <at_most_double Real>
[[nodiscard]] std::vector<Real> probability_largest(const dirichlet_distribution<Real>& d) {
    for (std::size_t i = 0; i < d.size(); ++i)
        detail::check_integrable_shape("probability_largest", {"alphas", i}, d.alphas()[i]);
    return detail::to_vector<Real>(detail::chances_of_largest(d.alphas()));
}

} // namespace conjugate
