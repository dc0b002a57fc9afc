// Users' text: how it is compared, and how it is safely shown in a message.
#pragma once

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <string>

namespace example {

using boost::locale::conv::utf_to_utf; // It skips whatever is not valid.
using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if;

inline bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool is_alphanumeric(char c) { return is_ascii(c) && std::isalnum(c) != 0; }
inline bool is_utf8(const std::string& s) { return all_of(s, is_ascii) || utf_to_utf<char>(s) == s; }

/// Without the spaces at either end, no-break ones included.
inline std::string_view trimmed(std::string_view text) {
    static constexpr std::string_view spaces[] = {" ", "\t", "\u00A0", "\u202F", "\u3000"};
    for (std::size_t before = 0; !text.empty() && before != text.size();) {
        if (is_alphanumeric(text.front()) && is_alphanumeric(text.back())) break;
        before = text.size();
        for (const auto space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

/// The form in which names are compared: "At Bats" and "at_bats" both give "atbats".
inline std::string comparable(std::string_view name) {
    std::string result;
    for (const char c : name)
        if (is_alphanumeric(c) || c == '%' || !is_ascii(c)) result += is_ascii(c) ? char(std::tolower(c)) : c;
    return result;
}

/// Whether the name is, in comparable form, one of the space-separated words.
inline bool is_one_of(std::string_view name, std::string_view words) {
    const std::string wanted = comparable(name);
    for (auto at = words.find(wanted); !wanted.empty() && at < words.size(); at = words.find(wanted, at + 1))
        if ((at == 0 || words[at - 1] == ' ') && words.substr(at, words.find(' ', at) - at) == wanted) return true;
    return false;
}

/// With a space for each control character, so that a label cannot break a line or command the terminal.
inline std::string printable(std::string_view text) {
    auto characters = utf_to_utf<char32_t>(std::string(text));
    const auto is_control = [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); };
    std::ranges::replace_if(characters, is_control, U' ');
    return utf_to_utf<char>(characters);
}

/// Printable, shortened and in quotes, for a message.
inline std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

/// Something that the user can mend, in a file or on the command line.
struct input_error : std::runtime_error {
    using std::runtime_error::runtime_error;
    input_error(std::size_t line, const std::string& why)
        : runtime_error("line " + std::to_string(line) + ": " + why) {}
};

} // namespace example
