// Numbers held as hi + lo, with twice the precision. They exist to form x - m exactly when x and m nearly agree.
#pragma once

#include <conjugate/core/real.hpp>

#include <bit>
#include <cstdint>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// a + b - sum, where sum is a + b rounded (Knuth's two-sum).
template <class Real> Real sum_error(const Real& a, const Real& b, const Real& sum) {
    const Real b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/// a b - product, from upper halves of a and b whose products are exact (Dekker 1971).
template <class Real>
inline Real split_product_error(const Real& a, const Real& a_hi, const Real& b, const Real& b_hi, const Real& product) {
    const Real a_lo = a - a_hi;
    const Real b_lo = b - b_hi;
    return ((a_hi * b_hi - product) + a_hi * b_lo + a_lo * b_hi) + a_lo * b_lo;
}

/// a b - product, where product is a b rounded.
template <class Real> inline Real product_error(const Real& a, const Real& b, const Real& product) {
    if constexpr (std::same_as<Real, double>) {
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA) || defined(__FP_FAST_FMA)
        return std::fma(a, b, -product);
#else
        const auto upper_half = [](double x) {
            return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) & ~0ULL << 27);
        };
        return split_product_error(a, upper_half(a), b, upper_half(b), product);
#endif
    } else {
        using std::ldexp;
        static const plain<Real> splitter = ldexp(plain<Real>(1), (std::numeric_limits<Real>::digits + 1) / 2) + 1;
        const auto upper_half = [](const Real& x) -> Real {
            const Real scaled = x * splitter;
            return scaled - (scaled - x);
        };
        const Real error = split_product_error(a, upper_half(a), b, upper_half(b), product);
        return is_finite(error) ? error : Real(0);
    }
}

template <class Real> struct extended {
    Real hi = Real(0);
    Real lo = Real(0);

    extended& operator+=(const Real& x) {
        const Real sum = hi + x;
        lo += sum_error(hi, x, sum);
        hi = sum;
        return *this;
    }

    friend extended operator+(extended x, const Real& y) { return x += y; }

    friend extended operator*(const extended& x, const extended& y) {
        const Real product = x.hi * y.hi;
        return {product, product_error(x.hi, y.hi, product) + (x.hi * y.lo + x.lo * y.hi)};
    }

    friend extended operator/(const extended& x, const extended& y) {
        const Real quotient = x.hi / y.hi;
        return {quotient, (y.taken_from(x.hi, quotient) + x.lo) / y.hi};
    }

    /// x - (hi + lo) factor, rounded only at the end.
    [[nodiscard]] Real taken_from(const Real& x, const Real& factor) const {
        const Real product = hi * factor;
        return ((x - product) - product_error(hi, factor, product)) - lo * factor;
    }

    /// The sum of the other terms, when this is a sum and `part` is one of its terms.
    [[nodiscard]] Real without(const Real& part) const {
        const extended rest = *this + Real(-part);
        return rest.hi + rest.lo;
    }

    [[nodiscard]] Real value() const { return is_finite(hi) ? Real(hi + lo) : hi; }
};

template <class Real, class Range> extended<Real> exact_sum(const Range& values) {
    extended<Real> sum;
    for (const auto& value : values) sum += to<Real>(value);
    const Real rounded = sum.value();
    return {rounded, sum.without(rounded)};
}

/// Whether Real holds every integer up to n.
template <class Real> constexpr bool holds_exactly(std::int64_t n) {
    if constexpr (std::floating_point<Real> && std::numeric_limits<Real>::digits < 63)
        return n <= std::int64_t{1} << std::numeric_limits<Real>::digits;
    return true;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
