#pragma once

#include <conjugate/core/real.hpp>

#include <boost/math/tools/toms748_solve.hpp>

#include <cstdint>

namespace conjugate::inline CONJUGATE_TARGET::detail {

struct found_root {
    double root;
    bool converged;
};

/// Where a function falls through 0 in [least, most], to within `tolerance`, by Boost's TOMS 748.
/// If rounding has moved the root just outside, the result is that end.
template <class Function>
found_root falling_root(Function f, double least, double most, double tolerance, std::int64_t max_iterations) {
    const double at_least = f(least);
    if (at_least <= 0 || least >= most) return {least, true};
    const double at_most = f(most);
    if (at_most >= 0) return {most, true};
    const auto close = [=](double x, double y) { return abs(x - y) <= tolerance + 4 * epsilon<double>() * abs(x); };
    auto iterations = static_cast<std::uintmax_t>(max_iterations);
    const auto [low, high] = boost::math::tools::toms748_solve(f, least, most, at_least, at_most, close, iterations);
    return {low + (high - low) / 2, close(low, high)};
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
