// A probability and its complement.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::detail {

enum class side : bool { lower, upper };

constexpr side opposite(side s) { return s == side::lower ? side::upper : side::lower; }

/// P(X <= x) and P(X > x), and their logs, each to full relative accuracy. One of the two is held as
/// factor * e^exponent. Its complement follows by subtraction, so it must be well below 1 or have a factor of 1.
template <class Real> struct tails {
    side held;
    Real exponent;
    Real factor = Real(1);

    /// The tails of a point below the support (side::lower is empty) or at its top (side::upper is).
    static tails empty(side s) { return {s, -infinity<Real>()}; }

    [[nodiscard]] tails mirrored() const { return {opposite(held), exponent, factor}; }

    [[nodiscard]] Real probability(side s) const {
        if (s == held) return held_probability();
        return factor == 1 ? negated<Real>(exp_minus_one<Real>(exponent)) : Real(1 - held_probability());
    }

    [[nodiscard]] Real log_probability(side s) const {
        if (s == held) return exponent + log_or_minus_infinity<Real>(factor);
        const Real other = held_probability();
        return 2 * other < 1 ? log_one_plus<Real>(-other) : log_or_minus_infinity<Real>(probability(s));
    }

private:
    [[nodiscard]] Real held_probability() const {
        const Real power = exp(exponent);
        if (power >= least_normal<Real>() || factor <= 1) return factor * power;
        return exp(exponent + log(factor)); // the power has underflowed, though the product may not
    }
};

} // namespace conjugate::detail
