// The types that the library computes in, and their limits.
#pragma once

#include <conjugate/core/real.hpp>

#include <cmath>

namespace conjugate::detail {

// Built-in types find these; other types find their own by argument-dependent lookup.
using std::abs, std::ceil, std::exp, std::floor, std::log, std::sqrt;

/// The type that Real is computed in. It is double for float, and for a long double that is no finer.
template <class Real>
using working = std::conditional_t<std::floating_point<Real> &&
                                       std::numeric_limits<Real>::digits <= std::numeric_limits<double>::digits,
                                   double, Real>;

template <class Real> struct without_derivatives { using type = Real; };
template <class Real>
requires(real<Real> && !plain_real<Real>) struct without_derivatives<Real> {
    using type = typename Real::root_type;
};

/// The type of constants: Real, less any derivatives.
template <class Real> using plain = typename without_derivatives<Real>::type;

template <class Real> Real epsilon() { return Real(std::numeric_limits<Real>::epsilon()); }
template <class Real> Real infinity() { return Real(std::numeric_limits<Real>::infinity()); }
template <class Real> Real largest() { return Real((std::numeric_limits<Real>::max)()); }
template <class Real> Real least_normal() { return Real((std::numeric_limits<Real>::min)()); }

/// 0.95, to all the digits of Real: the mass of an interval, unless another is given.
template <class Real> Real usual_mass() { return Real(95) / 100; }

/// The least number above 0 that the CPU computes with just now. Under flush-to-zero, that is a normal one.
template <class Real> Real least_positive() {
    if constexpr (std::floating_point<Real>) {
        const volatile Real normal = least_normal<Real>(); // volatile, so that the CPU answers and not the compiler
        if (const volatile Real half = normal / 2; half > 0) return std::numeric_limits<Real>::denorm_min();
    }
    return least_normal<Real>();
}

template <class Real> bool is_nan(const Real& x) { return !(x <= infinity<Real>()); }
template <class Real> bool is_finite(const Real& x) { return abs(x) <= largest<Real>(); }

/// Whether a positive x has neither overflowed nor lost digits to underflow.
template <class Real> bool is_normal(const Real& x) { return x >= least_normal<Real>() && x <= largest<Real>(); }

// std::min and std::max, under names that windows.h does not define as macros.
template <class T> constexpr T smaller(const T& x, const std::type_identity_t<T>& y) { return y < x ? y : x; }
template <class T> constexpr T larger(const T& x, const std::type_identity_t<T>& y) { return x < y ? y : x; }

/// Converts any number, by way of the plain type, which is all that an autodiff variable can be made from.
template <class Real, class From> Real to(const From& x) {
    if constexpr (std::is_arithmetic_v<From>)
        return Real(static_cast<plain<Real>>(x));
    else
        return static_cast<Real>(x);
}

} // namespace conjugate::detail
