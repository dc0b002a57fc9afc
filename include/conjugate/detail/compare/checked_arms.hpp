// The arms that the integrals accept.
#pragma once

#include <conjugate/detail/compare/arm_integral.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

// Beyond these, an arm is too wide or too narrow for its panels.
inline constexpr double least_arm_shape = 1e-300;
inline constexpr double largest_arm_shape = 1e20;

template <class Real>
const beta_density<double>& checked_arm(const char* function, const argument& what,
                                        const beta_distribution<Real>& arm) {
    for (const double shape : cache(arm).shapes())
        if (shape < least_arm_shape || shape > largest_arm_shape)
            fail(function, "the shapes of ", what, " must lie in [1e-300, 1e20], but one is ", shape);
    return cache(arm);
}

template <class Arms> std::vector<windowed_arm> checked_arms(const char* function, const Arms& arms) {
    std::vector<windowed_arm> checked;
    checked.reserve(static_cast<std::size_t>(std::ranges::distance(arms)));
    for (const auto& arm : arms) checked.emplace_back(checked_arm(function, {"arms", checked.size()}, arm));
    check_not_empty(function, "arms", checked.size());
    return checked;
}

} // namespace conjugate::detail
