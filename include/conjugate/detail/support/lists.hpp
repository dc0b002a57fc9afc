// Reading and making lists.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/support/numbers.hpp>

#include <span>
#include <vector>

namespace conjugate::detail {

template <class Range> std::size_t size_of(const Range& range) {
    return static_cast<std::size_t>(std::ranges::size(range));
}

template <class Range> auto span_of(Range& range) { return std::span(range.data(), size_of(range)); }
template <class T, std::size_t Size> std::span<T> span_of(T (&array)[Size]) { return array; } // NOLINT(*-c-arrays)
template <class T> std::span<const T> span_of(const std::initializer_list<T>& list) { return list; }

template <class Real, class Range> std::vector<Real> to_vector(const Range& range) {
    std::vector<Real> values(size_of(range));
    auto next = values.begin();
    for (const auto& value : range) {
        *next = to<Real>(value);
        ++next;
    }
    return values;
}

/// {f(0), ..., f(size - 1)}
template <class T, class Function> inline std::vector<T> tabulate(std::size_t size, Function f) {
    std::vector<T> values;
    if constexpr (std::is_trivially_default_constructible_v<T>) { // a loop with no test for room is faster
        values = std::vector<T>(size);
        for (std::size_t i = 0; i < size; ++i) values[i] = static_cast<T>(f(i));
    } else {
        values.reserve(size);
        for (std::size_t i = 0; i < size; ++i) values.push_back(static_cast<T>(f(i)));
    }
    return values;
}

} // namespace conjugate::detail
