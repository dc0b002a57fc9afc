// Lists of numbers as arguments.
#pragma once

#include <conjugate/detail/support/error.hpp>

#include <initializer_list>
#include <ranges>
#include <span>
#include <vector>

namespace conjugate {

/// A sized range of numbers. As a template parameter it defaults to an initializer_list, to take brace lists too.
template <class Range>
concept number_list = std::ranges::sized_range<const Range> && number<std::ranges::range_value_t<Range>>;

template <class Range>
concept integer_list = number_list<Range> && integer<std::ranges::range_value_t<Range>>;

/// Elements side by side in memory: a contiguous range, or an Eigen vector without gaps.
template <class Range>
concept contiguous_list = (std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range>) ||
                          (bool(std::remove_cvref_t<Range>::IsVectorAtCompileTime) &&
                           int(std::remove_cvref_t<Range>::InnerStrideAtCompileTime) == 1);

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Range> using element = std::ranges::range_value_t<Range>;

template <class Range> std::size_t size_of(const Range& range) {
    return static_cast<std::size_t>(std::ranges::size(range));
}

template <class Range> auto span_of(Range& range) { return std::span(range.data(), size_of(range)); }
template <class T, std::size_t Size> std::span<T> span_of(T (&array)[Size]) { return array; } // NOLINT(*-c-arrays)
template <class T> std::span<const T> span_of(const std::initializer_list<T>& list) { return list; }

template <class Real, class Range> std::vector<Real> to_vector(const Range& range) {
    std::vector<Real> values;
    values.reserve(size_of(range));
    for (const auto& value : range) values.push_back(to<Real>(value));
    return values;
}

/// {f(0), ..., f(size - 1)}
template <class T, class Function> std::vector<T> tabulate(std::size_t size, Function f) {
    std::vector<T> values;
    values.reserve(size);
    for (std::size_t i = 0; i < size; ++i) values.push_back(static_cast<T>(f(i)));
    return values;
}

template <class Real, class Range> std::vector<Real> checked_shapes(const char* function, const Range& alphas) {
    std::vector<Real> shapes = to_vector<Real>(alphas);
    check_not_empty(function, "alphas", shapes.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) check_shape(function, {"alphas", i}, shapes[i]);
    return shapes;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
