// Reading and making lists.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/support/numbers.hpp>

#include <span>
#include <utility>
#include <vector>

namespace conjugate::detail {

template <class Range> std::size_t size_of(const Range& range) {
    return static_cast<std::size_t>(std::ranges::size(range));
}

/// For a contiguous_list.
template <class List> auto span_of(List& list) {
    if constexpr (gapless_mdspan<List>)
        return std::span(list.data_handle(), size_of(list));
    else
        return std::span(std::ranges::data(list), size_of(list));
}

template <class List> std::vector<element_of<List>> copy_of(List& list) {
    using Plain = std::remove_const_t<List>;
    std::vector<element_of<List>> copy;
    if constexpr (std::ranges::range<List>) {
        if constexpr (std::ranges::sized_range<List>) copy.reserve(static_cast<std::size_t>(std::ranges::size(list)));
        for (auto&& element : list) copy.push_back(std::forward<decltype(element)>(element));
    } else if constexpr (indexed_list<Plain>) {
        for (std::size_t i = 0; i < size_of(list); ++i) copy.push_back(list[i]);
    } else if constexpr (sparse_vector<Plain>) {
        const auto dense = list.toDense();
        copy.assign(dense.data(), dense.data() + dense.size());
    } else {
        Plain walkable = list;
        copy = copy_of(walkable);
    }
    return copy;
}

/// Any list as the methods need it: a const range that knows its size, and can be read many times. That is the list
/// itself if it can be, and otherwise a copy. Every public function passes its lists through this.
template <class List> CONJUGATE_INLINE decltype(auto) readable(List& list) {
    if constexpr (std::ranges::sized_range<const List> && !single_pass_range<const List>)
        return std::as_const(list);
    else if constexpr (gapless_mdspan<List>)
        return span_of(list);
    else
        return copy_of(list);
}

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
