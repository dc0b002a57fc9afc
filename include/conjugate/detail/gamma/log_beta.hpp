// log B, for two shapes and for many. Three lgamma calls cancel; log(boost::math::beta) underflows.
#pragma once

#include <conjugate/detail/gamma/stirling.hpp>
#include <conjugate/detail/simd/cells/lanes.hpp>

namespace conjugate::detail {

/// With A = a + 1, B = b + 1 and S = a + b + 1, Stirling's formula gives
///   a log(A/S) + b log(B/S) + log(2 pi (AB/S) (1/a + 1/b)^2) / 2 - 1 + delta(A) + delta(B) - delta(S).
template <class Real> inline Real log_beta_of(const Real& a, const Real& b) {
    const auto [least, most] = in_order(a, b);
#if CONJUGATE_SIMD
    if constexpr (std::same_as<Real, double>) {
        if (suit_cell_lanes(least, most)) [[likely]]
            return across_cells::log_beta_of({}, a, b);
    }
#endif
    const Real excess = least / (most + 1); // S / (most + 1) - 1, even where S overflows
    const Real powers = least * log_one_plus<Real>(most / (least + 1)) + times_log_growth<Real>(most, least, most + 1);
    const Real root =
        (log(two_pi<Real>()) + log((least + 1) / (1 + excess))) / 2 + log_one_plus<Real>(least / most) - log(least);
    const Real remainders =
        stirling_remainder<Real>(a + 1) + stirling_remainder<Real>(b + 1) - stirling_remainder<Real>(a + b + 1);
    return (root + (remainders - 1)) - powers;
}

/// sum alpha log(alpha / total), plus what Stirling's formula leaves of each gamma function.
template <class Real, class Shapes> tracked<Real> tracked_log_multivariate_beta(const Shapes& alphas) {
    const compensated<Real> total = exact_sum<Real>(alphas);
    log_sum<Real> sum;
    sum.subtract_log(reduced_gamma(total.hi));
    for (const auto& shape : alphas) {
        const Real alpha = to<Real>(shape);
        sum.add_log(reduced_gamma(alpha));
        sum.add(Real(-times_log_growth<Real>(alpha, total.without(alpha), alpha)));
    }
    return sum.total();
}

/// `total` is the sum of the shapes.
template <class Real, class Shapes>
Real log_multivariate_beta_of(const Shapes& alphas, const compensated<Real>& total) {
    if (alphas.size() == 1) return Real(0);
    return in_lanes_or<has_lane_form<Real, Shapes>>(
        total.hi, total.hi, [&](auto lanes) { return log_multivariate_beta(lanes, alphas, total); },
        [&] { return accurately<Real>([&]<class T>(T) { return tracked_log_multivariate_beta<T>(alphas); }); });
}

} // namespace conjugate::detail
