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

/// a b - product, where product is a b rounded, from halves whose products are exact (Dekker 1971).
template <class Real> CONJUGATE_INLINE Real product_error(const Real& a, const Real& b, const Real& product) {
    const Real a_hi = upper_half(a);
    const Real b_hi = upper_half(b);
    const Real a_lo = a - a_hi;
    const Real b_lo = b - b_hi;
    return ((a_hi * b_hi - product) + a_hi * b_lo + a_lo * b_hi) + a_lo * b_lo;
}

/// Below this, a double's lower half may be subnormal, and so be flushed to zero.
inline constexpr double least_splittable = 1e-275;

/// The same where a factor or the product is below that.
CONJUGATE_RARELY_CALLED inline double tiny_product_error(double a, double b, double product) {
    constexpr double shift = 0x1p128;
    if (abs(product) < least_splittable) return 0;
    return abs(a) < abs(b) ? product_error(a * shift, b / shift, product)
                           : product_error(a / shift, b * shift, product);
}

/// x - a b, rounded only at the end where x and a b nearly agree.
template <class Real> inline Real minus_product(const Real& x, const Real& a, const Real& b) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMA)
    if constexpr (std::same_as<Real, double>) return std::fma(-a, b, x);
#endif
    const Real product = a * b;
    if constexpr (std::same_as<Real, double>) {
        if (smaller(smaller(abs(a), abs(b)), abs(product)) < least_splittable) [[unlikely]]
            return (x - product) - tiny_product_error(a, b, product);
    }
    return (x - product) - product_error(a, b, product);
}

} // namespace conjugate::detail
