// The Beta density in saddle-point form: its value at the mean, times what it loses on the way from there.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

template <class Real> struct shape_pair {
    Real a;
    Real b;
    compensated<Real> total;

    CONJUGATE_INLINE shape_pair(const Real& first, const Real& second)
        : a(first), b(second), total(compensated<Real>{first} + second) {}

    [[nodiscard]] std::array<Real, 2> shapes() const { return {a, b}; }
};

/// The shapes, and the normaliser: the density at the mean is (a + b) sqrt(scale_squared) e^remainder.
template <class Real> struct beta_density : shape_pair<Real> {
    using shape_pair<Real>::a;
    using shape_pair<Real>::b;
    using shape_pair<Real>::total;
    Real scale_squared; // (a + b) / (2 pi a b), for shapes of 1 or more
    Real remainder;

    CONJUGATE_INLINE beta_density(const Real& first, const Real& second)
        : shape_pair<Real>(first, second), scale_squared(0), remainder(0) {
        const auto [least, most] = in_order(a, b);
        const factorial_parts<Real> lesser(least);
        const factorial_parts<Real> greater(most);
        const factorial_parts<Real> both(total.hi);
        const bool product_is_finite = lesser.base < 1e100 && greater.base < 1e200;
        scale_squared = product_is_finite ? Real(both.base / (two_pi<Real>() * lesser.base * greater.base))
                                          : Real(both.base / greater.base / two_pi<Real>() / lesser.base);
        remainder = both.remainder - greater.remainder - lesser.remainder;
    }

    [[nodiscard]] beta_density mirrored() const {
        beta_density other = *this;
        other.a = b;
        other.b = a;
        return other;
    }

    /// a - (a + b) x, rounded only at the end.
    [[nodiscard]] Real residual(const unit_point<Real>& at) const {
        return at.x <= at.y ? total.residual(a, at.x) : Real(-total.residual(b, at.y));
    }

    [[nodiscard]] tracked<Real> log_at_mean() const {
        const Real square = total.hi * total.hi * scale_squared;
        if (is_normal(square)) return Real(remainder + log(square) / 2);
        return Real(remainder + (log(total.hi) + log(scale_squared) / 2));
    }

    [[nodiscard]] tracked<Real> log_at(const unit_point<Real>& at) const {
        return log_at_mean() + log_saddle_pair<saddle::density>(a, b, total.hi, at, residual(at));
    }
};

} // namespace conjugate::detail
