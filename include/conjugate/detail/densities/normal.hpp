// The standard normal's tail and its inverse. Boost's erf_inv is slow to compile.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <numbers>

namespace conjugate::detail {

/// P(Z > z)
inline double normal_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

/// The z with P(Z > z) = p, to 4.5e-4, for p <= 1/2 (Abramowitz and Stegun 26.2.23).
template <class Real> Real rough_normal_deviate(const Real& log_p) {
    const Real t = sqrt(-2 * log_p);
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

/// That z for any p, after two of Newton's steps on the log of the tail. It stops at 37, short of underflow.
inline double normal_deviate(double p) {
    if (2 * p >= 1) return 2 * p == 1 ? 0 : -normal_deviate(1 - p);
    const double log_p = log(larger(p, 1e-300));
    double z = rough_normal_deviate(log_p);
    for (int step = 0; step < 2; ++step) {
        const double density = exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
        z += (log(normal_tail(z)) - log_p) * (normal_tail(z) / density);
    }
    return z;
}

/// The quantile of a gamma variate of scale 1 that has the normal deviate z, by Wilson and Hilferty's cube.
inline double rough_gamma_quantile(double shape, double z) {
    return shape * std::pow(larger(1 - 1 / (9 * shape) + z / (3 * sqrt(shape)), 0.0), 3);
}

} // namespace conjugate::detail
