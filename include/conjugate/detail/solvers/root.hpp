// Roots of a function of one variable, by Boost's TOMS 748.
#pragma once

#include <conjugate/detail/support/error.hpp>

#include <boost/math/tools/toms748_solve.hpp>

#include <cstdint>

namespace conjugate::detail {

template <class Real> struct found_root {
    Real root;
    bool converged;
};

/// Where a function falls through 0 in [least, most], to within `tolerance`. If rounding has moved the root just
/// outside, the result is that end. This form is for the fits, whose users set the limit and are given a status.
template <class Real, class Function>
found_root<Real> try_falling_root(Function f, const Real& least, const Real& most,
                                  const std::type_identity_t<Real>& tolerance, std::int64_t max_iterations) {
    const Real at_least = f(least);
    if (at_least <= 0 || least >= most) return {least, true};
    const Real at_most = f(most);
    if (at_most >= 0) return {most, true};
    const auto close = [&](const Real& x, const Real& y) -> bool {
        return abs(x - y) <= tolerance + 4 * epsilon<Real>() * abs(x) + least_normal<Real>();
    };
    auto iterations = static_cast<std::uintmax_t>(max_iterations);
    const auto [low, high] = boost::math::tools::toms748_solve(f, least, most, at_least, at_most, close, iterations);
    return {low + (high - low) / 2, close(low, high)};
}

/// That root, or an error if the search does not converge.
template <class Real, class Function>
Real falling_root(Function f, const Real& least, const Real& most, const std::type_identity_t<Real>& tolerance) {
    constexpr int most_steps = 6 * std::numeric_limits<Real>::digits; // every fourth step at least halves the bracket
    const found_root<Real> found = try_falling_root(f, least, most, tolerance, most_steps);
    if (!found.converged) fail_to_converge("falling_root");
    return found.root;
}

} // namespace conjugate::detail
