/// @file
/// Lists as arguments.
#pragma once

#include <conjugate/core/real.hpp>

#include <initializer_list>
#include <ranges>

namespace conjugate {

/// The type of a list's elements.
template <class Range> using element_of = std::ranges::range_value_t<Range>;

/// A sized range of numbers. As a template parameter it defaults to an `initializer_list`, to take brace lists too.
template <class Range>
concept number_list = std::ranges::sized_range<const Range> && number<element_of<Range>>;

/// A sized range of integers.
template <class Range>
concept integer_list = number_list<Range> && integer<element_of<Range>>;

/// Elements side by side in memory: a contiguous range, or an Eigen vector without gaps.
template <class Range>
concept contiguous_list = (std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range>) ||
                          (bool(std::remove_cvref_t<Range>::IsVectorAtCompileTime) &&
                           int(std::remove_cvref_t<Range>::InnerStrideAtCompileTime) == 1);

/// Numbers side by side in memory.
template <class Range>
concept contiguous_numbers = contiguous_list<Range> && number<element_of<Range>>;

/// Somewhere to put real results.
template <class Range>
concept contiguous_output = contiguous_list<Range> && real<element_of<Range>>;

/// An argument whose elements outlive the call, so that a view may keep them: a named list, or a `std::span`.
template <class Range>
concept lasting_list = std::is_lvalue_reference_v<Range> || std::ranges::borrowed_range<Range>;

/// Such an argument whose elements are side by side in memory.
template <class Range>
concept lasting_array = contiguous_list<std::remove_cvref_t<Range>> && lasting_list<Range>;

} // namespace conjugate
