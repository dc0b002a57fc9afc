// Numbers held as hi + lo, with twice the precision. They exist to form x - m exactly when x and m nearly agree.
#pragma once

#include <conjugate/core/real.hpp>

#include <cstdint>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// a + b - sum, where sum is a + b rounded (Knuth's two-sum).
template <class Real> Real sum_error(const Real& a, const Real& b, const Real& sum) {
    const Real b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/// a b - product, where product is a b rounded. Dekker's (1971) splitting serves types with no fast fma.
template <class Real> Real product_error(const Real& a, const Real& b, const Real& product) {
    if constexpr (std::same_as<Real, double>) {
        return std::fma(a, b, -product);
    } else {
        using std::ldexp;
        static const plain<Real> splitter = ldexp(plain<Real>(1), (std::numeric_limits<Real>::digits + 1) / 2) + 1;
        const auto upper_half = [](const Real& x) -> Real {
            const Real scaled = x * splitter;
            return scaled - (scaled - x);
        };
        const Real a_hi = upper_half(a);
        const Real b_hi = upper_half(b);
        const Real a_lo = a - a_hi;
        const Real b_lo = b - b_hi;
        const Real error = ((a_hi * b_hi - product) + a_hi * b_lo + a_lo * b_hi) + a_lo * b_lo;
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
