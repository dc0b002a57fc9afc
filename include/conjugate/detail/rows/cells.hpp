// Groups of trials and tables of counts behind one interface: cells(row, column), columns(), row(i) and from(i).
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/table_view.hpp>
#include <conjugate/data/trials.hpp>

namespace conjugate::detail {

/// Trials as the two cells of a die.
inline std::array<std::int64_t, 2> cells_of(const trials& data) { return {data.successes(), data.failures()}; }
inline const counts& cells_of(const counts& data) { return data; }

/// Column 0 is the successes, and column 1 the failures.
struct group_cells {
    const trials* groups;

    static constexpr std::size_t columns() { return 2; }
    std::int64_t operator()(std::size_t row, std::size_t column) const {
        return column == 0 ? groups[row].successes() : groups[row].failures();
    }
    [[nodiscard]] auto row(std::size_t i) const { return cells_of(groups[i]); }
    [[nodiscard]] group_cells from(std::size_t first) const { return {groups + first}; }
};

/// The cells of a table that check_counts has passed.
template <class Cell> struct table_cells {
    const Cell* values;
    std::size_t width;

    [[nodiscard]] std::size_t columns() const { return width; }
    std::int64_t operator()(std::size_t row, std::size_t column) const {
        return static_cast<std::int64_t>(values[row * width + column]);
    }
    [[nodiscard]] std::span<const Cell> row(std::size_t i) const { return {values + i * width, width}; }
    [[nodiscard]] table_cells from(std::size_t first) const { return {values + first * width, width}; }
};

/// The sum of a row whose counts have been checked.
template <class Row> std::int64_t row_total(const Row& row) {
    std::int64_t total = 0;
    for (const auto cell : row) total += static_cast<std::int64_t>(cell);
    return total;
}

/// The bitwise or of the cells: at least each count, and past 2^63 - 1 if one is negative.
template <integer_list Cells> std::uint64_t union_of_bits(const Cells& cells) {
    std::uint64_t all = 0;
    for (const auto cell : cells) all |= static_cast<std::uint64_t>(cell);
    return all;
}

/// Errs at a negative count or a row total past 2^63 - 1. `bits` is the union_of_bits, which mostly rules both out.
template <integer Cell>
table_cells<Cell> check_counts(const char* function, const table_view<Cell>& table, std::uint64_t bits) {
    if (bits > static_cast<std::uint64_t>(count::max) / table.columns())
        for (std::size_t row = 0; row < table.rows(); ++row) checked_total(function, {"table", row}, table.row(row));
    return {table.values().data(), table.columns()};
}

} // namespace conjugate::detail
