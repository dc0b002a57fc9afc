// A census: how often each category was seen.
#pragma once

#include "rows.hpp"

#include <conjugate/data/frequencies.hpp>

#include <unordered_map>

namespace example {

/// Gets a sample's name, a category's name and a count. A count with no category's name is a category of its own.
using count_visitor = std::function<void(std::string_view, std::string_view, std::int64_t)>;

inline bool holds_counts(const column& c) { return c.may_be_counts() && !c.is_named(names::total); }

/// A column that rises may hold the times seen, if it is the first or one of two.
inline readings as_histogram(const sheet& file) {
    readings ways;
    const auto pair = file.such_that([&](auto& c) { return c.is_whole && (!c.is_row_names || file.all.size() == 2); });
    for (const column* each : pair)
        if (each->is_rising &&
            (pair.size() == 2 ? each != file.chosen("--count") : !each->index && holds_counts(*each)))
            ways.emplace_back(each->text() + " has a histogram's times seen", option_for(file, "--times", each));
    return ways;
}

[[noreturn]] inline void ask_about_census(const sheet& file) {
    const auto counts = file.spare(holds_counts), texts = file.spare(&column::is_text);
    const auto option = [&](const char* name, const column* wanted) { return option_for(file, name, wanted); };
    readings ways = texts.empty() && !file.has("--times") ? as_histogram(file) : readings();
    for (const column* each : first_few(counts)) ways.emplace_back("a row counts a category", option("--count", each));
    for (const auto& [all, kind] : {std::pair(" --count all", " are samples"), {" --row all", " are categories"}}) {
        if (counts.size() < 2 || file.has("--times")) break;
        ways.emplace_back(describe(counts) + kind, all);
        if (counts[0]->index == 0) ways.emplace_back("so, but for the first", all + option("--label", counts[0]));
        if (file.all[0]->names_categories()) break;
    }
    const auto kinds = first_few(texts.empty() ? file.spare() : texts);
    for (const column* each : kinds) ways.emplace_back("each row is one draw", option("--tally", each));
    for (const column* each : file.header.line == 0 && counts.empty() ? kinds : column_list())
        ways.emplace_back("so, but line 1 is a header", " --header 1" + option("--tally", each));
    ask(file, "say what is counted, with --count, --times, --row or --tally", ways);
}

/// The column by which rows are added up, if any.
inline const column* find_categories(const sheet& file) {
    if (file.has("--label")) return file.chosen("--label");
    const auto named = file.spare([](auto& c) { return c.is_named(c.is_text ? names::category : names::code); });
    const column& first = *file.all[0];
    // Beside a genus, or names that never repeat, a "species" may be only part of a lineage.
    const bool has_names = first.is_text && first.is_distinct && !first.is_named(names::sample);
    const bool is_sure = named.size() == 1 && (named[0]->is_distinct || (!has_names && file.named("genus").empty()));
    if (is_sure || (!named.empty() && named[0] == &first)) return named[0];
    const auto texts = file.spare(&column::is_text), codes = file.spare(&column::is_whole);
    const bool is_only_text = texts.size() == 1 && !texts[0]->is_named(names::sample);
    if (is_only_text && (texts[0]->is_distinct || codes.empty())) return texts[0];
    // Rows with IDs of their own, beside nothing but other samples, are the categories.
    const bool has_ids = first.is_distinct && file.spare(holds_counts).size() + 1 >= codes.size();
    const bool has_samples = file.value("--count") == "all" || (file.has("--count") && as_histogram(file).empty());
    if (texts.empty() && (codes.empty() || (has_ids && has_samples))) return nullptr;
    ask_about_label(file, as_histogram(file));
}

/// A table with a row for each sample, and a column for each category.
inline void read_across(sheet& file, const count_visitor& visit) {
    const auto labels = file.named(file.named("numotus").empty() ? names::sample : "group", "--label");
    const column* label = labels.size() == 1 ? labels[0] : file.all[0]->may_be_counts() ? nullptr : file.all[0];
    const auto counted = file.spare(holds_counts);
    if (counted.empty() || (!file.has("--label") && file.all[0]->names_categories())) ask_about_census(file);
    const std::string wanted = file.value("--row");
    std::int64_t rows = 0, used = 0;
    for_each_counted_row(file, label, counted, false, [&](const record& row, const auto& counts) {
        const auto name = label ? std::string(row[label->index]) : std::to_string(++rows);
        if (wanted != "all" && wanted != name) return;
        for (std::size_t i = 0; i < counts.size(); ++i) visit(name, std::to_string(i), counts[i]);
        ++used;
    });
    if (used == 0) throw input_error("no row is labelled " + in_quotes(wanted));
    const auto rest = file.spare([&](const column& c) { return &c != label && !holds_counts(c); });
    file.notes.push_back("read the categories " + describe(counted) + (rest.empty() ? "" : ", not " + describe(rest)));
}

/// Goes through any census but a histogram. A sample is a row, a column, or what a column such as "plot" says.
inline void for_each_count(sheet& file, const count_visitor& visit) {
    if (file.has("--row")) return read_across(file, visit);
    const auto plots = file.named(names::sample);
    const auto plot_of = [&](const record& row) { return plots.size() == 1 ? row[plots[0]->index] : ""; };
    if (const column* kind = file.chosen("--tally"))
        return for_each_kept_row(file, [&](auto& row) { visit(plot_of(row), label_in(file, row, *kind), 1); });

    const bool is_table = file.value("--count") == "all";
    column_list counted = is_table ? file.spare(holds_counts) : file.named(names::count, "--count");
    const bool count_may_lead = file.all.size() == 1 || file.separator() == ' ' || file.separator() == after_count;
    if (file.header.line == 0 && !file.has("--count") && file.all.size() <= 2) // [label,]count, or as `uniq -c` writes.
        counted = file.spare([&](const column& c) { return !c.is_text && (c.index > 0 || count_may_lead); });
    if (counted.empty() || (counted.size() > 1 && !is_table)) ask_about_census(file);
    for (column* each : counted) each->is_taken = true;
    const column* label = find_categories(file);
    for_each_counted_row(file, label, counted, true, [&](const record& row, const auto& counts) {
        std::string name(label ? row[label->index] : "");
        if (name.empty() && is_table) name = file.place(row.line);
        for (std::size_t i = 0; i < counts.size(); ++i)
            visit(is_table ? counted[i]->name : plot_of(row), name, counts[i]);
    });
    file.notes.push_back("read the counts from " + describe(counted) + by(label));
}

inline conjugate::frequencies read_census(sheet& file) {
    const int shapes = file.has("--row") + file.has("--tally") + (file.has("--count") || file.has("--times"));
    if (shapes > 1) throw input_error("give only one of --row, --tally, and --count or --times");
    // mothur counts each read again for each cut-off, and Kraken for each rank, starting with U or R.
    const record& top = file.first_rows[0];
    const bool is_kraken = file.header.line == 0 && top.width == 6 && (top[3] == "U" || top[3] == "R");
    const bool has_cut_offs = !file.named("numotus").empty() && top[0] != file.first_rows.back()[0];
    const char* roles = is_kraken && file.given.empty() ? " --count 2 --label 6" : "";
    const auto level = has_cut_offs ? shell_word("1=" + top.cells[0]) : "4=S";
    if ((is_kraken || has_cut_offs) && !file.has("--where"))
        ask(file, "each read is counted at several levels", {{"one will do", " --where " + level + roles}});
    const bool may_be_histogram = !file.has("--row") && !file.has("--tally") && !file.has("--label");
    conjugate::frequencies census;
    if (auto* times = take_only(file.named(may_be_histogram ? names::times_seen : "", "--times"))) {
        auto counted = file.named(names::count, "--count");
        if (counted.empty()) counted = file.spare([](const column& c) { return c.is_whole && !c.is_row_names; });
        if (counted.size() != 1) ask_about_census(file);
        for_each_counted_row(file, times, counted, false, [&](const record& row, const auto& counts) {
            census.add(count_in(file, row, *times), counts[0]);
        });
        file.notes.push_back("read " + describe(counted) + " as the categories seen " + times->text() + " times");
    } else {
        std::unordered_map<std::string, std::int64_t> sums;
        for_each_count(file, [&](std::string_view, std::string_view category, std::int64_t count) {
            if (category.empty()) return census.add(count);
            auto& sum = sums[std::string(category)];
            sum = add_counts(sum, count);
        });
        for (const auto& [category, count] : sums) census.add(count);
        if (file.has("--tally")) note_like_labels(file, sums);
    }
    if (census.total() == 0) throw input_error("every count is zero");
    return census;
}

} // namespace example
