// This is included for numbers, and again for each vector type, after that type's minus_product and overflowed.

/// A sum or a quotient as hi + lo, where lo holds the rounding errors of hi. It exists to form x - m exactly when x and
/// m nearly agree. Unlike a double_double, it spends no time on keeping lo below hi's last digit.
template <class T> struct compensated {
    T hi{};
    T lo{};

    /// Knuth's two-sum.
    CONJUGATE_INLINE compensated& operator+=(const T& x) {
        const T sum = hi + x;
        if (!overflowed(sum)) [[likely]] {
            const T x_part = sum - hi;
            lo += (hi - (sum - x_part)) + (x - x_part);
        }
        hi = sum;
        return *this;
    }

    CONJUGATE_INLINE compensated operator+(const T& x) const {
        compensated sum = *this;
        return sum += x;
    }

    CONJUGATE_INLINE compensated operator*(const compensated& y) const {
        const T product = hi * y.hi;
        return {product, (hi * y.lo + lo * y.hi) - minus_product(product, hi, y.hi)};
    }

    CONJUGATE_INLINE compensated operator/(const compensated& y) const {
        const T quotient = hi / y.hi;
        return {quotient, (y.residual(hi, quotient) + lo) / y.hi};
    }

    /// x - (hi + lo) factor, rounded only at the end.
    [[nodiscard]] CONJUGATE_INLINE T residual(const T& x, const T& factor) const {
        return minus_product(x, hi, factor) - lo * factor;
    }

    /// The sum of the other terms, when this is a sum and `part` is one of its terms.
    [[nodiscard]] CONJUGATE_INLINE T without(const T& part) const { return (*this + T(-part)).value(); }

    [[nodiscard]] CONJUGATE_INLINE T value() const { return hi + lo; }
};
