// The digamma function by its remainder e(x) = log x - digamma(x), so that its log can cancel on paper.
// Boost's digamma gives only the whole, whose differences cancel.
#pragma once

#include <conjugate/detail/gamma/lanes.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

/// weight * (e(x) - e(x + d)), to full relative accuracy however small d is. The weight keeps 1 / x from overflowing.
template <class Real> Real digamma_remainder_fall(const Real& weight, const Real& start, const Real& d) {
    Real x = start;
    Real steps(0); // by digamma(x + 1) = digamma(x) + 1 / x
    for (; x < asymptotic_from<Real>; x += 1) steps += weight * (d / (x + d)) / x;
    if (!is_finite(steps)) return steps;
    const Real logs = x == start && plain_real<Real> ? Real(0) : log_growth<Real>((x - start) * (d / (x + d)), start);
    const Real first_term = weight * (d / (x + d)) / x / 2; // weighted before it can underflow
    const Real other_terms = series_fall(x, d, 2, [](int /*power*/) { return 1; });
    return steps + (first_term + weight * (other_terms - logs));
}

inline constexpr auto digamma_quotient = side_by_side(digamma_numerator, digamma_denominator);

/// e(x) - 1 / 2x, for 1 <= x <= largest_fitted.
inline double digamma_excess(double x) {
    const auto quotient = split_horner<double_pair>(digamma_quotient, x * x);
    return quotient[0] / (x * x * quotient[1]);
}

/// e(x), for any positive x.
inline double digamma_remainder(double x) {
    if (x > largest_fitted) [[unlikely]]
        return 0.5 / x;
    const double from = x < 1 ? x + 1 : x;
    const double remainder = 0.5 / from + digamma_excess(from);
    return x < 1 ? remainder + (1 / x - log_quotient<double>(from, x)) : remainder;
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// e(x) - 1 / 2x, for x >= 1. It is about 1 / 12x^2, which is too small for its cancellation to matter.
CONJUGATE_INLINE vec second_digamma_remainder(vec x) {
    if (suits_short_series(x)) return 1 / (x * x) * polynomial(short_digamma_series, 1 / (x * x));
    return polynomial(digamma_numerator, x * x) / (x * x * polynomial(digamma_denominator, x * x));
}

/// e(x), for any positive x: below 1 it is e(x + 1) + 1/x - log(1 + 1/x).
CONJUGATE_INLINE vec digamma_remainder(vec x) {
    const vec from = x < 1 ? x + 1 : x;
    const vec remainder = 0.5 / from + second_digamma_remainder(from);
    if (!any_lane(x < 1)) return remainder;
    return x < 1 ? remainder + (1 / x - 2 * half_log(x + 1, x)) : remainder;
}

/// e(x) - e(x + c). Where x is below 1, c must be whole.
CONJUGATE_INLINE vec remainder_fall_over(vec x, vec c) {
    // Below 1, e(x) = e(x + 1) + 1/x - log(1 + 1/x).
    const auto is_stepped = (x < 1) & (c > 0);
    const vec from = is_stepped ? x + 1 : x;
    const vec length = is_stepped ? c - 1 : c;
    const vec fall = length / (2 * from * (x + c)) + (second_digamma_remainder(from) - second_digamma_remainder(x + c));
    if (!any_lane(is_stepped)) return fall;
    return is_stepped ? fall + (1 / x - 2 * half_log(x + 1, x)) : fall;
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

} // namespace conjugate::detail
