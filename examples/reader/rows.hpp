// The rows that count: those that --where keeps, and that are not totals of the others.
#pragma once

#include "advice.hpp"

namespace example {

using count_list = std::vector<std::int64_t>;

/// Refuses a cell. If it stands for a missing value, the message says how to leave out its row.
[[noreturn]] inline void refuse(const sheet& file, const record& row, const column& place, std::string reason) {
    if (comparable(row[place.index]).empty() || is_one_of(row[place.index], names::missing_value))
        reason += ". Fill it in, or to leave out such rows, add:\n " + option_to_omit(file, place, row[place.index]);
    throw input_error(file.place(row.line) + ": in " + place.text() + ", " + reason);
}

inline std::int64_t count_in(const sheet& file, const record& row, const column& place) try {
    return parse_count(row[place.index], file.separator() == ';');
} catch (const input_error& error) {
    refuse(file, row, place, error.what());
}

inline std::string_view label_in(const sheet& file, const record& row, const column& place) {
    if (row[place.index].empty() || (row[place.index] == "NA" && row.cells.size() > 1))
        refuse(file, row, place, "the label is missing");
    return row[place.index];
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

inline bool is_like_total(std::string_view cell) {
    const auto name = comparable(cell);
    return name.find("total") != std::string::npos || is_one_of(name, names::total);
}

/// Calls visit(row, counts). Rows with a blank label, or labelled like a total, are held to the end and added up by
/// label. There they are skipped if they are the sum of the others, and else asked about, unless they `may_be_words`.
inline void for_each_counted_row(sheet& file, const column* label, const column_list& counted, bool may_be_words,
                                 const auto& visit) {
    auto texts = file.spare([](const column& c) { return c.is_text || c.index == 0; });
    if (label) texts.insert(texts.begin(), file.all[label->index]);
    for (const auto& choice : file.given)
        std::erase_if(texts, [&](auto* c) {
            return choice.first == "--keep-totals" || choice.second.starts_with(c->name + '=');
        });
    std::map<std::pair<const column*, std::string>, std::pair<record, count_list>> held;
    count_list counts(counted.size()), sums = counts, zeros = counts;
    std::int64_t largest = 0;
    for_each_kept_row(file, [&](const record& row) {
        const auto mark = std::ranges::find_if(
            texts, [&](const column* c) { return row[c->index].empty() ? c == label : is_like_total(row[c->index]); });
        count_list* sum = &sums;
        if (mark != texts.end())
            sum = &held.try_emplace({*mark, std::string(row[(*mark)->index])}, row, zeros).first->second.second;
        for (std::size_t i = 0; i < counted.size(); ++i) counts[i] = count_in(file, row, *counted[i]);
        std::ranges::transform(*sum, counts, sum->begin(), add_counts);
        if (sum == &sums) largest = std::max(largest, std::ranges::max(counts)), visit(row, counts);
    });

    std::string problem, omissions;
    for (const auto& [mark, rows] : held) {
        const auto& [place, text] = mark;
        const auto& [row, total] = rows;
        const bool is_word = may_be_words && place == label && !text.empty() && !is_one_of(text, "subtotal") &&
                             text.find(' ') == std::string::npos;
        if (total == sums) {
            file.note(row.line, "skipped " + in_quotes(text) + " as the total of the other rows");
        } else if (is_word && (label->is_named(names::word) || std::ranges::max(total) <= largest)) {
            visit(row, total);
        } else {
            if (problem.empty()) problem = file.place(row.line) + ": " + in_quotes(text);
            omissions += option_to_omit(file, *place, text);
        }
    }
    if (problem.empty()) return;
    ask(file, problem + " looks like a total, but is not the sum of the other rows",
        {{"such rows are to be left out", omissions}, {"they are data", " --keep-totals"}});
}

} // namespace example
