// Groups of trials, dense tables and sparse ones behind one interface. Each has columns(), row(i) for the cells that it
// stores of a row, and from(i) for the rows from that one on. for_each_nonzero walks a row of any of them.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/simd/config.hpp>

#include <functional>
#include <numeric>

namespace conjugate::detail {

/// Trials as the two cells of a die.
inline std::array<std::int64_t, 2> cells_of(const trials& data) { return {data.successes(), data.failures()}; }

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

/// Whole rows, one after another.
template <class Cell> struct table_cells {
    const Cell* values;
    std::size_t width;

    [[nodiscard]] std::size_t columns() const { return width; }
    std::int64_t operator()(std::size_t row, std::size_t column) const {
        return static_cast<std::int64_t>(values[row * width + column]);
    }
    [[nodiscard]] std::span<const Cell> row(std::size_t i) const { return {values + i * width, width}; }
    [[nodiscard]] std::span<const Cell> first_rows(std::size_t rows) const { return {values, rows * width}; }
    [[nodiscard]] table_cells from(std::size_t first) const { return {values + first * width, width}; }
};

/// Compressed rows, whose indices have been checked.
template <class Cell, class Start = std::size_t, class Column = std::size_t> struct sparse_cells {
    const Start* starts;
    const Column* column_indices;
    const Cell* values;
    std::size_t width;

    [[nodiscard]] std::size_t columns() const { return width; }
    [[nodiscard]] std::span<const Cell> row(std::size_t i) const { return from(i).first_rows(1); }
    [[nodiscard]] std::span<const Cell> first_rows(std::size_t rows) const {
        return {values + starts[0], values + starts[rows]};
    }
    [[nodiscard]] sparse_cells from(std::size_t first) const { return {starts + first, column_indices, values, width}; }
};

template <class Cells>
concept sparse_layout = requires(Cells cells) {
    cells.column_indices;
};

/// Calls visit(column, cell) for each cell that the row stores.
template <class Cells, class Visit> CONJUGATE_INLINE void for_each_stored(Cells cells, std::size_t row, Visit visit) {
    const auto stored = cells.row(row);
    const std::size_t size = stored.size();
    CONJUGATE_UNROLL(4)
    for (std::size_t k = 0; k < size; ++k) {
        if constexpr (sparse_layout<Cells>)
            visit(static_cast<std::size_t>((cells.column_indices + cells.starts[row])[k]), stored[k]);
        else
            visit(k, stored[k]);
    }
}

/// The same for those that are not 0.
template <class Cells, class Visit> CONJUGATE_INLINE void for_each_nonzero(Cells cells, std::size_t row, Visit visit) {
    for_each_stored(cells, row, [&](std::size_t column, const auto& cell) {
        if (cell != 0) visit(column, cell);
    });
}

/// The sum of a row whose counts have been checked.
template <class Row> std::int64_t row_total(const Row& row) {
    return std::accumulate(row.begin(), row.end(), std::int64_t{0});
}

/// The sum of the draws of a die with that many categories, or an error that names the bad one.
template <class Row> std::int64_t checked_draws(const char* function, const Row& data, std::size_t categories) {
    if constexpr (std::same_as<Row, counts>) {
        check_size(function, "data", data.size(), categories);
        return data.total();
    } else {
        return checked_row_total(function, "data", data, categories);
    }
}

/// Errs at a negative count or a row total past 2^63 - 1.
template <class Cells> void check_counts(const char* function, Cells cells, std::size_t rows) {
    // The bitwise or of the cells mostly rules both out: it is at least each count, and past 2^63 - 1 if one is
    // negative.
    const auto all = cells.first_rows(rows);
    const std::uint64_t bits = std::transform_reduce(all.begin(), all.end(), std::uint64_t{0}, std::bit_or(),
                                                     [](auto cell) { return static_cast<std::uint64_t>(cell); });
    if (bits == 0 || bits <= static_cast<std::uint64_t>(count::max) / cells.columns()) return;
    for (std::size_t row = 0; row < rows; ++row) {
        std::int64_t total = 0;
        for_each_nonzero(cells, row, [&](std::size_t column, count cell) {
            total = checked_sum(function, total, checked_count(function, {"table", row, column}, cell));
        });
    }
}

/// An empty range of rows has no width, and suits any.
template <class Cells> void check_width(const char* function, Cells cells, std::size_t rows, std::size_t expected) {
    if (rows > 0 || cells.columns() > 0) check_size(function, "each row of table", cells.columns(), expected);
}

} // namespace conjugate::detail
