/// @file
/// Lists as arguments.
#pragma once

#include <conjugate/core/real.hpp>
#include <conjugate/detail/platform/list_kinds.hpp>

#include <initializer_list>

namespace conjugate {

/// The type of a list's elements.
template <class Range> using element_of = typename detail::element_traits<std::remove_cvref_t<Range>>::type;

/// Any range, a `std::valarray` expression, a `std::mdspan` of rank 1, or an Eigen vector, dense or sparse. As a
/// template parameter, a list defaults to an `initializer_list`, to take brace lists too.
template <class Range>
concept any_list = detail::is_list<Range>;

/// A list of numbers.
template <class Range>
concept number_list = detail::is_list<Range> && detail::is_true<number<element_of<Range>>>;

/// A list of integers.
template <class Range>
concept integer_list = number_list<Range> && detail::is_true<integer<element_of<Range>>>;

/// A list of numbers that are not integers.
template <class Range>
concept real_list = number_list<Range> && !integer_list<Range>;

/// A list of lists, each of which can be read more than once.
template <class Range>
concept nested_list = any_list<Range> && detail::is_true<any_list<element_of<Range>>> &&
    !detail::is_true<detail::single_pass_range<element_of<Range>>>;

/// Elements side by side in memory: a contiguous range, or an Eigen vector or `std::mdspan` of rank 1 without gaps.
template <class Range>
concept contiguous_list =
    (std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range>) ||
    detail::gapless_vector<std::remove_cvref_t<Range>> || detail::gapless_mdspan<std::remove_cvref_t<Range>>;

/// Numbers side by side in memory.
template <class Range>
concept contiguous_numbers = contiguous_list<Range> && number_list<Range>;

/// Somewhere to put real results.
template <class Range>
concept contiguous_output = contiguous_list<Range> && detail::is_true<real<element_of<Range>>>;

/// An argument whose elements outlive the call, so that a view may keep them: a named list, or a `std::span`.
template <class Range>
concept lasting_list = std::is_lvalue_reference_v<Range> || std::ranges::borrowed_range<Range>;

/// A list whose elements end with the call.
template <class Range>
concept temporary_list = any_list<Range> && !lasting_list<Range>;

/// A lasting argument whose elements are side by side in memory.
template <class Range>
concept lasting_array = contiguous_list<std::remove_cvref_t<Range>> && lasting_list<Range>;

} // namespace conjugate
