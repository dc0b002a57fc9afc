// Groups of scores: the stars of each item, or what each arm's visitors spent.
#pragma once

#include "groups.hpp"

#include <conjugate/core/interval.hpp>
#include <conjugate/data/score_counts.hpp>

#include <numeric>

namespace example {

struct score_table {
    std::vector<group> groups;                   ///< Their trials are their observations.
    std::vector<conjugate::score_counts> counts; ///< One for each group. Each has every score that --scores gives.
    conjugate::interval<double> range{HUGE_VAL, -HUGE_VAL};
};

/// The scores of one row, and how often each came up.
using row_scores = std::vector<std::pair<double, std::int64_t>>;

/// Is told of each row as it is added to the group at `position`.
using score_listener =
    std::function<void(const sheet& file, const record& row, std::size_t position, const row_scores&)>;

/// The columns or the words that --scores names, and the score of each. A name may hold commas.
inline std::pair<std::vector<std::string>, row_scores> named_scores(const sheet& file) {
    std::pair<std::vector<std::string>, row_scores> found;
    std::istringstream list(file.value("--scores"));
    std::string item;
    for (std::string part; std::getline(list, part, ',');) {
        const auto pair = condition::parse(item.append(item.empty() ? "" : ",").append(part));
        if (!pair || pair->is_negated) continue;
        item.clear();
        notation with_points{'.'};
        found.first.emplace_back(trimmed(pair->column));
        found.second.emplace_back(parse_amount(pair->value, with_points), 0);
    }
    if (!item.empty()) throw input_error("--scores needs NAME=SCORE, not " + in_quotes(item));
    if (found.first.size() < 2) throw input_error("--scores needs two or more names, such as bad=1,fair=2,good=3");
    return found;
}

inline column_list scored_columns(const sheet& file, const std::vector<std::string>& names) {
    column_list found;
    for (const std::string& name : names) found.push_back(take(file.find(name)));
    const bool is_in_first_row =
        file.header.line == 0 && (!file.has("--header") || file.has("--transpose")) &&
        all_of(names, [&](auto& s) { return std::ranges::count(file.first_rows[0].cells, s); });
    if (is_in_first_row && file.has("--transpose")) throw input_error(R"(name the column of scores "score")");
    if (is_in_first_row)
        ask(file, "--scores may give the columns' names or their numbers",
            {{"it gives names", " --header " + std::to_string(file.first_rows[0].line)},
             {"it gives numbers", " --header none"}});
    return found;
}

/// Which of the words a cell holds: exactly, or else in another letter case.
inline std::size_t word_in(const sheet& file, const record& row, const column& place,
                           const std::vector<std::string>& words) {
    const auto cell = row[place.index];
    const auto is_like = [&](const std::string& word) { return std::ranges::equal(word, cell, {}, lowered, lowered); };
    auto found = std::ranges::find(words, cell);
    if (found == words.end() && count_if(words, is_like) == 1) found = std::ranges::find_if(words, is_like);
    if (found == words.end())
        refuse(file, row.line, place,
               in_quotes(cell) + " has no score; add one to --scores" + advice(leaving_out(file, row, place)));
    return static_cast<std::size_t>(found - words.begin());
}

/// The number in a cell, without its currency sign. `currency` is the sign of the rows above, if they had one.
inline double amount_in(const sheet& file, const record& row, const column& place, std::string_view& currency) try {
    std::string cell(row[place.index]);
    if (is_blank(cell) && file.has("--blank")) return 0;
    if (const auto sign = currency_of(cell); !sign.empty()) {
        if (!currency.empty() && sign != currency) throw input_error("there are two currencies");
        currency = sign;
        cell.erase(cell.find(sign), sign.size());
    }
    return parse_amount(trimmed(cell), place.numbers);
} catch (const input_error& error) {
    const char* for_words = "; give answers in words their scores, with --scores WORD=SCORE,...";
    refuse(file, row.line, place, error.what() + (place.is_text ? for_words : advice_on_cell(file, row, place)));
}

/// A row of a log has no counts by which to tell a total, so one that is called a total is asked about.
inline void check_not_total(const sheet& file, const record& row, const column& place) {
    if (file.has("--keep-totals") || !names::is_total(row[place.index])) return;
    ask(file, file.place(row.line) + ": " + in_quotes(row[place.index]) + " may be a total of other rows",
        {leaving_out(file, row, place)[0], {"they are data", " --keep-totals"}});
}

/// In a true table of counts, a group has several scores, and the groups have some in common.
inline void check_not_averages(const score_table& table, std::size_t rows, const column& value) {
    constexpr std::size_t fewest_rows_to_share = 4;
    std::set<double> scores;
    for (const conjugate::score_counts& each : table.counts)
        for (const auto& [score, times] : each) scores.insert(score);
    const bool shares_none = table.groups.size() > 1 && rows >= fewest_rows_to_share && rows == scores.size();
    if (rows == table.groups.size() || shares_none)
        throw input_error(value.text() + " seems to hold averages or totals, which hide how the scores are spread; " +
                          "give a row for each observation, or for each group and score");
}

/// The groups are formed as in read_groups(), with --value in the place of --outcome.
inline score_table read_scores(sheet& file, bool merges, const score_listener& listener = {}) {
    const column* value = file.chosen("--value");
    for (const std::string other : {"--successes", "--failures", "--outcome", "--trials"})
        if (file.has(other) && !(value && other == "--trials"))
            throw input_error(other + " cannot go with " + (value ? "--value" : "--scores"));
    const column* weight = value ? weight_of_rows(file, value) : nullptr;
    std::vector<std::string> names;
    row_scores in_row(1);
    if (!value || file.has("--scores")) std::tie(names, in_row) = named_scores(file);
    if (std::set(names.begin(), names.end()).size() < names.size()) throw input_error("--scores gives a name twice");
    const column_list counted = value ? column_list() : scored_columns(file, names);
    labelled_groups groups(file, merges, value != nullptr);

    score_table result;
    std::size_t rows = 0;
    const auto add = [&](const record& row, std::int64_t observations) {
        const std::size_t i = groups.add(row, observations);
        ++rows;
        result.counts.resize(groups.all.size());
        for (const auto& [score, times] : in_row) {
            result.counts[i].observe(score, times);
            result.range = {std::min(result.range.lower, score), std::max(result.range.upper, score)};
        }
        if (listener) listener(file, row, i, in_row);
    };
    if (value) {
        std::string_view currency;
        const auto naming = file.such_that(
            [&](auto& c) { return &c == groups.label || &c == file.chosen("--by") || (c.index == 0 && &c != value); });
        for_each_kept_row(file, [&](const record& row) {
            for (const column* each : naming) check_not_total(file, row, *each);
            const auto observations = weight ? count_in(file, row, *weight) : 1;
            if (names.empty()) in_row[0].first = amount_in(file, row, *value, currency);
            for (auto& [score, times] : in_row) times = 0;
            in_row[names.empty() ? 0 : word_in(file, row, *value, names)].second = observations;
            add(row, observations);
        });
    } else {
        for_each_counted_row(file, groups.label, counted, false, [&](const record& row, const count_list& counts) {
            for (std::size_t i = 0; i < counts.size(); ++i) in_row[i].second = counts[i];
            add(row, std::accumulate(counts.begin(), counts.end(), std::int64_t{0}, add_counts));
        });
    }
    result.groups = groups.finish("the scores from " + (value ? value->text() : describe(counted)));
    if (!any_of(result.groups, &group::trials)) throw input_error("every count is zero");
    if (weight && names.empty()) check_not_averages(result, rows, *value);
    return result;
}

} // namespace example
