// Summing a term over the cells of one call, a vector at a time.
#pragma once

#include <conjugate/detail/simd/cell_vector.hpp>

#include <ranges>
#include <utility>

CONJUGATE_BEGIN_CELL_TARGET
namespace conjugate::detail::across_cells {

/// Most formulas are a sum of f(cell), less f(the total of the cells). That last term is the "whole". It is worked out
/// in the lane after the last cell, as if it were one more.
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
    [[nodiscard]] CONJUGATE_INLINE vec others(const compensated_double& total, vec own) const {
        if constexpr (lanes == 1) return first < size ? (total.hi - own) + total.lo : vec{};
        return multiply_add(signs(0), splat(total.lo), total.hi - own);
    }

    /// Writes the lanes that are cells.
    CONJUGATE_INLINE void store(vec x, double* values) const {
        CONJUGATE_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; ++lane)
            if (first + lane < size) values[first + lane] = lane_of(x, lane);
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
    if constexpr (lanes == 1) return lane_of(x, 0);
    if constexpr (lanes == 2) return lane_of(x, 0) + lane_of(x, 1);
    return (lane_of(x, 0) + lane_of(x, 2)) + (lane_of(x, 1) + lane_of(x, 3));
}

/// The sum of term(window) over that many cells, less that of the whole if it has one.
template <whole_term Whole, class Term>
CONJUGATE_INLINE tracked_double sum_over_cells(std::size_t size, const Term term) {
    constexpr bool has_whole = Whole == whole_term::subtracted;
    constexpr std::size_t few_cells = 16; // so few need no compensation
    compensated<vec> sum{};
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

/// A positive input, raised to the least that the lanes can take. A term that used a raised one is not trusted.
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

/// Puts one of two cells in the first lane, and the other in the second, if there is one.
struct cell_picker {
    bool starts_with_second;

    CONJUGATE_INLINE vec operator()(double of_first, double of_second) const {
        vec cells = splat(starts_with_second ? of_second : of_first);
        if constexpr (lanes > 1) set_lane(cells, 1, of_second);
        return cells;
    }
};

/// The sum of term(pick) over just two cells, where pick(of_first, of_second) makes a vector of their values.
template <class Term> CONJUGATE_INLINE tracked_double sum_over_two_cells(const Term term) {
    const tracked<vec> first = term(cell_picker{false});
    const tracked<vec> second = lanes == 1 ? term(cell_picker{true}) : first;
    return {lane_of(first.value, 0) + lane_of(second.value, 1),
            lane_of(first.magnitude, 0) + lane_of(second.magnitude, 1)};
}

} // namespace conjugate::detail::across_cells
CONJUGATE_END_CELL_TARGET
