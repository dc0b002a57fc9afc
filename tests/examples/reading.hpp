// Reads text as the examples read a file, and gives the result or the refusal as text.
#pragma once

#include "support/catch.hpp"

#include "reader/census.hpp"
#include "reader/groups.hpp"

#include <sstream>

namespace reading {

using example::choices;

/// The result, or "refused: " and the message. The notes follow, each on a line, if they are asked for.
std::string describe(std::string_view text, const choices& given, bool with_notes, const auto& read) {
    std::istringstream input{std::string(text)};
    try {
        example::sheet source(input, given);
        std::string result = read(source);
        for (const auto& note : source.notes) result += with_notes ? '\n' + note : "";
        return result;
    } catch (const std::exception& error) {
        return std::string("refused: ") + error.what();
    }
}

/// Such as "1x3 5": three categories were seen once, and one five times.
inline std::string census(std::string_view text, const choices& given = {}, bool with_notes = false) {
    return describe(text, given, with_notes, [](example::sheet& source) {
        std::string result;
        for (const auto [times, categories] : read_census(source))
            result += ' ' + std::to_string(times) + (categories == 1 ? "" : 'x' + std::to_string(categories));
        return result.substr(1);
    });
}

/// Such as "A 3/10; B 5/12".
inline std::string groups(std::string_view text, const choices& given = {}, bool with_notes = false,
                          bool merges = true) {
    return describe(text, given, with_notes, [&](example::sheet& source) {
        std::string result;
        for (const auto& [label, successes, trials] : read_groups(source, merges))
            result += "; " + label + ' ' + std::to_string(successes) + '/' + std::to_string(trials);
        return result.substr(2);
    });
}

inline bool has(const std::string& result, const std::string& words) {
    UNSCOPED_INFO(result);
    return result.find(words) != std::string::npos;
}

inline bool refuses(const std::string& result, const std::string& cause) {
    return has(result, cause) && result.starts_with("refused: ");
}

/// Whether these are exactly the options of one of the readings on offer.
inline bool offers(const std::string& result, const std::string& options) {
    return refuses(result + '\n', "\n  " + options + '\n');
}

} // namespace reading
