// The checks of a table in compressed rows.
#pragma once

#include <conjugate/detail/support/checks.hpp>

#include <algorithm>

namespace conjugate::detail {

template <class Start> void check_row_starts(const char* function, std::span<const Start> starts, std::size_t stored) {
    check_not_empty(function, "row_starts", starts.size());
    if (starts.front() != 0) fail(function, "row_starts[0] must be 0, but is ", starts.front());
    for (std::size_t i = 1; i < starts.size(); ++i) {
        if (starts[i] < starts[i - 1])
            fail(function, argument("row_starts", i), " must be at least the one before it, ", starts[i - 1],
                 ", but is ", starts[i]);
    }
    if (static_cast<std::uint64_t>(starts.back()) != stored)
        fail(function, "row_starts must end with the number of values, ", stored, ", but ends with ", starts.back());
}

/// Whether a row's columns rise, and lie in [0, width). They usually do, and this is quick to tell.
template <class Column> bool rise_within(std::span<const Column> columns, std::size_t width) {
    if (columns.empty()) return true;
    return !count(columns.front()).negative() && static_cast<std::uint64_t>(columns.back()) < width &&
           std::adjacent_find(columns.begin(), columns.end(), [](Column x, Column y) { return x >= y; }) ==
               columns.end();
}

/// For row starts that have been checked.
template <class Start, class Column>
void check_column_indices(const char* function, std::span<const Start> starts, std::span<const Column> columns,
                          std::size_t width) {
    std::vector<std::size_t> sorted;
    for (std::size_t row = 0; row + 1 < starts.size(); ++row) {
        const auto first = static_cast<std::size_t>(starts[row]);
        const auto end = static_cast<std::size_t>(starts[row + 1]);
        if (rise_within(columns.subspan(first, end - first), width)) continue;
        sorted.clear();
        for (std::size_t k = first; k < end; ++k)
            sorted.push_back(checked_index(function, {"columns", k}, columns[k], width));
        std::sort(sorted.begin(), sorted.end());
        const auto repeated = std::adjacent_find(sorted.begin(), sorted.end());
        if (repeated != sorted.end())
            fail(function, "row ", row, " has column ", *repeated,
                 " twice; add such cells together first, as SciPy's sum_duplicates() does");
    }
}

} // namespace conjugate::detail
