// Stopping to ask, with options that are safe to paste into a shell.
#pragma once

#include "columns.hpp"

namespace example {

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

/// The first row may be a second line of names if it has words, and not just an X, where the next has numbers.
inline readings as_second_header(const sheet& file) {
    const record &row = file.first_rows[0], &below = file.first_rows[file.first_rows.size() > 1 ? 1 : 0];
    const auto over_numbers =
        file.such_that([&](auto& c) { return is_numeric(below[c.index]) && is_word(row[c.index]); });
    const bool has_names = over_numbers.size() > 1 || (!over_numbers.empty() && row[over_numbers[0]->index].size() > 1);
    if (!has_names || any_of(row.cells, is_numeric) || file.has("--header") || file.has("--transpose")) return {};
    return {{file.place(row.line) + " names the columns", " --header " + std::to_string(row.line)}};
}

/// A header such as "A,0,1" could be the first row.
inline void offer_no_header(const sheet& file, readings& ways) {
    const bool is_like_data = any_of(file.header.cells, is_numeric) && all_of(file.all, [](const column* c) {
                                  return c->is_text ? !c->name.empty() : is_numeric(c->name);
                              });
    if (is_like_data && !file.has("--header") && !file.has("--transpose"))
        ways.emplace_back("those names are really a row of data", " --header none");
}

[[noreturn]] inline void ask(const sheet& file, std::string message, const readings& ways) {
    message += file.all.size() > most_shown ? ". The first columns are:" : ". The columns are:";
    for (const column* each : first_few(file.all, most_shown))
        message += "\n  " + std::to_string(each->index + 1) + ". " + in_quotes(each->name) + ", such as " +
                   in_quotes(file.first_rows[0][each->index]);
    throw input_error(message + advice(as_second_header(file)) + advice(ways));
}

/// In a log, a column that never repeats names the users and not their groups.
[[noreturn]] inline void ask_about_label(const sheet& file, readings ways, bool is_log = false) {
    const auto may_label = [&](auto& c) { return (c.is_text || c.is_whole) && !(is_log && c.is_distinct); };
    column_list labels = file.spare(may_label);
    std::stable_partition(labels.begin(), labels.end(), std::mem_fn(&column::is_text));
    for (const column* each : first_few(labels))
        ways.emplace_back("rows with the same " + each->text() + " belong together", option_for(file, "--label", each));
    if (!is_log) ways.emplace_back("each row stands alone", " --label none");
    ask(file, "name the column of labels with --label", ways);
}

} // namespace example
