// Elementary functions for every real type. Boost's own headers for these would double the time to compile.
#pragma once

#include <conjugate/core/real.hpp>

#include <array>
#include <cstddef>
#include <numbers>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real> plain<Real> two_pi() {
    if constexpr (std::floating_point<plain<Real>>) {
        // Not std::numbers::pi_v: in libc++ its long double has only a double's digits.
        return static_cast<plain<Real>>(6.283185307179586476925286766559005768L);
    } else {
        static const plain<Real> value = 2 * acos(plain<Real>(-1));
        return value;
    }
}

/// c[First] + c[First + Stride] x + c[First + 2 Stride] x^2 + ..., unrolled.
template <std::size_t First, std::size_t Stride, class T, std::size_t Size>
inline T horner(const std::array<T, Size>& c, double x) {
    if constexpr (First + Stride >= Size)
        return c[First];
    else
        return c[First] + x * horner<First + Stride, Stride>(c, x);
}

/// c[0] + c[1] x + ..., as even and odd halves that the CPU works on side by side.
template <class T, std::size_t Size> inline T polynomial(const std::array<T, Size>& c, double x) {
    return horner<0, 2>(c, x * x) + x * horner<1, 2>(c, x * x);
}

/// Taylor coefficients: 1 / n! for n = first, first + step, ... With a step of 2 their signs alternate, as a sine's do.
template <std::size_t Size> constexpr std::array<double, Size> inverse_factorials(int first, int step) {
    std::array<double, Size> c{};
    double factorial = 1;
    int n = 0;
    for (double& coefficient : c) {
        while (n < first) factorial *= ++n;
        coefficient = 1 / factorial;
        first += step;
        if (step == 2) factorial = -factorial;
    }
    return c;
}

/// The smaller and the larger. For built-in types each is a selection of its own, which compiles without a branch.
template <class Real> inline std::array<Real, 2> in_order(const Real& a, const Real& b) {
    if constexpr (std::floating_point<Real>)
        return {a < b ? a : b, a > b ? a : b};
    else
        return a < b ? std::array{a, b} : std::array{b, a};
}

/// log(1 + x), for x >= -1: the log of the rounded sum, corrected for the rounding. Faster than std::log1p.
template <class Real> inline Real log_one_plus(const std::type_identity_t<Real>& x) {
    const Real sum = 1 + x;
    if (!is_normal(sum)) return sum > 0 ? sum : Real(-infinity<Real>());
    return log(sum) + (x - (sum - 1)) / sum;
}

/// exp(x) - 1
template <class Real> Real exp_minus_one(const std::type_identity_t<Real>& x) {
    if constexpr (std::floating_point<Real>) {
        return std::expm1(x);
    } else {
        const Real power = exp(x);
        if (abs(x) > 1) return power - 1;
        return power == 1 ? x : Real((power - 1) * x / log(power)); // Kahan: the rounding of `power` cancels
    }
}

/// log(1 + x / y), for x >= 0 and y > 0, even where x / y overflows.
template <class Real> Real log_growth(const std::type_identity_t<Real>& x, const std::type_identity_t<Real>& y) {
    const Real ratio = x / y;
    return ratio <= largest<Real>() ? log_one_plus<Real>(ratio) : Real(log(x) - log(y));
}

/// log(x / y), for x >= 0 and y > 0, even where x / y overflows or underflows.
template <class Real>
inline Real log_quotient(const std::type_identity_t<Real>& x, const std::type_identity_t<Real>& y) {
    const Real ratio = x / y;
    if (is_normal(ratio)) return log(ratio);
    return x == 0 ? Real(-infinity<Real>()) : Real(log(x) - log(y));
}

/// log(part / (part + rest)), with its relative accuracy kept near 0.
template <class Real> Real log_share(const std::type_identity_t<Real>& part, const std::type_identity_t<Real>& rest) {
    return part == 0 ? Real(-infinity<Real>()) : Real(0 - log_growth<Real>(rest, part));
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
