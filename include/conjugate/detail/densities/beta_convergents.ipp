// This is included for numbers, and again for each vector type.

/// The last two convergents of I_x(a, b) / (x^a y^b / B(a, b)) = 1 / (q_0 + p_1 / (q_1 + p_2 / ...)), by Wallis's
/// recurrence. It is the continued fraction of DiDonato and Morris (1992), for x <= (a + 1) / (a + b + 2). Written in
/// the exact residual, it does not cancel at large shapes.
template <class T> struct beta_convergents {
    T a;
    T b;
    T x;
    T y;
    T residual;
    T scale = 1 / (abs(residual + 1) + 3); // brings each q to about 1 or m, so that nothing divides or overflows
    T m = T{} + 1;
    T inverse = 1 / (a + 1); // 1 / (a + 2m - 1)
    T top = m;
    T bottom = a * inverse * (residual + 1) * scale;
    T previous_top{};
    T previous_bottom = m;
    T determinant = m; // the two differ by this, over both bottoms

    CONJUGATE_INLINE void advance() {
        const T shifted = a + (m - 1);
        const T next_inverse = 1 / (a + (2 * m + 1));
        const T scaled_m = m * scale;
        const T shared = (b - m) * x * scaled_m * inverse;
        const T p = shifted * shared * ((shifted + b) * x * inverse * scale);
        const T q = scaled_m + shared + (a + m) * next_inverse * ((residual + 1) * scale + scaled_m * (1 + y));
        const T next_top = q * top + p * previous_top;
        const T next_bottom = q * bottom + p * previous_bottom;
        previous_top = top;
        previous_bottom = bottom;
        top = next_top;
        bottom = next_bottom;
        determinant *= p;
        inverse = next_inverse;
        m += 1;
    }

    /// A power of 2 keeps them from overflowing, and changes no digit.
    CONJUGATE_INLINE void shrink_by(const T& factor) {
        top *= factor;
        bottom *= factor;
        previous_top *= factor;
        previous_bottom *= factor;
        determinant *= factor * factor; // it is a sum of products of two of the others
    }

    [[nodiscard]] CONJUGATE_INLINE T value() const { return top / bottom * scale; }
};
