/// @file
/// `std::format` for all that prints with `<<`, where the standard library has it. Elsewhere this is print.hpp.
#pragma once

#include <conjugate/print.hpp>

// libc++ 17 and 18 have std::format, but do not define its macro.
#if defined(__cpp_lib_format) || (defined(_LIBCPP_VERSION) && _LIBCPP_VERSION >= 170000)
#include <conjugate/detail/text/formatter.hpp>

/// With `{}`, each real number has the fewest digits that read back exactly. In a specification such as `{:>20.3f}`,
/// the fill, alignment and width apply to the whole value, and the rest to each real number.
template <conjugate::printable T> struct std::formatter<T> : conjugate::detail::value_formatter<T> {};

#if defined(__cpp_lib_format_ranges)
/// `counts` and `frequencies` are ranges, but are not formatted as bare lists.
template <std::ranges::input_range T>
requires std::same_as<T, std::remove_cvref_t<T>> && conjugate::printable<T>
inline constexpr std::range_format std::format_kind<T> = std::range_format::disabled;
#endif
#endif
