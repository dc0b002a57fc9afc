// The deviance D(x, m) = x log(x / m) + m - x, the heart of Loader's (2000) saddle-point form of a density.
#pragma once

#include <conjugate/detail/arithmetic/atanh_tail.hpp>
#include <conjugate/detail/arithmetic/log_sum.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// m = total * share, and x - m. The factors are kept because their product can underflow, and the gap is given
/// because only the caller can form it exactly.
template <class Real> struct expectation {
    Real total;
    Real share;
    Real gap;
};

/// The expectation total * share for x.
template <class Real> expectation<Real> expect(const Real& x, const extended<Real>& total, const Real& share) {
    return {total.hi, share, total.taken_from(x, share)};
}

/// (x - less) log(m / x) + x - m, for x, m >= 0. That is -D(x, m), plus a density's log(x / m) when less is 1.
template <int Less, class Real> inline estimate<Real> log_saddle(const Real& x, const expectation<Real>& m) {
    const Real expected = m.total * m.share;
    const Real v = (m.gap / 2) / (x / 2 + expected / 2);
    if (3 * abs(v) <= 1 && expected >= least_normal<Real>()) {
        const Real tail = atanh_tail<Real>(v * v);
        const estimate<Real> deviance(m.gap * v + x * (2 * v * tail));
        if constexpr (Less == 0)
            return -deviance;
        else
            return -deviance + estimate<Real>(2 * v * (1 + tail));
    }
    if (m.share == 0 || m.total == 0) // the limit, with 0 log 0 = 0
        return estimate<Real>(x == Less ? x : x > Less ? Real(-infinity<Real>()) : infinity<Real>());
    if (x == 0) return estimate<Real>(m.gap);
    const Real log_ratio = expected >= least_normal<Real>() ? log_quotient<Real>(expected, x)
                                                            : Real(log_quotient<Real>(m.total, x) + log(m.share));
    return estimate<Real>((x - Less) * log_ratio) + estimate<Real>(m.gap);
}

/// -D(x, m)
template <class Real> estimate<Real> minus_deviance(const Real& x, const expectation<Real>& m) {
    return log_saddle<0>(x, m);
}

/// The log of a Gamma(x) density at m, less its log at x.
template <class Real> estimate<Real> log_gamma_density_drop(const Real& x, const expectation<Real>& m) {
    return log_saddle<1>(x, m);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
