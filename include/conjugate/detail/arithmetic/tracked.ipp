// This is included for numbers, and again for each vector type, after that type's abs.

/// A value, and the total size of the terms that made it. Its rounding error is a few epsilons of that size.
template <class T> struct tracked {
    T value;
    T magnitude;

    CONJUGATE_INLINE tracked(const T& term) : value(term), magnitude(abs(term)) {}
    CONJUGATE_INLINE tracked(const T& sum, const T& size) : value(sum), magnitude(size) {}

    CONJUGATE_INLINE tracked operator+(const tracked& y) const { return {value + y.value, magnitude + y.magnitude}; }
    CONJUGATE_INLINE tracked operator-(const tracked& y) const { return {value - y.value, magnitude + y.magnitude}; }
    CONJUGATE_INLINE tracked operator-() const { return {-value, magnitude}; }

    /// The largest magnitude at which the value can be trusted.
    [[nodiscard]] CONJUGATE_INLINE T tolerated(double cancellation = tolerated_cancellation) const {
        return cancellation * (1 + abs(value));
    }
};
