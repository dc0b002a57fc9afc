// Rows of counts, without those that are totals of the others.
#pragma once

#include "rows.hpp"

namespace example {

using count_list = std::vector<std::int64_t>;

inline void add_to(count_list& sum, const count_list& more) {
    std::ranges::transform(sum, more, sum.begin(), add_counts);
}

inline bool is_half_of(const count_list& part, const count_list& whole) {
    return std::ranges::equal(part, whole, [](auto a, auto b) { return a == b - a; });
}

/// Whether the column splits a label's rows, as a day or a device does. A budget type only describes the label.
inline bool splits(const sheet& file, const column& place, const column& label) {
    std::map<std::string_view, std::string_view> cells;
    return any_of(file.first_rows, [&](const record& row) {
        const auto name = row[label.index], cell = row[place.index];
        return !is_blank(name) && cells.try_emplace(name, cell).first->second != cell;
    });
}

/// The rows that have one mention of a total, such as "Sum" or "Total Eclipse", in one column.
struct marked_rows {
    record first;
    count_list sum;
    bool looks_like_total = false; ///< By its label, or because it is the sum of the rows next to it.
};

/// Calls visit(row, counts). A row that looks like a total is held to the end. There it is skipped if it is the sum of
/// the others, and else asked about. A census may have "total" among its words, and its order does not matter.
inline void for_each_counted_row(sheet& file, const column* label, const column_list& counted, bool is_census,
                                 const auto& visit) {
    const column* by = file.chosen("--by");
    const auto texts = file.such_that([&](const column& c) {
        const bool is_kept = any_of(file.given, [&](auto& option) { return option.second.starts_with(c.name + '='); });
        const bool may_label = !c.is_taken && !c.is_named(names::remark) && (c.is_text || c.index == 0);
        return (&c == label || &c == by || may_label) && !is_kept && !file.has("--keep-totals");
    });
    std::set<const column*> labels; // The columns that say which row this is.
    for (const column* each : texts)
        if (!label || each == label || each == by || splits(file, *each, *label)) labels.insert(each);

    std::map<std::tuple<const column*, std::string, bool>, marked_rows> marked; // By column, text and being held.
    const count_list zeros(counted.size());
    count_list counts = zeros, sums = zeros, everything = zeros, block = zeros; // A block runs between marked rows.
    std::int64_t largest = 0, block_rows = 0;
    marked_rows* above_block = nullptr;
    const auto is_block_sum = [&](const count_list& sum) { // One row often equals another by chance.
        return sum == block && sum != zeros && (block_rows > 1 || (!is_census && label && label->is_distinct));
    };
    const auto end_block = [&] {
        if (above_block && is_block_sum(above_block->sum)) above_block->looks_like_total = true;
        std::tie(block, block_rows) = std::pair(zeros, 0);
    };
    for_each_kept_row(file, [&](const record& row) {
        for (std::size_t i = 0; i < counted.size(); ++i) counts[i] = count_in(file, row, *counted[i]);
        const bool is_first = everything == zeros, is_unnamed = label && is_blank(row[label->index]);
        add_to(everything, counts);
        const column* place = nullptr;
        bool is_total = false;
        for (const column* each : texts) {
            const auto cell = row[each->index];
            if (is_total || !(names::mentions_total(cell) || (each == label && cell.empty()))) continue;
            place = each;
            is_total = is_unnamed || (!is_first && counts == sums && sums != block) || is_block_sum(counts) ||
                       (labels.contains(each) && names::is_total(cell));
        }
        if (place) {
            const bool is_held = is_total || (is_census && is_first);
            const std::tuple key(place, std::string(row[place->index]), is_held);
            marked_rows& rows = marked.try_emplace(key, marked_rows{row, zeros}).first->second;
            end_block();
            add_to(rows.sum, counts);
            rows.looks_like_total |= is_total;
            above_block = labels.contains(place) ? &rows : nullptr;
            if (is_held) return;
        } else {
            add_to(block, counts);
            ++block_rows;
        }
        add_to(sums, counts);
        largest = std::max(largest, counts[0]);
        visit(row, counts);
    });
    end_block();

    std::string problem, doubtful, certain;
    for (const auto& [key, rows] : marked) {
        const auto& [place, text, is_held] = key;
        const bool is_sum = is_held ? rows.sum == sums || is_half_of(rows.sum, everything)
                                    : rows.sum != zeros && is_half_of(rows.sum, sums);
        const bool is_word = text.find(' ') > text.size() && !is_one_of(text, "subtotal") && rows.sum[0] <= largest;
        const bool is_category =
            is_census && place == label && !text.empty() && (is_word || label->is_named(names::word));
        const auto where = file.place(rows.first.line) + ": ";
        if (is_sum && is_held) {
            file.notes.push_back(where + "skipped " + in_quotes(text) + " as the total of the others");
            certain += option_to_omit(file, *place, text);
        } else if (is_category || !(is_sum || rows.looks_like_total)) {
            if (is_held) visit(rows.first, rows.sum);
        } else {
            if (problem.empty()) problem = where + (text.empty() ? "a blank label" : in_quotes(text));
            doubtful += option_to_omit(file, *place, text);
        }
    }
    const readings ways{{"such rows are to be left out", doubtful}, {"they are data", " --keep-totals" + certain}};
    if (!problem.empty()) ask(file, problem + " may be a total of other rows", ways);
}

} // namespace example
