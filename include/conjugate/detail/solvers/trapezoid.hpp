// The step of the trapezoid rule over the whole line. Boost's rule finds one by halving, at twice the cost.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <numbers>

namespace conjugate::detail {

/// The step that leaves a relative error near e^-log_accuracy, for a bell whose log has this curvature c at its peak.
///
/// By Poisson's formula, the error is the bell's Fourier transform at w = 2 pi / step. The most skewed bells here are
/// densities of the log of a Gamma(c) variable, for which that is |Gamma(c + i w)| / Gamma(c). Its log is
/// -w^2 / 2c + w^4 / 12c^3 - ..., and two terms of the inverse series give a w that is large enough for any c.
inline double trapezoid_step(double curvature, double log_accuracy) {
    return 2 * std::numbers::pi / sqrt(2 * log_accuracy * (curvature + log_accuracy / 3));
}

} // namespace conjugate::detail
