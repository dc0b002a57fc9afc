/// @file
/// A census as an argument.
#pragma once

#include <conjugate/data/frequencies.hpp>

namespace conjugate {

/// How often each category was seen: a `counts`, any other list of integers, or a `frequencies`. As a template
/// parameter it defaults to `counts`, so that a brace list is one of counts.
template <class Census>
concept any_census = counts_or_frequencies<std::remove_cvref_t<Census>> || integer_list<Census>;

} // namespace conjugate
