// Products whose rounding error is kept. Vectors have the same three functions, in simd/lanewise.ipp.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <bit>
#include <cstdint>

namespace conjugate::detail {

/// a b + c, which the compiler may fuse.
template <class A, class B> CONJUGATE_INLINE A multiply_add(const A& a, const B& b, const A& c) { return b * a + c; }

/// Whether a sum has overflowed, so that it has no rounding error to speak of.
template <class Real> CONJUGATE_INLINE bool overflowed(const Real& sum) { return !is_finite(sum); }

/// Keeps a double's sign, its exponent and its first 26 digits, so that the product of two such halves is exact.
inline constexpr std::uint64_t upper_half_mask = ~std::uint64_t{0} << 27;

/// The first half of x's digits.
template <class Real> inline Real upper_half(const Real& x) {
    if constexpr (std::same_as<Real, double>) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & upper_half_mask);
    } else { // Veltkamp's split, which fused products would break; no CPU fuses these types
        using std::ldexp;
        static const plain<Real> splitter = ldexp(plain<Real>(1), (std::numeric_limits<Real>::digits + 1) / 2) + 1;
        const Real scaled = x * splitter;
        return is_finite(scaled) ? Real(scaled - (scaled - x)) : x;
    }
}

/// x - a b, rounded only at the end where x and a b nearly agree.
template <class Real> inline Real minus_product(const Real& x, const Real& a, const Real& b) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMA)
    if constexpr (std::same_as<Real, double>) return std::fma(-a, b, x);
#endif
    // Dekker (1971): the product's rounding error, from halves whose products are exact.
    const Real product = a * b;
    const Real a_hi = upper_half(a);
    const Real b_hi = upper_half(b);
    const Real a_lo = a - a_hi;
    const Real b_lo = b - b_hi;
    return (x - product) - (((a_hi * b_hi - product) + a_hi * b_lo + a_lo * b_hi) + a_lo * b_lo);
}

} // namespace conjugate::detail
