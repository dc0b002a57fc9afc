// The arms that the integrals accept.
#pragma once

#include <conjugate/detail/compare/decision.hpp>
#include <conjugate/detail/compare/score_arm.hpp>
#include <conjugate/distributions/mean_score.hpp>

namespace conjugate::detail {

template <class Real>
beta_density<double> checked_arm(const char* function, const argument& what, const beta_distribution<Real>& arm) {
    for (const double shape : cache(arm).shapes())
        if (shape < least_arm_shape || shape > largest_arm_shape)
            fail(function, "the shapes of ", what, " must lie in [1e-300, 1e20], but one is ", shape);
    return cache(arm).density();
}

template <class Real>
const auto& checked_arm(const char* function, const argument& what, const mean_score_distribution<Real>& arm) {
    check_has_density(function, what, cache(arm).law);
    return cache(arm).law;
}

/// For a ratio, which says nothing of which arm is the greater if either may be negative.
template <class Arm> decltype(auto) checked_unsigned_arm(const char* function, const argument& what, const Arm& arm) {
    if constexpr (!arm_list<std::span<const Arm>>) {
        if (const double least = cache(arm).law.end(side::lower); least < 0)
            fail(function, "a lift needs scores that are not negative, but ", what, " has ", least,
                 "; compare the difference instead");
    }
    return checked_arm(function, what, arm);
}

/// The arms in their form for an integral.
template <class Arms> auto checked_arms(const char* function, const Arms& arms) {
    const auto size = static_cast<std::size_t>(std::ranges::distance(arms));
    check_not_empty(function, "arms", size);
    std::vector<std::conditional_t<arm_list<Arms>, windowed_arm, score_arm<working<real_type_of<Arms>>>>> checked;
    checked.reserve(size);
    for (const auto& arm : arms) checked.emplace_back(checked_arm(function, {"arms", checked.size()}, arm));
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
