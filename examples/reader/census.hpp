#pragma once

#include "table.hpp"

namespace example {

/// The user's choices, where the table alone does not say how it is to be read.
struct census_choices {
    std::optional<std::string> label = {}; ///< The column that names the rows.
    std::optional<std::string> count = {}; ///< The column of counts.
    std::optional<std::string> times = {}; ///< Each row counts the categories that were seen this many times.
    std::optional<std::string> row = {};   ///< The categories are columns: read the rows so labelled, or "all".
};

/// How often each category was seen. Categories that were never seen are left out.
std::vector<std::int64_t> read_census(table& source, const census_choices& choices = {});

} // namespace example
