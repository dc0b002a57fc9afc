// The arms that the integrals accept.
#pragma once

#include <conjugate/detail/compare/decision.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

// Beyond these, an arm is too wide or too narrow for its panels.
inline constexpr double least_arm_shape = 1e-300;
inline constexpr double largest_arm_shape = 1e20;

template <class Real>
beta_density<double> checked_arm(const char* function, const argument& what, const beta_distribution<Real>& arm) {
    for (const double shape : cache(arm).shapes())
        if (shape < least_arm_shape || shape > largest_arm_shape)
            fail(function, "the shapes of ", what, " must lie in [1e-300, 1e20], but one is ", shape);
    return cache(arm).density();
}

template <class Arms> std::vector<windowed_arm> checked_arms(const char* function, const Arms& arms) {
    std::vector<windowed_arm> checked;
    checked.reserve(static_cast<std::size_t>(std::ranges::distance(arms)));
    for (const auto& arm : arms) checked.emplace_back(checked_arm(function, {"arms", checked.size()}, arm));
    check_not_empty(function, "arms", checked.size());
    return checked;
}

template <class Real>
future_arm checked_future(const char* function, const char* name, const beta_distribution<Real>& arm,
                          std::int64_t more_trials) {
    constexpr std::int64_t most_outcomes = 10'000'000; // some seconds of work
    const future_arm future(checked_arm(function, name, arm), more_trials);
    if (future.most() - future.fewest() > most_outcomes)
        fail(function, "more_trials must leave at most 1e7 plausible numbers of successes, but ", more_trials,
             " leaves ", name, " with any from ", future.fewest(), " to ", future.most());
    return future;
}

} // namespace conjugate::detail
