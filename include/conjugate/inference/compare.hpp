/// @file
/// Which arm is best? Each arm is a Beta, the posterior of its rate, and the arms are independent.
///
/// Every answer but a draw is an integral of positive terms, so a tiny one keeps its relative accuracy. The integrals
/// throw `std::domain_error` unless every shape lies in [1e-300, 1e20].
#pragma once

#include <conjugate/detail/compare/checked_arms.hpp>
#include <conjugate/detail/compare/many_arms.hpp>
#include <conjugate/detail/compare/thompson.hpp>
#include <conjugate/detail/compare/two_arms.hpp>
#include <conjugate/random/sample.hpp>

namespace conjugate {

/// P(a > b + margin)
/// @param a, b The two arms.
/// @param margin How far ahead a must be. It may be negative.
/// @throws std::domain_error if the margin is NaN.
/// @cost One integral.
template <at_most_double Real>
[[nodiscard]] Real probability_greater(const beta_distribution<Real>& a, const beta_distribution<Real>& b,
                                       const std::type_identity_t<Real>& margin = 0) {
    constexpr const char* function = "probability_greater";
    detail::check_number(function, "margin", margin);
    const auto& first = detail::checked_arm(function, "a", a);
    const auto& second = detail::checked_arm(function, "b", b);
    return static_cast<Real>(detail::chance_above(first, second, margin));
}

/// The equal-tailed interval of a - b.
/// @throws std::domain_error unless the mass lies in [0, 1].
/// @cost About twenty integrals.
template <at_most_double Real>
[[nodiscard]] interval<Real> difference_interval(const beta_distribution<Real>& a, const beta_distribution<Real>& b,
                                                 const std::type_identity_t<Real>& mass) {
    constexpr const char* function = "difference_interval";
    detail::check_probability(function, "mass", mass);
    const auto& first = detail::checked_arm(function, "a", a);
    const auto& second = detail::checked_arm(function, "b", b);
    const double tail = (1.0 - mass) / 2;
    return detail::interval_between<Real>(-detail::upper_difference(second, first, tail),
                                          detail::upper_difference(first, second, tail));
}

/// For each arm, the chance that its rate is the highest.
/// @throws std::domain_error if there are no arms.
/// @cost Linear in the arms.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<real_type_of<Arms>>
[[nodiscard]] std::vector<real_type_of<Arms>> probability_best(const Arms& arms) {
    return detail::to_vector<real_type_of<Arms>>(
        detail::chances_of_best(detail::checked_arms("probability_best", arms)));
}

/// For each arm, E[highest rate - its rate]: what choosing it is expected to cost.
/// @throws std::domain_error if there are no arms.
/// @cost Linear in the arms.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<real_type_of<Arms>>
[[nodiscard]] std::vector<real_type_of<Arms>> expected_loss(const Arms& arms) {
    return detail::to_vector<real_type_of<Arms>>(detail::losses(detail::checked_arms("expected_loss", arms)));
}

/// The index of an arm, drawn with its probability of being the best.
/// @throws std::domain_error if there are no arms.
/// @cost One Beta draw for each arm.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>, random_engine Engine>
requires plain_real<real_type_of<Arms>>
[[nodiscard]] std::size_t thompson_draw(const Arms& arms, Engine& engine) {
    if (std::ranges::empty(arms)) detail::check_not_empty("thompson_draw", "arms", 0);
    return detail::index_of_highest_draw(arms, engine);
}

} // namespace conjugate
