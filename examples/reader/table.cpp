#include "table.hpp"

#include "column_names.hpp"
#include "input_error.hpp"
#include "layout.hpp"
#include "numbers.hpp"
#include "text.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

namespace example {
namespace {

std::vector<column_index> columns_except(std::size_t width, const std::vector<std::optional<column_index>>& taken) {
    std::vector<column_index> columns(width);
    std::iota(columns.begin(), columns.end(), 0);
    for (const auto& column : taken)
        if (column) std::erase(columns, *column);
    return columns;
}

bool is_labelled_total(const record& row) {
    const auto is_total = [](const std::string& cell) {
        return is_one_of(cell, names::total) || is_one_of(cell.substr(0, cell.find(' ')), "total");
    };
    return std::any_of(row.cells.begin(), row.cells.end(), is_total);
}

} // namespace

table::table(std::string_view text) {
    auto [separator, records] = split_records(text);
    const auto [header, first_row, width] = find_layout(records);
    decimal_commas_ = separator == ';';
    width_ = width;

    for (std::size_t i = 0; i < records.size(); ++i) {
        record& row = records[i];
        if (i == header) {
            header_ = std::move(row);
        } else if (row.is_comment) {
            if (row.cells.size() == width && row.has_number())
                notes.push_back(on_line(row.line, "skipped as a comment"));
        } else if (i < first_row) {
            notes.push_back(on_line(row.line, "skipped " + in_quotes(row[0]) + " as a title"));
        } else if (row.cells.size() > width) {
            throw input_error(row.line, "there are " + std::to_string(row.cells.size()) + " cells, but the table has " +
                                            std::to_string(width) + "; quote any cell that holds the separator");
        } else {
            rows_.push_back(std::move(row));
        }
    }
    if (rows_.empty()) throw input_error("the file has no rows of counts");
    numeric_ = mostly_numeric(rows_, width);
    // However bad its cells, a column named for counts is to be read and reported, not passed over for another.
    for (column_index i = 0; i < width; ++i)
        if (is_one_of(name(i), names::count) || is_one_of(name(i), names::successes)) numeric_[i] = true;
}

std::string table::describe(column_index index) const {
    return name(index).empty() ? "column " + std::to_string(index + 1) : in_quotes(name(index));
}

std::string table::describe(const std::vector<column_index>& columns) const {
    constexpr std::size_t most_listed = 8;
    std::string list;
    for (std::size_t i = 0; i < std::min(columns.size(), most_listed); ++i)
        list.append(i == 0 ? "" : ", ").append(describe(columns[i]));
    return columns.size() > most_listed ? list + ", ..." : list;
}

std::optional<column_index> table::find(const std::optional<std::string>& choice) const {
    if (!choice) return std::nullopt;
    const auto all = columns_except(width_, {});
    const auto matches = named(comparable(*choice), all);
    if (matches.size() == 1) return matches.front();
    if (matches.size() > 1) throw input_error("several columns are named " + in_quotes(*choice) + "; give a number");
    for (const column_index index : all)
        if (*choice == std::to_string(index + 1)) return index;
    throw input_error("there is no column " + in_quotes(*choice) + "; the columns are " + describe(all));
}

std::vector<column_index> table::named(std::string_view words, std::vector<column_index> among) const {
    std::erase_if(among, [&](column_index index) { return !is_one_of(name(index), words); });
    return among;
}

std::optional<column_index> table::label_column(const std::vector<std::optional<column_index>>& taken) const {
    // A name for a category outranks any other, then text outranks numbers, then many labels outrank few.
    std::optional<column_index> best;
    std::tuple<bool, bool, bool, std::size_t> best_rank;
    for (const column_index index : columns_except(width_, taken)) {
        const bool is_category = is_one_of(name(index), names::category);
        const bool is_known =
            is_category || is_one_of(name(index), names::arm) || is_one_of(name(index), names::sample);
        if ((numeric_[index] && !is_known) || is_one_of(name(index), names::remark)) continue;
        std::set<std::string_view> labels;
        for (const auto& row : rows_) labels.insert(row[index]);
        labels.erase("");
        const std::tuple rank{is_category, is_known, !numeric_[index], labels.size()};
        if (labels.empty() || rank <= best_rank) continue;
        best = index;
        best_rank = rank;
    }
    return best;
}

std::vector<column_index> table::numeric_columns(const std::vector<std::optional<column_index>>& taken) const {
    auto columns = columns_except(width_, taken);
    const bool has_row_numbers = !header_.cells.empty() && name(0).empty(); // As R and pandas write them.
    std::erase_if(columns, [&](column_index index) { return !numeric_[index] || (index == 0 && has_row_numbers); });
    return columns;
}

std::int64_t table::count(const record& row, column_index index) const {
    try {
        return parse_count(row[index], decimal_commas_);
    } catch (const input_error& error) {
        throw input_error(row.line, "in " + describe(index) + ", " + error.what());
    }
}

void table::drop_totals(const std::vector<column_index>& columns) {
    // Cells are checked row by row, so that the first bad line is the one reported.
    std::vector<std::uint64_t> sums(columns.size());
    for (const auto& row : rows_)
        for (std::size_t i = 0; i < columns.size(); ++i) sums[i] += static_cast<std::uint64_t>(count(row, columns[i]));
    const auto sums_the_others = [&](const record& row) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            if (2 * static_cast<std::uint64_t>(count(row, columns[i])) != sums[i]) return false;
        return rows_.size() > 1;
    };

    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
        const bool is_last = row == rows_.rbegin();
        if (!is_labelled_total(*row)) {
            if (is_last && rows_.size() > 3 && sums_the_others(*row))
                notes.push_back(on_line(row->line, "read as data, though it is the sum of the other rows; if it is "
                                                   "their total, label it Total or remove it"));
        } else if (sums_the_others(*row)) {
            notes.push_back(on_line(row->line, "skipped as the total of the other rows"));
            rows_.erase(std::next(row).base());
            return;
        } else if (is_last) {
            throw input_error(row->line, "this looks like a total, but is not the sum of the other rows; remove it, "
                                         "or rename it if it is data");
        } else {
            notes.push_back(on_line(row->line, "read as data, though it is labelled like a total"));
        }
    }
}

} // namespace example
