#pragma once

#include "table.hpp"

namespace example {

struct group {
    std::string label;
    std::int64_t successes = 0;
    std::int64_t trials = 0;

    friend bool operator==(const group&, const group&) = default;
};

/// The columns that the user named. The rest are found from the header or the values.
struct group_choices {
    std::optional<std::string> label = {};
    std::optional<std::string> successes = {};
    std::optional<std::string> trials = {};
    std::optional<std::string> failures = {};
};

/// One group for each row. A row without a label gets its number.
std::vector<group> read_groups(table& source, const group_choices& choices = {});

/// The same, with the rows that share a label added up.
std::vector<group> read_merged_groups(table& source, const group_choices& choices = {});

} // namespace example
