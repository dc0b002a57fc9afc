#pragma once

#include "records.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace example {

using column_index = std::size_t;

/// The data rows of a delimited file, under its header if it has one. Titles and comments are left out.
class table {
public:
    explicit table(std::string_view text);

    [[nodiscard]] const std::vector<record>& rows() const { return rows_; }
    [[nodiscard]] std::size_t width() const { return width_; }

    /// The column's header cell, which may be empty.
    [[nodiscard]] std::string_view name(column_index index) const { return header_[index]; }
    /// For a message: "count" in quotes, or "column 2".
    [[nodiscard]] std::string describe(column_index index) const;
    [[nodiscard]] std::string describe(const std::vector<column_index>& columns) const;

    /// The column that the user gave by name or by number, counted from 1.
    [[nodiscard]] std::optional<column_index> find(const std::optional<std::string>& choice) const;
    /// Those of `among` whose name is one of the words.
    [[nodiscard]] std::vector<column_index> named(std::string_view words, std::vector<column_index> among) const;
    /// The column that best tells the rows apart, other than those `taken`.
    [[nodiscard]] std::optional<column_index> label_column(const std::vector<std::optional<column_index>>& taken) const;
    /// The columns that hold mostly numbers, other than those `taken` and an unnamed column of row numbers.
    [[nodiscard]] std::vector<column_index>
    numeric_columns(const std::vector<std::optional<column_index>>& taken) const;

    /// Throws an input_error that gives the line and the column, if the cell is no count.
    [[nodiscard]] std::int64_t count(const record& row, column_index index) const;

    /// Removes a row that is labelled as a total and is the sum of the others in these columns.
    void drop_totals(const std::vector<column_index>& columns);

    /// What was skipped or assumed, for the user to check.
    std::vector<std::string> notes;

private:
    record header_;
    std::vector<record> rows_;
    std::vector<bool> numeric_;
    std::size_t width_ = 0;
    bool decimal_commas_ = false;
};

} // namespace example
