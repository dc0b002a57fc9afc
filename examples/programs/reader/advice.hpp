// Stopping to ask. Advice names a column only if it has its role already, or if its whole name has one usual meaning.
// Such options are safe to paste into a shell. Otherwise it gives the forms of the options, and the user chooses.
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

/// The forms of the options, each with the shape of file that it is for.
using form_list = std::vector<std::pair<std::string, std::string>>;

/// The column, if there is just one, and else a stand-in.
inline std::string slot(const sheet& file, const column_list& named) {
    return named.size() == 1 ? shell_word(choice_of(file, *named[0])) : "COLUMN";
}

inline std::string some_values(const sheet& file, const column& place) {
    constexpr std::size_t most_values = 3;
    std::set<std::string_view> shown;
    std::string text;
    for (const record& row : file.first_rows)
        if (shown.size() < most_values && shown.insert(row[place.index]).second)
            text += (text.empty() ? "" : ", ") + in_quotes(row[place.index]);
    return text;
}

[[noreturn]] inline void ask(const sheet& file, std::string message, const readings& ways,
                             const form_list& forms = {}) {
    message += file.all.size() > most_shown ? ". The first columns are:" : ". The columns are:";
    for (const column* each : first_few(file.all, most_shown))
        message += "\n  " + std::to_string(each->index + 1) + ". " + in_quotes(each->name) + ", with " +
                   some_values(file, *each);
    if (!forms.empty()) message += "\nChoose from these forms. A COLUMN is a name or a number:";
    std::size_t width = 0;
    for (const auto& [form, shape] : forms) width = std::max(width, form.size());
    for (const auto& [form, shape] : forms)
        message.append("\n    ").append(form).append(width + 2 - form.size(), ' ').append(shape);
    throw input_error(message + advice(as_second_header(file)) + advice(ways));
}

/// Asks what the columns mean, which may be in doubt because of how the table is laid out.
[[noreturn]] inline void ask_for_roles(const sheet& file, const std::string& message, form_list forms) {
    forms.insert(forms.end(), {{"--transpose", "the table lies on its side"},
                               {"--header LINE", "that line names the columns; \"none\" if no line does"}});
    ask(file, message, {}, forms);
}

inline const form_list label_forms{{"--label COLUMN", "rows with the same value there belong together"},
                                   {"--label none", "each row stands alone"}};

} // namespace example
