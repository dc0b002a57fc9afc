// Walking an array a vector at a time. This is included once for each instruction set, in a namespace that defines
// `vec`, `has_fma`, `multiply_add`, `square_root` and `any_nan`.

CONJUGATE_INLINE vec fused_multiply_add(vec a, vec b, vec c) { return multiply_add(a, b, c); }

#include <conjugate/detail/simd/lanewise.ipp>

/// The result, but NaN (all bits set) wherever x > limit. That declines the lane, which then goes to the scalar form.
CONJUGATE_INLINE vec unless_above(vec result, vec x, vec limit) {
    return as_vec(as_bits(result) | reinterpret_cast<bits>(x > limit));
}

/// The value, but declined where its terms have cancelled.
CONJUGATE_INLINE vec unless_cancelled(const tracked<vec>& sum) {
    return unless_above(sum.value, sum.magnitude, sum.tolerated());
}

/// Whether any lane is NaN. An unoptimised build hides Clang's -fno-honor-nans from platform/ieee.hpp, and that flag
/// drops a test for NaN, so such a build tests the bits.
CONJUGATE_INLINE bool any_declined(vec x) {
#if defined(__OPTIMIZE__)
    return any_nan(x);
#else
    constexpr std::uint64_t bits_of_infinity = std::uint64_t{0x7ff} << fraction_bits;
    return any_lane(as_bits(abs(x)) > bits_of_infinity);
#endif
}

/// Whether any lane is above the limit, or NaN.
CONJUGATE_INLINE bool any_above(vec x, vec limit) { return any_declined(unless_above(x, x, limit)); }

/// Whether a vector lies wholly within its array.
enum class extent { whole, partial };

/// The elements that one vector covers. Past the end of the array, the last element repeats.
template <extent Extent> struct window {
    std::size_t first;
    std::size_t last = first + lanes - 1;

    [[nodiscard]] CONJUGATE_INLINE std::size_t index(std::size_t lane) const {
        return Extent == extent::whole || first + lane < last ? first + lane : last;
    }

    /// {element(first), element(first + 1), ...}
    template <class Element> [[nodiscard]] CONJUGATE_INLINE vec gather(const Element& element) const {
        return gather(element, std::make_index_sequence<lanes>());
    }

    template <class Element, std::size_t... Lane>
    [[nodiscard]] CONJUGATE_INLINE vec gather(const Element& element, std::index_sequence<Lane...>) const {
        return vec{static_cast<double>(element(index(Lane)))...};
    }

    [[nodiscard]] CONJUGATE_INLINE vec load(const double* values) const {
        if constexpr (Extent == extent::partial) return gather([values](std::size_t i) { return values[i]; });
        vec x;
        std::memcpy(&x, values + first, sizeof x);
        return x;
    }

    CONJUGATE_INLINE void store(vec x, double* values) const {
        if constexpr (Extent == extent::whole)
            std::memcpy(values + first, &x, sizeof x);
        else
            for (std::size_t i = first; i <= last; ++i) values[i] = x[i - first];
    }
};

using whole_window = window<extent::whole>;

/// Given a wide vector by value, GCC would leave the registers' upper halves dirty, which slows the caller's own code.
/// Its optimiser turns a read-only reference into a value, so x is changed in place.
template <extent Extent>
CONJUGATE_NOINLINE void store_with_scalar(window<Extent> at, vec&& x, double* out, scalar_form scalar) {
    unsigned declined = 0; // as bits, so that finding the lanes takes no branch for each
    for (std::size_t lane = 0; lane <= at.last - at.first; ++lane)
        declined |= unsigned{any_declined(splat(x[lane]))} << lane;
    for (; declined != 0; declined &= declined - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(declined));
        x[lane] = scalar(at.first + lane);
    }
    at.store(x, out);
}

/// out[i] = formula(window), a vector at a time. Each input is read before its output is written, so they may alias.
template <class Formula> CONJUGATE_INLINE void fill(std::span<double> out, scalar_form scalar, const Formula formula) {
    const std::size_t whole = out.size() - out.size() % lanes;
    for (std::size_t i = 0; i < whole; i += lanes) {
        const whole_window at{i};
        const vec x = formula(at);
        if (any_declined(x)) [[unlikely]]
            store_with_scalar(at, vec{x}, out.data(), scalar);
        else
            at.store(x, out.data());
    }
    if (whole == out.size()) return;
    const window<extent::partial> at{whole, out.size() - 1};
    store_with_scalar(at, formula(at), out.data(), scalar);
}

/// Quick passes over a whole array, for the checks of arguments.
template <class Unused> struct array_scans {
    /// Whether every value lies in [least, most]. NaN does not.
    static bool all_within(std::span<const double> values, double least, double most) {
        const std::size_t whole = values.size() - values.size() % lanes;
        bits outside{};
        for (std::size_t i = 0; i < whole; i += lanes) {
            const vec x = whole_window{i}.load(values.data());
            outside |= as_bits(x) ^ as_bits(smaller(larger(x, splat(least)), splat(most)));
        }
        bool within = true;
        for (std::size_t lane = 0; lane < lanes; ++lane) within &= outside[lane] == 0;
        for (const double value : values.subspan(whole)) within &= value >= least && value <= most;
        return within;
    }

    /// Whether the rows of a table are all positive, and sum to 1 within the tolerance. Each lane takes a row.
    static bool all_rows_are_shares(std::span<const double> table, std::size_t columns, double tolerance) {
        const std::size_t rows = table.size() / columns;
        const auto passes = [=](auto at) CONJUGATE_INLINE_LAMBDA {
            vec excess = splat(-1);
            vec least = splat(1);
            for (std::size_t j = 0; j < columns; ++j) {
                const vec x = at.gather([=](std::size_t row) { return table[row * columns + j]; });
                excess += x;
                least = smaller(least, x);
            }
            const vec miss = abs(excess);
            return !any_above(least > 0 ? miss : splat(1), splat(tolerance));
        };
        std::size_t first = 0;
        for (; first + lanes <= rows; first += lanes)
            if (!passes(whole_window{first})) return false;
        return first == rows || passes(window<extent::partial>{first, rows - 1});
    }
};
