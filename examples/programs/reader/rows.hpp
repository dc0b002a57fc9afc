// The rows that --where keeps, and their cells.
#pragma once

#include "advice.hpp"

namespace example {

[[noreturn]] inline void refuse(const sheet& file, std::size_t line, const column& place, const std::string& reason) {
    throw input_error(file.place(line) + ": in " + place.text() + ", " + reason);
}

inline readings leaving_out(const sheet& file, const record& row, const column& place) {
    return {{"such rows are to be left out", option_to_omit(file, place, row[place.index])}};
}

/// The ways past a cell that should hold a count or an outcome. No row is left out for a number that is badly written.
inline std::string advice_on_cell(const sheet& file, const record& row, const column& place) {
    const auto cell = row[place.index];
    std::string blank = is_blank(cell) ? advice({{"a blank means 0", " --blank zero"}}) : "";
    const bool is_table = file.has("--row") || file.value("--count") == "all";
    if (is_numeric(cell) || (is_table && is_blank(cell))) return blank;
    if (file.has("--row") && row.line != file.first_rows[0].line)
        return advice({{"that category is to be left out", " --ignore " + shell_word(choice_of(file, place))}});
    const std::string header = row.line == file.first_rows[0].line ? advice(as_second_header(file)) : "";
    return blank + header + advice(leaving_out(file, row, place));
}

inline constexpr const char* as_condition =
    "; if a row is one trial, say which value is a success with --outcome COLUMN=VALUE, or COLUMN!=VALUE";

inline std::int64_t count_in(const sheet& file, const record& row, const column& place) try {
    if (is_blank(row[place.index]) && file.has("--blank")) return 0;
    return parse_count(row[place.index], place.numbers);
} catch (const input_error& error) {
    const char* for_words = &place == file.chosen("--successes") ? as_condition : "";
    refuse(file, row.line, place, error.what() + (place.has_numbers() ? advice_on_cell(file, row, place) : for_words));
}

inline std::string_view label_in(const sheet& file, const record& row, const column& place) {
    const auto cell = row[place.index];
    if (cell.empty() || (cell == "NA" && row.cells.size() > 1))
        refuse(file, row.line, place, "the label is missing" + advice(leaving_out(file, row, place)));
    return cell;
}

inline void note_like_labels(sheet& file, const auto& by_label) {
    std::set<std::string> seen;
    const auto like = std::ranges::find_if(by_label, [&](auto& s) { return !seen.insert(comparable(s.first)).second; });
    if (like != by_label.end()) file.notes.push_back(in_quotes(like->first) + " has a like label, kept apart");
}

/// A row is kept if it has none of the values after "!=", and in each column one of the values after "=".
inline void for_each_kept_row(sheet& file, const auto& visit) {
    std::map<std::size_t, std::set<std::string, std::less<>>> wanted, unwanted;
    for (const auto& [option, text] : file.given) {
        if (option != "--where") continue;
        const auto test = condition::parse(text);
        if (!test) throw input_error("--where needs COLUMN=VALUE or COLUMN!=VALUE");
        (test->is_negated ? unwanted : wanted)[file.find(test->column)->index].insert(test->value);
    }
    std::int64_t kept = 0, omitted = 0;
    const std::string skipped = file.value("--skip");
    bool has_skipped = false;
    file.for_each_row([&](const record& row) {
        const auto holds = [&](const auto& test) { return test.second.contains(row[test.first]); };
        const bool is_skipped = !skipped.empty() && skipped == std::to_string(row.line);
        has_skipped = has_skipped || is_skipped;
        const bool is_kept = all_of(wanted, holds) && !any_of(unwanted, holds) && !is_skipped;
        ++(is_kept ? kept : omitted);
        if (is_kept) visit(row);
    });
    if (file.has("--skip") && !has_skipped) throw input_error("--skip needs the number of a line with a row of data");
    if (kept == 0) throw input_error(std::string(has_skipped ? "--skip" : "--where") + " leaves no rows");
    if (file.has("--where") || has_skipped) file.notes.push_back("rows left out: " + std::to_string(omitted));
}

} // namespace example
