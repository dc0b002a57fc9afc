// A census: how often each category was seen.
#pragma once

#include "totals.hpp"

#include <conjugate/data/frequencies.hpp>

#include <unordered_map>

namespace example {

/// Gets a sample's name, a category's name and a count. A count with no category's name is a category of its own.
using count_visitor = std::function<void(std::string_view, std::string_view, std::int64_t)>;

inline bool holds_counts(const column& c) { return c.may_be_counts() && !names::is_total(c.name); }

/// The samples or the categories of a table. A column such as "Total reads" is one unless it adds up the others.
inline column_list table_columns(const sheet& file) {
    column_list list = file.spare(holds_counts);
    if (list.empty() && (file.has("--row") || file.has("--count"))) throw input_error("no column holds counts");
    double sum = 0;
    for (const column* each : list) sum += each->sum;
    std::erase_if(list, [&](const column* c) { return 2 * c->sum == sum && names::mentions_total(c->name); });
    return list;
}

/// Counts on both sides of a column that holds none are likely to be of two kinds, such as taxa and a sample's notes.
inline void check_for_one_block(const sheet& file, const column_list& counted, const column* label) {
    const auto between = file.such_that([&](const column& c) {
        const bool is_inside = c.index > counted.front()->index && c.index < counted.back()->index;
        return is_inside && !c.is_whole && !c.is_taken && &c != label;
    });
    if (between.empty()) return;
    const auto after = std::ranges::find_if(counted, [&](const column* c) { return c->index > between[0]->index; });
    ask(file,
        "some columns of whole numbers may hold no counts, since " + between[0]->text() + " stands before " +
            describe({after, counted.end()}) + " and after the rest",
        {}, {{"--ignore COLUMN", "for each of those that holds no counts; or if all do, for the column between them"}});
}

inline bool is_mothur(const sheet& file) { return any_of(file.all, &column::is_mothur_size); }

/// Whether the header says that a row is a sample, with no column to name a category.
inline bool has_sample_rows(const sheet& file) {
    const bool has_categories = file.has("--label") || !file.spare(&column::names_categories).empty();
    return is_mothur(file) || (file.all[0]->is_named(names::sample) && file.all[0]->is_distinct && !has_categories);
}

/// A column that rises may hold the times seen, if it is the first or one of two.
inline bool may_be_histogram(const sheet& file) {
    const auto pair = file.such_that([&](auto& c) { return c.is_whole && (!c.is_row_names || file.all.size() == 2); });
    return any_of(pair, [&](const column* c) {
        return c->is_rising && c != file.chosen("--count") && (pair.size() == 2 || (c->index == 0 && holds_counts(*c)));
    });
}

inline const form_list::value_type histogram_form{"--times COLUMN",
                                                  "a row counts the categories that were seen that many times"};

[[noreturn]] inline void ask_about_census(const sheet& file) {
    if (file.has("--times")) ask(file, "say what is counted", {}, {{"--count COLUMN", "the number of categories"}});
    form_list forms{{"--row LABEL", "a row is a sample and a column a category; that sample is wanted"},
                    {"--row all", "the same, and their sum is wanted"}};
    if (!is_mothur(file))
        forms.insert(forms.begin(), {{"--count COLUMN", "a row is a category, with its count"},
                                     {"--count all", "a row is a category and a column a sample; their sum is wanted"},
                                     {"--tally COLUMN", "a row is one draw, of that category"},
                                     histogram_form});
    forms.emplace_back("--label COLUMN", "that column names the rows, and holds no counts");
    ask_for_roles(file, "say what is counted", forms);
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
    const bool has_samples = file.value("--count") == "all" || (file.has("--count") && !may_be_histogram(file));
    if (texts.empty() && (codes.empty() || (has_ids && has_samples))) return nullptr;
    form_list forms = label_forms;
    if (file.value("--count") != "all") forms.push_back(histogram_form);
    ask(file, "say which column names the categories", {}, forms);
}

/// A table with a row for each sample, and a column for each category.
inline void read_across(sheet& file, const count_visitor& visit) {
    const auto labels = file.named(is_mothur(file) ? "group" : names::sample, "--label");
    const column* label = labels.size() == 1 ? labels[0] : file.all[0]->may_be_counts() ? nullptr : file.all[0];
    const auto counted = table_columns(file);
    if (!file.has("--label") && file.all[0]->names_categories())
        throw input_error("each row is a category; in place of --row, give --count COLUMN or --count all");
    check_for_one_block(file, counted, label);
    const bool has_cut_offs = is_mothur(file) && file.all[0]->is_named("label");
    const std::string wanted = file.value("--row");
    std::string cut_off;
    std::int64_t rows = 0, used = 0;
    for_each_counted_row(file, label, counted, false, [&](const record& row, const auto& counts) {
        if (cut_off.empty()) cut_off = row[0];
        if (has_cut_offs && row[0] != cut_off)
            ask(file, "each read is counted at several cut-offs",
                {{"one will do", " --where " + shell_word("1=" + cut_off)}});
        const auto name = label ? std::string(row[label->index]) : std::to_string(++rows);
        if (wanted != "all" && wanted != name) return;
        for (std::size_t i = 0; i < counts.size(); ++i) visit(name, std::to_string(i), counts[i]);
        ++used;
    });
    if (used == 0) throw input_error("no row is labelled " + in_quotes(wanted));
    for (column* each : counted) each->is_taken = true;
    const auto rest = file.spare([&](const column& c) { return &c != label; });
    file.notes.push_back("read the categories " + describe(counted) + (rest.empty() ? "" : ", not " + describe(rest)));
}

/// iNEXT's incidence frequencies start with the number of sampling units, which may have any name or none.
inline void check_for_units(const sheet& file, const record& row, const column* label, std::int64_t count) {
    if (row.line != file.first_rows[0].line || file.first_rows.size() < 2 || file.has("--keep-totals")) return;
    const column& place = label ? *label : *file.all[0];
    const auto name = row[place.index];
    const bool is_named = has_word(name, names::units) && !has_word(file.first_rows[1][place.index], names::units);
    const bool is_stated = file.value("--units") == std::to_string(count) && (!place.is_text || name == "T");
    if (!is_stated && (!is_named || place.is_named(names::word))) return;
    std::string options = " --skip " + std::to_string(row.line);
    if (!file.has("--units")) options += " --units " + std::to_string(count);
    ask(file, file.place(row.line) + ": " + in_quotes(name) + " may give the number of sampling units, as for iNEXT",
        {{"it does", options}, {"it is a category", " --keep-totals"}});
}

/// A Kraken report ends each row with a rank, an ID and a name, and counts each read again at each rank.
inline void check_for_kraken(const sheet& file) {
    const record& top = file.first_rows[0];
    if (file.header.line != 0 || (top.width != 6 && top.width != 8)) return; // 8 with --report-minimizer-data.
    const auto rank = top[top.width - 3];
    if (rank != "U" && rank != "R" && top[top.width - 1] != "root") return;
    if (file.has("--row") || file.value("--count") == "all")
        throw input_error("a Kraken report is one sample; leave out --row and --count all");
    std::string options = file.has("--where") ? "" : " --where " + std::to_string(top.width - 2) + "=S";
    if (!file.has("--tally")) options += option_for(file, "--count", file.all[1]);
    if (!options.empty())
        ask(file, "each read is counted at several ranks",
            {{"one will do", options + option_for(file, "--label", file.all[top.width - 1])}});
}

/// Goes through any census but a histogram. A sample is a row, a column, or what a column such as "plot" says.
inline void for_each_count(sheet& file, const count_visitor& visit) {
    check_for_kraken(file);
    if (file.has("--row")) return read_across(file, visit);
    const bool is_table = file.value("--count") == "all";
    if (is_table ? has_sample_rows(file) : is_mothur(file) && file.has("--count"))
        throw input_error("each row is a sample; in place of --count, give --row LABEL or --row all");
    const auto plots = file.named(names::sample);
    const auto plot_of = [&](const record& row) { return plots.size() == 1 ? row[plots[0]->index] : ""; };
    if (const column* kind = file.chosen("--tally"))
        return for_each_kept_row(file, [&](auto& row) { visit(plot_of(row), label_in(file, row, *kind), 1); });

    column_list counted = is_table ? table_columns(file) : file.named(names::count, "--count");
    const bool count_may_lead = file.all.size() == 1 || file.separator() == ' ' || file.separator() == after_count;
    if (file.header.line == 0 && !file.has("--count") && file.all.size() <= 2) // [label,]count, or as `uniq -c` writes.
        counted = file.spare([&](const column& c) { return !c.is_text && (c.index > 0 || count_may_lead); });
    if (counted.empty() || (counted.size() > 1 && !is_table)) ask_about_census(file);
    for (column* each : counted) each->is_taken = true;
    const column* label = find_categories(file);
    if (is_table) check_for_one_block(file, counted, label);
    for_each_counted_row(file, label, counted, true, [&](const record& row, const auto& counts) {
        check_for_units(file, row, label, counts[0]);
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
    const bool is_shape_open = !file.has("--row") && !file.has("--tally") && !file.has("--label");
    conjugate::frequencies census;
    if (auto* times = take_only(file.named(is_shape_open ? names::times_seen : "", "--times"))) {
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
