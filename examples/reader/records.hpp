#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace example {

/// One row of a delimited file.
struct record {
    std::size_t line = 0;           ///< Where it starts, counted from 1.
    std::vector<std::string> cells; ///< Unquoted and trimmed, without the empty ones at the end.
    bool is_comment = false;        ///< It starts with "# ". A label such as #1 or #cats does not.

    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
    }
    [[nodiscard]] bool has_number() const;
};

struct delimited_text {
    char separator = ',';
    std::vector<record> records; ///< Blank rows are left out.
};

/// Splits UTF-8 text at its tabs, semicolons, commas, bars or spaces, whichever sets its numbers apart.
delimited_text split_records(std::string_view text);

} // namespace example
