// Stopping to ask, with options that are safe to paste into a shell.
#pragma once

#include "columns.hpp"

namespace example {

/// The ways in which a file could be read, each with the options that say so.
using readings = std::vector<std::pair<std::string, std::string>>;

inline std::string shell_word(std::string_view text) {
    if (!text.empty() && all_of(text, [](char c) { return is_alphanumeric(c) || c == '_'; })) return std::string(text);
    std::string word = "'";
    for (const char c : printable(text)) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + '\'';
}

/// What an option must say to get this column and no other: its name if that will do, or else its number.
inline std::string choice_of(const sheet& file, const column& wanted) {
    const std::string &name = wanted.name, number = std::to_string(wanted.index + 1);
    const bool is_plain = !name.empty() && printable(name) == name && name.find_first_of("=!") == std::string::npos;
    if (is_plain && !is_one_of(name, "none all") && std::ranges::count(file.header.cells, name) == 1) return name;
    return std::ranges::count(file.header.cells, number) == 0 ? number : '#' + number;
}

/// Such as " --label 'Team name'", or nothing if the user has given that option.
inline std::string option_for(const sheet& file, const std::string& option, const column* wanted) {
    return file.has(option) ? "" : ' ' + option + ' ' + shell_word(choice_of(file, *wanted));
}

inline std::string option_to_omit(const sheet& file, const column& place, std::string_view value) {
    return " --where " + shell_word(choice_of(file, place) + "!=" + std::string(value));
}

[[noreturn]] inline void ask(const sheet& file, std::string message, readings ways) {
    message += file.all.size() > most_listed ? ". The first columns are:" : ". The columns are:";
    for (const column* each : first_few(file.all))
        message += "\n  " + std::to_string(each->index + 1) + ". " + in_quotes(each->name) + ", such as " +
                   in_quotes(file.first_rows[0][each->index]);
    if (any_of(file.header.cells, is_numeric) && !file.has("--header"))
        ways.emplace_back("those names are really a row of data", " --header none");
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const bool is_new = i == 0 || ways[i].first != ways[i - 1].first;
        message += (is_new ? "\nIf " + ways[i].first + ", add:\n " : "\nor:\n ") + ways[i].second;
    }
    throw input_error(message);
}

/// In a log, a column that never repeats names the users and not their groups.
[[noreturn]] inline void ask_about_label(const sheet& file, readings ways, bool is_log = false) {
    const auto may_label = [&](auto& c) { return (c.is_text || c.is_whole) && !(is_log && c.is_distinct); };
    for (const column* each : first_few(file.spare(may_label)))
        ways.emplace_back("rows with the same " + each->text() + " belong together", option_for(file, "--label", each));
    if (!is_log) ways.emplace_back("each row stands alone", " --label none");
    ask(file, "name the column of labels with --label", ways);
}

} // namespace example
