// Stirling's formula and its remainder: lgamma(x) = (x - 1/2) log x - x + log(2 pi) / 2 + delta(x).
// The library cancels the leading terms on paper and computes only delta, which Boost.Math does not offer.
#pragma once

#include <conjugate/detail/arithmetic/log_sum.hpp>
#include <conjugate/detail/simd/double_pair.hpp>

#include <vector>

namespace conjugate::detail {

/// From this x on, this many terms of an asymptotic series in 1/x^2 reach the precision of Real.
template <class Real> inline constexpr int asymptotic_from = std::numeric_limits<Real>::digits10 * 3 / 5 + 2;

/// B(2k) / 2k for k = 1, 2, ..., from the tangent numbers (Brent and Harvey 2011).
/// Boost's bernoulli.hpp alone takes longer to compile than a distribution here.
template <class Real> const std::vector<Real>& bernoulli_ratios() {
    static const std::vector<Real> ratios = [] {
        constexpr auto size = static_cast<std::size_t>(asymptotic_from<Real>);
        std::vector<Real> t(size, Real(1));
        for (std::size_t k = 1; k < size; ++k) t[k] = t[k - 1] * Real(k);
        for (std::size_t k = 1; k < size; ++k)
            for (std::size_t j = k; j < size; ++j) t[j] = t[j - 1] * Real(j - k) + t[j] * Real(j - k + 2);
        Real power(1);
        for (std::size_t k = 0; k < size; ++k) {
            power *= 4;
            t[k] /= (k % 2 == 0 ? 1 : -1) * power * (power - 1);
        }
        return t;
    }();
    return ratios;
}

/// A fit's numerator and denominator, to be evaluated as one.
template <std::size_t Size>
constexpr std::array<constant_pair, Size> side_by_side(const std::array<double, Size>& numerator,
                                                       const std::array<double, Size>& denominator) {
    std::array<constant_pair, Size> pairs{};
    for (std::size_t i = 0; i < Size; ++i) pairs[i] = {numerator[i], denominator[i]};
    return pairs;
}

inline constexpr auto stirling_quotient = side_by_side(stirling_numerator, stirling_denominator);

/// A little further on, the fits' powers of x overflow.
inline constexpr double largest_fitted = 1e18;

/// delta(x) = sum B(2k) / (2k (2k - 1) x^(2k - 1)), from asymptotic_from on.
template <class Real> Real stirling_series(const Real& x) {
    const Real inverse = 1 / x;
    Real power = inverse;
    Real sum(0);
    int divisor = 1;
    for (const auto& ratio : bernoulli_ratios<plain<Real>>()) {
        const Real term = power * ratio / divisor;
        sum += term;
        if (plain_real<Real> && abs(term) <= epsilon<Real>() * sum) break;
        power *= inverse * inverse;
        divisor += 2;
    }
    return sum;
}

/// delta(x), for x >= 1.
template <class Real> inline Real stirling_remainder(const std::type_identity_t<Real>& x) {
    if constexpr (std::same_as<Real, double>) {
        if (x > largest_fitted) [[unlikely]]
            return 1 / x / 12;
        const auto quotient = split_horner<double_pair>(stirling_quotient, x * x);
        return quotient[0] / (x * quotient[1]);
    } else {
        if (x >= asymptotic_from<Real>) return stirling_series(x);
        // delta(x) - delta(x + 1) = (x + 1/2) log(1 + 1/x) - 1, which is an atanh tail at v = 1 / (2x + 1).
        const Real v = 1 / (2 * x + 1);
        return atanh_tail<Real>(v * v) + stirling_remainder<Real>(x + 1);
    }
}

/// x! = x^x e^-x sqrt(2 pi base) e^remainder, for x >= 0. Both parts stay moderate as x tends to 0.
template <class Real> struct factorial_parts {
    Real base;
    Real remainder;

    CONJUGATE_INLINE explicit factorial_parts(const Real& x)
        : base(x < 1 ? Real(x + 1) : x), remainder(stirling_remainder<Real>(base)) {
        if (x < 1) remainder += x > 0 ? Real(x * log_quotient<Real>(base, x) - 1) : Real(-1);
    }
};

/// x! / (x / e)^x, for x >= 0.
template <class Real> root_factor<Real> reduced_factorial(const Real& x) {
    const factorial_parts<Real> parts(x);
    return {parts.base, Real(1 / two_pi<Real>()), parts.remainder};
}

/// Gamma(x) / (x / e)^x, for x > 0.
template <class Real> root_factor<Real> reduced_gamma(const Real& x) {
    const factorial_parts<Real> parts(x);
    const Real numerator = parts.base / x * two_pi<Real>();
    if (is_finite(numerator)) return {numerator, x, parts.remainder};
    return {Real(two_pi<Real>()), Real(1), parts.remainder - log(x)};
}

/// The sum over k of weight(p) (x^-p - (x + d)^-p) B(2k) / 2k at p = first_power + 2 (k - 1), for x past
/// asymptotic_from: how far an asymptotic series falls over d. It keeps its relative accuracy however small d is.
template <class Real, class Weight> Real series_fall(const Real& x, const Real& d, int first_power, Weight weight) {
    const Real at_start = 1 / x;
    const Real at_end = 1 / (x + d);
    Real fall = d * at_end * at_start; // x^-p - (x + d)^-p
    Real increment = fall;             // the first fall times (x + d)^-(p - 1)
    int power = 1;
    int wanted = first_power;
    Real sum(0);
    for (const auto& ratio : bernoulli_ratios<plain<Real>>()) {
        for (; power < wanted; ++power) {
            increment *= at_end;
            fall = fall * at_start + increment;
        }
        const Real term = weight(power) * ratio * fall;
        sum += term;
        if (abs(term) <= epsilon<Real>() * abs(sum)) break;
        wanted += 2;
    }
    return sum;
}

} // namespace conjugate::detail
