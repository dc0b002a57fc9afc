#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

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
        if (s == held) return factor * exp(exponent);
        return factor == 1 ? Real(0 - exp_minus_one<Real>(exponent)) : Real(1 - factor * exp(exponent));
    }

    [[nodiscard]] Real log_probability(side s) const {
        if (s == held) return exponent + log_quotient<Real>(factor, Real(1));
        const Real other = probability(held);
        return 2 * other < 1 ? log_one_plus<Real>(-other) : log_quotient<Real>(probability(s), Real(1));
    }

    template <class Narrow> [[nodiscard]] tails<Narrow> as() const {
        return {held, static_cast<Narrow>(exponent), static_cast<Narrow>(factor)};
    }
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
