#include "text.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <cwchar>

namespace example {
namespace {

constexpr std::string_view spaces[] = {" ", "\t", "\u00A0", "\u202F", "\u3000"};

std::u32string decoded(std::string_view text, boost::locale::conv::method_type on_error) {
    return boost::locale::conv::utf_to_utf<char32_t>(text.data(), text.data() + text.size(), on_error);
}

std::string encoded(const std::u32string& text) { return boost::locale::conv::utf_to_utf<char>(text); }

} // namespace

std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const auto space : spaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string comparable(std::string_view name) {
    std::string result;
    for (const char c : name) {
        const bool beyond_ascii = static_cast<unsigned char>(c) >= 0x80;
        if (c >= 'A' && c <= 'Z') result += static_cast<char>(c - 'A' + 'a');
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || beyond_ascii) result += c;
    }
    return result;
}

bool is_one_of(std::string_view name, std::string_view words) {
    const std::string wanted = comparable(name);
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        end = std::min(words.find(' ', start), words.size());
        if (words.substr(start, end - start) == wanted) return true;
    }
    return false;
}

std::string printable(std::string_view text) {
    auto characters = decoded(text, boost::locale::conv::skip);
    const auto is_control = [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); };
    std::replace_if(characters.begin(), characters.end(), is_control, U' ');
    return encoded(characters);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

bool is_utf8(std::string_view bytes) {
    try {
        decoded(bytes, boost::locale::conv::stop);
        return true;
    } catch (const boost::locale::conv::conversion_error&) {
        return false;
    }
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (const char32_t c : decoded(text, boost::locale::conv::skip)) {
        const int columns = wcwidth(static_cast<wchar_t>(c)); // Negative if the locale does not know the character.
        width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
    }
    return width;
}

} // namespace example
