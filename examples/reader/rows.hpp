// The rows that count: those that --where keeps, and that are not totals of the others.
#pragma once

#include "advice.hpp"

namespace example {

/// Refuses a cell. If it stands for a missing value, the message says how to leave out its row.
[[noreturn]] inline void refuse(const sheet& file, const record& row, const column& place, std::string reason) {
    const bool is_missing = comparable(row[place.index]).empty() || is_one_of(row[place.index], names::missing_value);
    if (is_missing && !file.has("--row") && file.value("--count") != "all") // In a table it may well stand for 0.
        reason += ". Fill it in, or to leave out such rows, add:\n " + option_to_omit(file, place, row[place.index]);
    throw input_error(file.place(row.line) + ": in " + place.text() + ", " + reason);
}

inline std::int64_t count_in(const sheet& file, const record& row, const column& place) try {
    return parse_count(row[place.index], file.separator() == ';');
} catch (const input_error& error) {
    refuse(file, row, place, error.what());
}

inline std::string_view label_in(const sheet& file, const record& row, const column& place) {
    const auto cell = row[place.index];
    if (cell.empty() || (cell == "NA" && row.cells.size() > 1)) refuse(file, row, place, "the label is missing");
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
    for (const auto& [option, test] : file.given) {
        if (option != "--where") continue;
        const auto equals = test.find('=', 1);
        if (equals == std::string::npos) throw input_error("--where needs COLUMN=VALUE or COLUMN!=VALUE");
        const bool is_negated = test[equals - 1] == '!';
        const auto index = file.find(test.substr(0, equals - (is_negated ? 1 : 0)))->index;
        (is_negated ? unwanted : wanted)[index].emplace(trimmed(test.substr(equals + 1)));
    }
    std::int64_t kept = 0, omitted = 0;
    file.for_each_row([&](const record& row) {
        const auto holds = [&](const auto& test) { return test.second.contains(row[test.first]); };
        const bool is_kept = all_of(wanted, holds) && !any_of(unwanted, holds);
        ++(is_kept ? kept : omitted);
        if (is_kept) visit(row);
    });
    if (kept == 0) throw input_error("--where leaves no rows");
    if (file.has("--where")) file.notes.push_back("rows left out: " + std::to_string(omitted));
}

/// Calls visit(row, counts). Rows with a blank label, or labelled like a total, are held to the end and added up by
/// label. There they are skipped if they are the sum of the others, and else asked about, unless they `may_be_words`.
inline void for_each_counted_row(sheet& file, const column* label, const column_list& counted, bool may_be_words,
                                 const auto& visit) {
    const auto texts = file.such_that([&](const column& c) {
        const bool is_kept = any_of(file.given, [&](auto& option) { return option.second.starts_with(c.name + '='); });
        const bool may_label = !c.is_taken && !c.is_named(names::remark) && (c.is_text || c.index == 0);
        return (&c == label || may_label) && !is_kept && !file.has("--keep-totals");
    });
    using count_list = std::vector<std::int64_t>;
    std::map<std::pair<const column*, std::string>, std::pair<record, count_list>> held;
    count_list counts(counted.size()), sums = counts, zeros = counts;
    std::int64_t largest = 0;
    for_each_kept_row(file, [&](const record& row) {
        const auto marks = [&](auto c) { return row[c->index].empty() ? c == label : names::is_total(row[c->index]); };
        const auto mark = std::ranges::find_if(texts, marks);
        count_list* sum = &sums;
        if (mark != texts.end())
            sum = &held.try_emplace({*mark, std::string(row[(*mark)->index])}, row, zeros).first->second.second;
        for (std::size_t i = 0; i < counted.size(); ++i) counts[i] = count_in(file, row, *counted[i]);
        std::ranges::transform(*sum, counts, sum->begin(), add_counts);
        if (sum != &sums) return;
        largest = std::max(largest, counts[0]);
        visit(row, counts);
    });

    std::string problem, omissions;
    for (const auto& [mark, rows] : held) {
        const auto& [place, text] = mark;
        const auto& [row, total] = rows;
        const bool is_word = text.find(' ') > text.size() && !is_one_of(text, "subtotal") && total[0] <= largest;
        if (total == sums) {
            file.notes.push_back(file.place(row.line) + ": skipped " + in_quotes(text) + " as the total of the others");
        } else if (may_be_words && place == label && !text.empty() && (is_word || label->is_named(names::word))) {
            visit(row, total);
        } else {
            if (problem.empty())
                problem = file.place(row.line) + ": " + (text.empty() ? "a blank label" : in_quotes(text));
            omissions += option_to_omit(file, *place, text);
        }
    }
    const readings ways{{"such rows are to be left out", omissions}, {"they are data", " --keep-totals"}};
    if (!problem.empty()) ask(file, problem + " looks like a total, but is not the sum of the other rows", ways);
}

} // namespace example
