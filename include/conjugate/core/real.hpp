// The number types that the library accepts, and the types it computes in.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>

namespace conjugate {

/// A floating-point type of fixed precision: built in, from Boost.Multiprecision, or a Boost.Math autodiff variable.
template <class T>
concept real = std::numeric_limits<T>::is_specialized && std::numeric_limits<T>::has_infinity &&
               !std::numeric_limits<T>::is_exact &&
               (std::numeric_limits<T>::digits < std::numeric_limits<int>::max());

/// A real that carries no derivatives. Iterations and random draws would not get derivatives right.
template <class T>
concept plain_real = real<T> && !requires {
    typename T::root_type;
};

/// Quadratures and fits work to the precision of a double, so they refuse finer types.
template <class T>
concept at_most_double = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept integer = std::integral<T> && !std::same_as<std::remove_cv_t<T>, bool>;

template <class T>
concept number = real<T> || integer<T>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

// Built-in types find these; other types find their own by argument-dependent lookup.
using std::abs, std::ceil, std::exp, std::floor, std::log, std::sqrt;

template <class A, class B> auto promoted_pair() {
    if constexpr (integer<A>)
        return promoted_pair<double, B>();
    else if constexpr (integer<B>)
        return promoted_pair<A, double>();
    else if constexpr (std::same_as<A, B> || (!std::floating_point<A> && std::floating_point<B>))
        return A();
    else if constexpr (std::floating_point<A> && !std::floating_point<B>)
        return B();
    else
        return A() + B();
}

/// The real type of a result, given its arguments' types. Integers count as double.
template <class A, class B = A> using promoted = decltype(promoted_pair<A, B>());

/// float is computed in double and rounded once.
template <class Real> using working = std::conditional_t<std::same_as<Real, float>, double, Real>;

/// The type for a second attempt, when terms cancel or a count has more digits than the working type.
template <class Real> using wider = std::conditional_t<std::floating_point<Real>, long double, Real>;

template <class Real> struct without_derivatives { using type = Real; };
template <class Real>
requires(!plain_real<Real>) struct without_derivatives<Real> {
    using type = typename Real::root_type;
};

/// The type of constants: Real, less any derivatives.
template <class Real> using plain = typename without_derivatives<Real>::type;

template <class Real> Real epsilon() { return Real(std::numeric_limits<Real>::epsilon()); }
template <class Real> Real infinity() { return Real(std::numeric_limits<Real>::infinity()); }
template <class Real> Real largest() { return Real(std::numeric_limits<Real>::max()); }
template <class Real> Real least_normal() { return Real(std::numeric_limits<Real>::min()); }

template <class Real> bool is_nan(const Real& x) { return !(x <= infinity<Real>()); }
template <class Real> bool is_finite(const Real& x) { return abs(x) <= largest<Real>(); }

/// Whether a positive x has neither overflowed nor lost digits to underflow.
template <class Real> bool is_normal(const Real& x) { return x >= least_normal<Real>() && x <= largest<Real>(); }

/// Converts any number, by way of the plain type, which is all that an autodiff variable can be made from.
template <class Real, class From> Real to(const From& x) {
    if constexpr (std::is_arithmetic_v<From>)
        return Real(static_cast<plain<Real>>(x));
    else
        return static_cast<Real>(x);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
