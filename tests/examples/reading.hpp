// Reads text as the examples read a file, and gives the result or the refusal as text.
// Each piece of advice in a refusal is followed, and must lead to a result, or to forms that the user must fill in.
#pragma once

#include "support/catch.hpp"

#include "reader/census.hpp"
#include "reader/scores.hpp"

#include <iomanip>
#include <sstream>

namespace reading {

using example::choices;

using reader = std::function<std::string(example::sheet&)>;

/// The result, or "refused: " and the message. The notes follow, each on a line, if they are asked for.
inline std::string attempt(std::string_view text, const choices& given, bool with_notes, const reader& read) {
    std::istringstream input{std::string(text)};
    try {
        example::sheet source(input, given);
        source.takes_scores = true;
        std::string result = read(source);
        for (const auto& note : source.notes) result += with_notes ? '\n' + note : "";
        return result;
    } catch (const std::exception& error) {
        return std::string("refused: ") + error.what();
    }
}

/// The options that each piece of advice in a message leads to.
inline std::vector<choices> advised(const std::string& message, const choices& given) {
    std::vector<choices> all;
    std::istringstream lines(message);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("  --")) continue;
        choices& next = all.emplace_back(given);
        std::istringstream words(line);
        for (std::string option, value; words >> option; value.clear()) {
            if (option != "--transpose" && option != "--keep-totals") words >> std::quoted(value, '\'');
            if (option != "--where" && option != "--ignore") CHECK(!next.contains(option));
            next.emplace(option, value);
        }
    }
    return all;
}

/// Reads the file, and goes on through every piece of advice until each line of it ends in a result.
inline std::string describe(std::string_view text, const choices& given, bool with_notes, const reader& read,
                            int steps = 0) {
    constexpr int most_steps = 6;
    std::string result = attempt(text, given, with_notes, read);
    const auto next = advised(result, given);
    CAPTURE(text.substr(0, 300), result);
    REQUIRE(steps <= most_steps);
    if (steps > 0 && next.empty())
        CHECK((!result.starts_with("refused: ") || result.find("Choose from these forms") != std::string::npos));
    for (const choices& options : next) describe(text, options, false, read, steps + 1);
    return result;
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

/// Such as "A 1x2 4.5; B 3": A has the score 1 twice, and 4.5 once.
inline std::string scores(std::string_view text, const choices& given = {}, bool merges = true) {
    return describe(text, given, false, [&](example::sheet& source) {
        const auto [groups, counts, range] = read_scores(source, merges);
        std::ostringstream result;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            result << "; " << groups[i].label;
            for (const auto& [score, count] : counts[i]) {
                if (count == 0) continue;
                result << ' ' << score;
                if (count != 1) result << 'x' << count;
            }
        }
        return result.str().substr(2);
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

/// Whether that form is among those to choose from, and no options are filled in.
inline bool shows(const std::string& result, const std::string& form) {
    return refuses(result, "\n    " + form + "  ") && result.find(", add:") == std::string::npos;
}

} // namespace reading
