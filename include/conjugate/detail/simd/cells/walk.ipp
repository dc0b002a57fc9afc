// Walking the cells of one call, a vector at a time.

/// The first argument of every formula, which leads argument-dependent lookup to it.
struct lanes_tag {};

/// Most formulas take away a term for the whole, of the same form as a cell's. It rides in the lane after the last
/// cell.
enum class whole_term { none, subtracted };

/// The cells that one vector covers.
struct cell_window {
    std::size_t first;
    std::size_t size;

    /// A list's values. The lanes past its end get `whole`.
    template <class List> [[nodiscard]] CONJUGATE_INLINE vec load(const List& list, double whole) const {
        // Its length is `size`. Asking the list itself lets the compiler see that a short array is not overrun.
        return load(std::ranges::begin(list) + static_cast<std::ptrdiff_t>(first),
                    static_cast<std::size_t>(std::ranges::size(list)), whole, std::make_index_sequence<lanes>());
    }

    /// 1 for a cell, `whole` for the lane after the last one, and 0 beyond that.
    [[nodiscard]] CONJUGATE_INLINE vec signs(double whole) const {
        const vec left = static_cast<double>(static_cast<std::ptrdiff_t>(size - first)) -
                         lane_numbers(std::make_index_sequence<lanes>());
        return left > 0 ? splat(1) : (left == 0 ? splat(whole) : vec{});
    }

    /// The sum of a list without each lane's own value. For the whole, that is 0.
    [[nodiscard]] CONJUGATE_INLINE vec others(const detail::compensated<double>& total, vec own) const {
        return multiply_add(signs(0), splat(total.lo), total.hi - own);
    }

    /// Writes the lanes that are cells.
    CONJUGATE_INLINE void store(vec x, double* values) const {
#pragma GCC unroll 4
        for (std::size_t lane = 0; lane < lanes; ++lane)
            if (first + lane < size) values[first + lane] = x[lane];
    }

private:
    template <class Iterator, std::size_t... Lane>
    [[nodiscard]] CONJUGATE_INLINE vec load(Iterator values, std::size_t length, double whole,
                                            std::index_sequence<Lane...>) const {
        if (first + lanes <= length) return vec{static_cast<double>(values[Lane])...};
        return vec{(first + Lane < length ? static_cast<double>(values[Lane]) : whole)...};
    }

    template <std::size_t... Lane> CONJUGATE_INLINE static vec lane_numbers(std::index_sequence<Lane...>) {
        return vec{static_cast<double>(Lane)...};
    }
};

CONJUGATE_INLINE double sum_of_lanes(vec x) {
    if constexpr (lanes == 2) return x[0] + x[1];
    return (x[0] + x[lanes - 2]) + (x[1] + x[lanes - 1]);
}

/// The sum of term(window) over that many cells, less that of the whole if it has one.
template <whole_term Whole, class Term>
CONJUGATE_INLINE detail::tracked<double> sum_over_cells(std::size_t size, const Term term) {
    constexpr bool has_whole = Whole == whole_term::subtracted;
    constexpr std::size_t few_cells = 16; // so few need no compensation
    compensated<vec> sum{vec{}, vec{}};
    vec magnitude{};
    for (std::size_t first = 0; first < size + (has_whole ? 1 : 0); first += lanes) {
        const cell_window at{first, size};
        const tracked<vec> part = term(at);
        const vec signs = at.signs(has_whole ? -1 : 0);
        if (first < few_cells)
            sum.hi = multiply_add(signs, part.value, sum.hi);
        else
            sum += signs * part.value;
        magnitude = multiply_add(abs(signs), part.magnitude, magnitude);
    }
    return {sum_of_lanes(size < few_cells ? sum.hi : sum.value()), sum_of_lanes(magnitude)};
}

/// The sum of some proportions, less 1. Each is cut into a multiple of 2^-40 and the rest. The first parts add up
/// exactly, and the others are too small for their rounding to show.
template <class List> CONJUGATE_INLINE double excess_over_one(const List& proportions) {
    constexpr double rounder = 0x1p12; // its last digit is 2^-40
    vec coarse{};
    vec fine{};
    const auto size = static_cast<std::size_t>(std::ranges::size(proportions));
    for (std::size_t first = 0; first < size; first += lanes) {
        const vec x = cell_window{first, size}.load(proportions, 0);
        const vec rounded = (x + rounder) - rounder;
        coarse += rounded;
        fine += x - rounded;
    }
    return (sum_of_lanes(coarse) - 1) + sum_of_lanes(fine);
}

/// A shape or a weight, raised to the least that the lanes can take.
struct bounded {
    vec value;
    vec penalty; // a magnitude that no sum can tolerate, where it was raised

    CONJUGATE_INLINE explicit bounded(vec x)
        : value(larger(x, splat(least_in_lane))), penalty(x < least_in_lane ? splat(1e100) : vec{}) {}

    /// The term, but declined where the value was raised.
    [[nodiscard]] CONJUGATE_INLINE tracked<vec> guard(const tracked<vec>& term) const {
        return {term.value, term.magnitude + penalty};
    }
};
