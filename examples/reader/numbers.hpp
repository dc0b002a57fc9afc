#pragma once

#include <cstdint>
#include <string_view>

namespace example {

/// Whether the cell is written as a number of any kind, count or not.
bool is_numeric(std::string_view cell);

/// Reads 1234, 1234.0, 1.234e3, 1,234, 1 234, 1'234 or 1.234.567 exactly, or throws an input_error that says why not.
/// A mark that could be either a decimal or a thousands mark is refused: the point of 1.234 always, and the comma of
/// 1,234 where `decimal_commas` are to be expected.
std::int64_t parse_count(std::string_view cell, bool decimal_commas = false);

/// a + b for counts, or an input_error past 2^63 - 1.
std::int64_t add_counts(std::int64_t a, std::int64_t b);

} // namespace example
