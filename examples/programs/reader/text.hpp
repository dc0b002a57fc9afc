// Users' text: how it is compared, and how it is safely shown in a message.
#pragma once

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

using boost::locale::conv::utf_to_utf; // It skips whatever is not valid.
using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if;

inline bool is_ascii(char c) { return static_cast<signed char>(c) > 0; } // A NUL is a sign of UTF-16.
inline char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_alphanumeric(char c) { return (c >= '0' && c <= '9') || (lowered(c) >= 'a' && lowered(c) <= 'z'); }
inline bool is_utf8(const std::string& s) { return all_of(s, is_ascii) || utf_to_utf<char>(s.c_str()) == s; }

/// Without the spaces at either end, no-break ones included.
inline std::string_view trimmed(std::string_view text) {
    if (text.empty() || (is_alphanumeric(text.front()) && is_alphanumeric(text.back()))) return text;
    for (const std::string_view space : {" ", "\t", "\u00A0", "\u202F", "\u3000", " "}) {
        while (text.starts_with(space)) text.remove_prefix(space.size());
        while (text.ends_with(space)) text.remove_suffix(space.size());
    }
    return text;
}

/// The form in which names are compared: "At Bats" and "at_bats" both give "atbats".
inline std::string comparable(std::string_view name) {
    std::string result;
    for (const char c : name)
        if (is_alphanumeric(c) || c == '%' || !is_ascii(c)) result += lowered(c);
    return result;
}

/// Whether the name is, in comparable form, one of the space-separated words.
inline bool is_one_of(std::string_view name, std::string_view words) {
    const std::string wanted = comparable(name);
    for (auto at = words.find(wanted); !wanted.empty() && at < words.size(); at = words.find(wanted, at + 1))
        if ((at == 0 || words[at - 1] == ' ') && words.substr(at, words.find(' ', at) - at) == wanted) return true;
    return false;
}

/// Whether one of the words stands whole in the text, in any letter case.
inline bool has_word(std::string_view text, std::string_view words) {
    for (auto start = text.begin(); start != text.end();) {
        const auto end = std::find_if_not(start, text.end(), is_alphanumeric);
        if (is_one_of({start, end}, words)) return true;
        start = std::find_if(end, text.end(), is_alphanumeric);
    }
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

/// The ways in which a file could be read, each with the options that say so.
using readings = std::vector<std::pair<std::string, std::string>>;

inline std::string advice(const readings& ways) {
    std::string text;
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const bool is_new = i == 0 || ways[i].first != ways[i - 1].first;
        text += (is_new ? "\nIf " + ways[i].first + ", add:\n " : "\nor:\n ") + ways[i].second;
    }
    return text;
}

/// Something that the user can mend, in a file or on the command line.
struct input_error : std::runtime_error {
    using std::runtime_error::runtime_error;
    input_error(std::size_t n, const std::string& why) : runtime_error("line " + std::to_string(n) + ": " + why) {}
};

} // namespace example
