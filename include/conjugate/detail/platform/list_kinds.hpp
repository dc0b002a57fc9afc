// The kinds of list that other libraries have. Each is known by its members, so that its header need not be included.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <cstddef>
#include <ranges>

namespace conjugate::detail {

/// Wraps a concept that is asked of a member type. GCC 12 now and then gets the answer wrong if it is asked directly.
template <bool Answer> inline constexpr bool is_true = Answer;

/// A view such as std::views::filter cannot be walked while it is const, but a copy of it can.
template <class List>
concept copyable_range = std::ranges::range<List> && std::is_copy_constructible_v<List>;

/// Such as the numbers of a stream.
template <class List>
concept single_pass_range = std::ranges::input_range<List> && !std::ranges::forward_range<List>;

template <class List>
concept eigen_object = requires {
    List::IsVectorAtCompileTime;
};

/// An Eigen vector whose elements are side by side.
template <class List>
concept gapless_vector = bool(List::IsVectorAtCompileTime) && int(List::InnerStrideAtCompileTime) == 1;

/// An Eigen sparse vector, or a row or column of a sparse matrix.
template <class List>
concept sparse_vector = bool(List::IsVectorAtCompileTime) && requires(const List& list) {
    list.toDense();
};

/// A list with indices but no iterators: an expression of std::valarray, or a std::mdspan of rank 1.
template <class List>
concept indexed_list = !std::ranges::range<List> && !eigen_object<List> && requires(const List& list, std::size_t i) {
    list.size();
    { list[i] } -> std::convertible_to<typename List::value_type>;
};

/// A std::mdspan of rank 1 over a plain array.
template <class List>
concept gapless_mdspan = indexed_list<List> && List::is_always_exhaustive() &&
    std::is_pointer_v<typename List::data_handle_type> && std::is_lvalue_reference_v<typename List::reference>;

template <class List, class Plain = std::remove_cvref_t<List>>
concept one_of_the_kinds =
    std::ranges::range<List> || copyable_range<Plain> || indexed_list<Plain> || sparse_vector<Plain>;

/// The same as a variable, so that an error does not explain why each of the four kinds fails to match.
template <class List> inline constexpr bool is_list = one_of_the_kinds<List>;

template <class List> struct element_traits {};
template <std::ranges::range List> struct element_traits<List> { using type = std::ranges::range_value_t<List>; };
template <class List>
requires(!std::ranges::range<List> && (indexed_list<List> || sparse_vector<List>)) struct element_traits<List> {
    using type = typename List::value_type;
};

} // namespace conjugate::detail
