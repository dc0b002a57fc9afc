// The deviance D(x, m) = x log(x / m) + m - x, the heart of Loader's (2000) saddle-point form of a density.
#pragma once

#include <conjugate/detail/arithmetic/unit_point.hpp>
#include <conjugate/detail/gamma/lanes.hpp>

namespace conjugate::detail {

/// m = total * share, and the residual x - m. The factors are kept because their product can underflow, and the
/// residual is given because only the caller can form it exactly.
template <class Real> struct expectation {
    Real total;
    Real share;
    Real residual;
};

/// The expectation total * share for x.
template <class Real> expectation<Real> expect(const Real& x, const compensated<Real>& total, const Real& share) {
    return {total.hi, share, total.residual(x, share)};
}

/// A cell's saddle-point term, for x, m >= 0. In a mass it is -D(x, m). In a density it is -D(x, m) + log(x / m): the
/// log of a Gamma(x) density at m, less its log at x.
template <saddle Kind, class Real> inline tracked<Real> log_saddle(const Real& x, const expectation<Real>& m) {
    const Real expected = m.total * m.share;
    const bool is_normal_expectation = expected >= least_normal<Real>();
    if (is_normal_expectation) {
        const Real sum = x + expected;
        const Real v = is_finite(sum) ? Real(m.residual / sum) : Real((m.residual / 2) / (x / 2 + expected / 2));
        if (3 * abs(v) <= 1) { // the range of atanh_tail
            const Real tail = atanh_tail<Real>(v * v);
            const tracked<Real> deviance(m.residual * v + x * (2 * v * tail));
            return Kind == saddle::mass ? -deviance : tracked<Real>(2 * v * (1 + tail)) - deviance;
        }
    }
    const Real power = x - power_deficit<Kind>;
    if (m.share == 0 || m.total == 0) { // the limit, with 0 log 0 = 0
        if (power == 0) return x;
        return power > 0 ? Real(-infinity<Real>()) : infinity<Real>();
    }
    if (x == 0) return m.residual;
    const Real log_ratio =
        is_normal_expectation ? log_quotient<Real>(expected, x) : Real(log_quotient<Real>(m.total, x) + log(m.share));
    return tracked<Real>(power * log_ratio) + m.residual;
}

/// -D(x, m)
template <class Real> tracked<Real> minus_deviance(const Real& x, const expectation<Real>& m) {
    return log_saddle<saddle::mass>(x, m);
}

/// The general form of log_saddle_pair. It is out of line, since doubles rarely need it.
template <saddle Kind, class Real>
CONJUGATE_NOINLINE tracked<Real> log_saddle_each(Real s, Real f, Real total, unit_point<Real> at, Real residual) {
    return log_saddle<Kind>(s, {total, at.x, residual}) + log_saddle<Kind>(f, {total, at.y, -residual});
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// The two saddle-point terms of successes s and failures f at the point (x, y), one in each lane.
template <saddle Kind>
tracked_double log_saddle_pair(double s, double f, double total, double x, double y, double residual) {
    return sum_over_two_cells([=](cell_picker pick) CONJUGATE_INLINE_LAMBDA {
        return log_saddle<Kind>(pick(s, f), total * pick(x, y), pick(residual, -residual));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// The terms of successes s and failures f, whose expectations at a point are (s + f) x and (s + f) y.
template <saddle Kind, class Real>
CONJUGATE_INLINE tracked<Real> log_saddle_pair(const Real& s, const Real& f, const Real& total,
                                               const unit_point<Real>& at, const Real& residual) {
    if constexpr (has_lane_form<Real>) {
        if (suit_cell_lanes(smaller(smaller(s, f), smaller(at.x, at.y)), total)) [[likely]]
            return across_cells::log_saddle_pair<Kind>(s, f, total, at.x, at.y, residual);
    }
    return log_saddle_each<Kind>(s, f, total, at, residual);
}

} // namespace conjugate::detail
