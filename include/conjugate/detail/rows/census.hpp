// From any census to one that knows its total and its number of categories.
#pragma once

#include <conjugate/data/frequencies.hpp>

namespace conjugate::detail {

/// A `counts` or a `frequencies` as it is; any other list as its histogram, or an error that names its bad count.
template <class Census> decltype(auto) checked_census(const char* function, Census& census) {
    if constexpr (counts_or_frequencies<std::remove_const_t<Census>>) {
        return std::as_const(census);
    } else {
        const auto& cells = readable(census);
        checked_total(function, "census", cells);
        return frequencies(cells);
    }
}

} // namespace conjugate::detail
