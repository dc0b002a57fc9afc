// Stirling's formula and its remainder: lgamma(x) = (x - 1/2) log x - x + log(2 pi) / 2 + delta(x).
// The library cancels the leading terms on paper and computes only delta, which Boost.Math does not offer.
#pragma once

#include <conjugate/detail/arithmetic/atanh_tail.hpp>
#include <conjugate/detail/simd/double_pair.hpp>

#include <vector>

namespace conjugate::inline CONJUGATE_TARGET::detail {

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

// x delta(x) = P(x^2) / Q(x^2), for x >= 1: a minimax fit from tests/reference/coefficients.py, off by
// 5e-17 at most.
inline constexpr std::array stirling_numerator{0.007615055307280698, 0.46606535255920695, 4.236682943635711,
                                               12.02585324695366,    13.4694813962238,    6.438582304323527,
                                               1.2751115256744479,   0.08333333333333333};
inline constexpr std::array stirling_denominator{
    0.15878992123557853, 6.657642867446073, 54.672310323232196, 149.13862403280388,
    164.08702909491524,  77.76461956385626, 15.334671641426254, 1.0};

/// The two side by side.
inline constexpr auto stirling_quotient = [] {
    std::array<double_pair, stirling_numerator.size()> pairs{};
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i] = double_pair{stirling_numerator[i], stirling_denominator[i]};
    return pairs;
}();

/// delta(x), for x >= 1.
template <class Real> inline Real stirling_remainder(std::type_identity_t<Real> x) {
    if constexpr (std::same_as<Real, double>) {
        if (x > 1e18) [[unlikely]]
            return 1 / x / 12;
        const double_pair quotient = polynomial(stirling_quotient, x * x);
        return quotient[0] / (x * quotient[1]);
    } else {
        // delta(x) - delta(x + 1) = (x + 1/2) log(1 + 1/x) - 1, which is an atanh tail at v = 1 / (2x + 1).
        Real steps(0);
        for (; x < asymptotic_from<Real>; x += 1) steps += atanh_tail<Real>(1 / ((2 * x + 1) * (2 * x + 1)));

        const auto& ratios = bernoulli_ratios<plain<Real>>();
        const Real inverse = 1 / x;
        Real series(0);
        for (std::size_t k = ratios.size(); k-- > 0;)
            series = series * inverse * inverse + ratios[k] / static_cast<int>(2 * k + 1);
        return steps + series * inverse;
    }
}

/// x! = x^x e^-x sqrt(2 pi base) e^rest, for x >= 0. Both parts stay moderate as x tends to 0.
template <class Real> struct factorial_parts {
    Real base;
    Real rest;

    [[gnu::always_inline]] explicit factorial_parts(const Real& x)
        : base(x < 1 ? Real(x + 1) : x), rest(stirling_remainder<Real>(base)) {
        if (x < 1) rest += x > 0 ? Real(x * log_quotient<Real>(base, x) - 1) : Real(-1);
    }
};

/// The sum over k of weight(k) (x^-p - (x + d)^-p) B(2k) / 2k at p = first_power + 2 (k - 1), for x past
/// asymptotic_from. It keeps its relative accuracy however small d is.
template <class Real, class Weight> Real series_drop(const Real& x, const Real& d, int first_power, Weight weight) {
    const Real near = 1 / x;
    const Real far = 1 / (x + d);
    Real drop = d * far * near; // x^-p - (x + d)^-p
    Real increment = drop;      // the first drop times (x + d)^-(p - 1)
    int power = 1;
    int wanted = first_power;
    Real sum(0);
    for (const auto& ratio : bernoulli_ratios<plain<Real>>()) {
        for (; power < wanted; ++power) {
            increment *= far;
            drop = drop * near + increment;
        }
        const Real term = weight(power) * ratio * drop;
        sum += term;
        if (abs(term) <= epsilon<Real>() * abs(sum)) break;
        wanted += 2;
    }
    return sum;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
