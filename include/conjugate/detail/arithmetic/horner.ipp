// This is included for numbers, and again for each vector type, after that type's multiply_add.

/// c[First] + c[First + Step] x + c[First + 2 Step] x^2 + ..., for as long as c lasts. T is the type of the result.
template <class T, std::size_t First = 0, std::size_t Step = 1, class Coefficient, std::size_t Size, class X>
CONJUGATE_INLINE T horner(const std::array<Coefficient, Size>& c, X x) {
    const T first = c[First] - T{}; // not a typo: it copies a number into each lane of a vector
    if constexpr (First + Step >= Size)
        return first;
    else
        return multiply_add(horner<T, First + Step, Step>(c, x), x, first);
}

/// c[0] + c[1] x + ..., as even and odd halves that the CPU works on side by side.
template <class T, class Coefficient, std::size_t Size, class X>
CONJUGATE_INLINE T split_horner(const std::array<Coefficient, Size>& c, X x) {
    return multiply_add(horner<T, 1, 2>(c, x * x), x, horner<T, 0, 2>(c, x * x));
}
