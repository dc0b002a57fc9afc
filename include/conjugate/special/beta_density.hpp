// The Beta density in saddle-point form: its value at the mean, times what it loses on the way from there.
#pragma once

#include <conjugate/special/deviance.hpp>
#include <conjugate/special/stirling.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// A point x of [0, 1] with y = 1 - x. The smaller of the two is exact, so both ends are resolved alike.
template <class Real> struct unit_point {
    Real x;
    Real y;

    static unit_point at(const Real& x) { return {x, 1 - x}; }
    [[nodiscard]] unit_point mirrored() const { return {y, x}; }
};

/// The two deviances of successes s and failures f from their expectations at a point: (s + f) x and (s + f) y.
template <int Less, class Real>
inline estimate<Real> log_saddle_pair(const Real& s, const Real& f, const Real& total, const unit_point<Real>& at,
                                      const Real& gap) {
    return log_saddle<Less>(s, {total, at.x, gap}) + log_saddle<Less>(f, {total, at.y, -gap});
}

/// s - (s + f) x, rounded only at the end.
template <class Real>
Real gap_at(const Real& s, const Real& f, const extended<Real>& total, const unit_point<Real>& at) {
    const bool x_is_exact = at.x <= at.y;
    const Real gap = total.taken_from(x_is_exact ? s : f, x_is_exact ? at.x : at.y);
    return x_is_exact ? gap : Real(-gap);
}

/// The shapes, and the normaliser: the density at the mean is (a + b) spread e^rest.
template <class Real> struct beta_density {
    Real a;
    Real b;
    extended<Real> total;
    Real spread;
    Real rest;

    beta_density(const Real& first, const Real& second)
        : a(first), b(second), total(extended<Real>{first} + second), spread(0), rest(0) {
        const factorial_parts<Real> small(a < b ? a : b);
        const factorial_parts<Real> large(a < b ? b : a);
        const factorial_parts<Real> both(total.hi);
        spread = sqrt(both.base / large.base / two_pi<Real>() / small.base);
        rest = both.rest - large.rest - small.rest;
    }

    [[nodiscard]] beta_density mirrored() const {
        beta_density other = *this;
        other.a = b;
        other.b = a;
        return other;
    }

    [[nodiscard]] Real gap(const unit_point<Real>& at) const { return gap_at(a, b, total, at); }

    [[nodiscard]] estimate<Real> log_at_mean() const {
        const Real scale = total.hi * spread;
        return Real(rest + (is_normal(scale) ? Real(log(scale)) : Real(log(total.hi) + log(spread))));
    }

    [[nodiscard]] estimate<Real> log_at(const unit_point<Real>& at) const {
        return log_at_mean() + log_saddle_pair<1>(a, b, total.hi, at, gap(at));
    }
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
