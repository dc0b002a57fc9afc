// Points of [0, 1] that are as fine near 1 as near 0.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::detail {

/// A point x with y = 1 - x. The smaller of the two is exact, so both ends are resolved alike.
template <class Real> struct unit_point {
    Real x;
    Real y;

    static unit_point at(const Real& x) { return {x, 1 - x}; }
    [[nodiscard]] unit_point mirrored() const { return {y, x}; }
};

/// The point whose odds are x : y.
template <class Real> unit_point<Real> from_odds(const Real& x, const Real& y) { return {x / (x + y), y / (x + y)}; }

template <class Real> bool precedes(const unit_point<Real>& p, const unit_point<Real>& q) {
    return p.x <= p.y || q.x <= q.y ? p.x < q.x : p.y > q.y;
}

/// p - q, from whichever end they are nearer.
template <class Real> Real difference_of(const unit_point<Real>& p, const unit_point<Real>& q) {
    return p.x <= q.y ? p.x - q.x : q.y - p.y;
}

/// The point whose logit is `step` greater.
template <class Real> unit_point<Real> moved(const unit_point<Real>& at, const Real& step) {
    // A short step is added as a shift, which rounds only once; but a shift of a tiny x could be flushed to zero.
    const bool shift_is_normal = smaller(at.x, at.y) * epsilon<Real>() > least_normal<Real>();
    if (2 * abs(step) > 1 || !shift_is_normal) {
        const Real shrink = exp(-abs(step));
        return step > 0 ? from_odds<Real>(at.x, at.y * shrink) : from_odds<Real>(at.x * shrink, at.y);
    }
    const Real growth = exp_minus_one<Real>(step);
    const Real shift = at.x * at.y * (growth / (1 + at.x * growth));
    return at.x <= at.y ? unit_point<Real>::at(at.x + shift) : unit_point<Real>::at(at.y - shift).mirrored();
}

/// Halfway in logit, or in x once the two are close. An end of [0, 1] counts as the nearest point to it.
template <class Real> unit_point<Real> halfway(unit_point<Real> low, unit_point<Real> high) {
    if (low.x == 0) low.x = least_positive<Real>();
    if (high.y == 0) high.y = least_positive<Real>();
    if (high.x > 2 * low.x || low.y > 2 * high.y)
        return from_odds<Real>(sqrt(low.x) * sqrt(high.x), sqrt(low.y) * sqrt(high.y));
    return {(low.x + high.x) / 2, (low.y + high.y) / 2};
}

} // namespace conjugate::detail
