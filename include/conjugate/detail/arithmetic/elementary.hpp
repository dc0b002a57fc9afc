// Elementary functions for every real type. Boost's own headers for these would double the time to compile.
// None takes the log of 0 or divides by it, which would stop a program that traps floating-point exceptions.
#pragma once

#include <conjugate/detail/arithmetic/double_double.hpp>

#include <array>

namespace conjugate::detail {

template <class Real> plain<Real> two_pi() {
    if constexpr (std::floating_point<plain<Real>>) {
        // Not std::numbers::pi_v: in libc++ its long double has only a double's digits.
        return static_cast<plain<Real>>(6.283185307179586476925286766559005768L);
    } else if constexpr (std::same_as<Real, double_double>) {
        return double_double({6.283185307179586, 2.4492935982947064e-16});
    } else {
        static const plain<Real> value = 2 * acos(plain<Real>(-1));
        return value;
    }
}

/// -x, but +0 where that would be -0, which prints with its sign.
template <class Real> Real negated(const std::type_identity_t<Real>& x) { return 0 - x; }

/// The smaller and the larger. For built-in types each is a selection of its own, which compiles without a branch.
template <class Real> inline std::array<Real, 2> in_order(const Real& a, const Real& b) {
    if constexpr (std::floating_point<Real>)
        return {a < b ? a : b, a > b ? a : b};
    else
        return a < b ? std::array{a, b} : std::array{b, a};
}

/// x, for an operation that is valid only behind a test. Clang assumes that nothing traps, and would otherwise be free
/// to do the operation before the test.
template <class Real> CONJUGATE_INLINE Real guarded(const Real& x) {
#if defined(__clang__)
    if constexpr (std::floating_point<Real>) {
        const volatile Real copy = x;
        return copy;
    }
#endif
    return x;
}

/// log x, for x >= 0.
template <class Real> Real log_or_minus_infinity(const std::type_identity_t<Real>& x) {
    return x == 0 ? Real(-infinity<Real>()) : Real(log(guarded(x)));
}

/// log(1 + x), for x >= -1: the log of the rounded sum, corrected for the rounding. Faster than std::log1p.
template <class Real> inline Real log_one_plus(const std::type_identity_t<Real>& x) {
    const Real sum = 1 + x;
    if (!is_normal(sum)) return sum > 0 ? sum : Real(-infinity<Real>());
    const Real positive = guarded(sum);
    return log(positive) + (x - (positive - 1)) / positive;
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

/// factor * log(1 + x / y), even where x / y underflows.
template <class Real>
Real times_log_growth(const std::type_identity_t<Real>& factor, const std::type_identity_t<Real>& x,
                      const std::type_identity_t<Real>& y) {
    const bool log_is_linear = x > 0 && x / y < epsilon<Real>() * epsilon<Real>();
    return log_is_linear ? Real(factor / y * x) : Real(factor * log_growth<Real>(x, y));
}

/// log(x / y), for x >= 0 and y > 0, even where x / y overflows or underflows.
template <class Real>
inline Real log_quotient(const std::type_identity_t<Real>& x, const std::type_identity_t<Real>& y) {
    const Real ratio = x / y;
    return is_normal(ratio) ? Real(log(guarded(ratio))) : Real(log_or_minus_infinity<Real>(x) - log(y));
}

/// log(part / (part + others)), with its relative accuracy kept near 0.
template <class Real> Real log_share(const std::type_identity_t<Real>& part, const std::type_identity_t<Real>& others) {
    return part == 0 ? Real(-infinity<Real>()) : negated<Real>(log_growth<Real>(others, part));
}

/// factor * part / total, even where the share part / total underflows.
template <class Real>
CONJUGATE_INLINE Real times_share(const std::type_identity_t<Real>& factor, const std::type_identity_t<Real>& part,
                                  const std::type_identity_t<Real>& total) {
    const Real share = part / total;
    return share >= least_normal<Real>() ? Real(factor * share) : Real(factor * part / total);
}

/// log(e^x + e^y)
inline double log_add(double x, double y) {
    const auto [low, high] = in_order(x, y);
    return is_finite(high) ? high + log_one_plus<double>(exp(low - high)) : high;
}

/// A log-probability, which rounding must not carry past 0.
template <class Real> Real at_most_certain(const Real& log_probability) {
    if constexpr (plain_real<Real>) {
        if (log_probability > 0) return Real(0);
    }
    return log_probability;
}

/// A result from its log, rounded to Real only afterwards.
template <class Real> Real from_log(const working<Real>& log_result) { return static_cast<Real>(exp(log_result)); }

/// The whole number of [0, n] at or below x.
template <class Real> std::int64_t floor_within(const Real& x, std::int64_t n) {
    if (!(x > 0)) return 0;
    if (x >= to<Real>(n)) return n;
    return static_cast<std::int64_t>(std::floating_point<Real> ? x : Real(floor(x))); // a built-in type truncates
}

} // namespace conjugate::detail
