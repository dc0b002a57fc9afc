#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace example {

/// Without the spaces at either end, no-break ones included.
std::string_view trimmed(std::string_view text);

/// The form in which names are compared: "At Bats" and "at_bats" both give "atbats".
std::string comparable(std::string_view name);

/// Whether the name is, in comparable form, one of the space-separated words.
bool is_one_of(std::string_view name, std::string_view words);

/// With a space for each control character, so that a label cannot break a line or command the terminal.
std::string printable(std::string_view text);

/// Printable, shortened and in quotes, for a message.
std::string in_quotes(std::string_view text);

bool is_utf8(std::string_view bytes);

/// The terminal columns that the text takes.
std::size_t display_width(std::string_view text);

} // namespace example
