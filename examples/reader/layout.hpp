#pragma once

#include "records.hpp"

#include <optional>
#include <span>

namespace example {

/// Where a table lies among a file's records. Whatever else comes before `first_row` is a title.
struct layout {
    std::optional<std::size_t> header;
    std::size_t first_row = 0;
    std::size_t width = 0;
};

layout find_layout(std::span<const record> records);

/// For each of the first `width` columns, whether at least half of its filled cells are numbers.
std::vector<bool> mostly_numeric(std::span<const record> rows, std::size_t width);

} // namespace example
