// Users' text: how it is compared, and how it is safely shown in a message.
#pragma once

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

using std::ranges::all_of, std::ranges::any_of, std::ranges::count_if;

inline bool is_ascii(char c) { return static_cast<signed char>(c) > 0; } // A NUL is a sign of UTF-16.
inline char lowered(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
inline bool is_alphanumeric(char c) { return (c >= '0' && c <= '9') || (lowered(c) >= 'a' && lowered(c) <= 'z'); }

/// A path is also the standard library's one decoder of UTF-8. It throws on anything else.
inline std::filesystem::path from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

inline bool is_utf8(std::string_view text) try {
    return all_of(text, is_ascii) || (text.find('\0') == text.npos && !from_utf8(text).u32string().empty());
} catch (const std::runtime_error&) {
    return false;
}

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
    std::string shown;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool ends_wide_control = byte >= 0x80 && byte < 0xA0 && shown.ends_with('\xC2'); // U+0080 to U+009F
        if (ends_wide_control) shown.pop_back();
        shown += byte < 0x20 || byte == 0x7F || ends_wide_control ? ' ' : c;
    }
    return shown;
}

/// Printable, shortened and in quotes, for a message.
inline std::string in_quotes(std::string_view text) {
    std::size_t kept = 60;
    while (kept < text.size() && (text[kept] & 0xC0) == 0x80) ++kept; // The rest of a character.
    return '"' + printable(text.substr(0, kept)) + (text.size() > kept ? "...\"" : "\"");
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
