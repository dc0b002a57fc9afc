// The digamma function by its remainder e(x) = log x - digamma(x), so that its log can cancel on paper.
// Boost's digamma gives only the whole, whose differences cancel.
#pragma once

#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

/// weight * (e(x) - e(x + d)), to full relative accuracy however small d is. The weight keeps 1 / x from overflowing.
template <class Real> Real digamma_remainder_fall(const Real& weight, const Real& start, const Real& d) {
    Real x = start;
    Real steps(0); // by digamma(x + 1) = digamma(x) + 1 / x
    for (; x < asymptotic_from<Real>; x += 1) steps += weight * (d / (x + d)) / x;
    const Real logs = x == start && plain_real<Real> ? Real(0) : log_growth<Real>((x - start) * (d / (x + d)), start);
    const Real series = d / (x + d) / x / 2 + series_fall(x, d, 2, [](int /*power*/) { return 1; });
    return steps + weight * (series - logs);
}

/// e(x), which falls to 0 at infinity.
inline double digamma_remainder(double x) { return digamma_remainder_fall(1.0, x, largest<double>() / 4); }

} // namespace conjugate::detail
