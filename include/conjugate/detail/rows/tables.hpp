// From each kind of table that users have to the cells that the methods read. The two views are read in place; of any
// other table, the nonzero cells are copied.
#pragma once

#include <conjugate/data/tables.hpp>
#include <conjugate/detail/rows/cells.hpp>

namespace conjugate::detail {

/// Nonzero cells in storage of their own.
template <class Cell> class compressed_rows {
public:
    /// walk(visit) calls visit(row, column, cell) for each cell, in any order. It is run to count them, then to copy.
    template <class Walk>
    compressed_rows(std::size_t rows, std::size_t columns, Walk walk) : starts_(rows + 1), width_(columns) {
        walk([&](std::size_t row, std::size_t /*column*/, const Cell& cell) { starts_[row + 1] += cell != 0; });
        for (std::size_t row = 0; row < rows; ++row) starts_[row + 1] += starts_[row];
        column_indices_.resize(starts_.back());
        values_.resize(starts_.back());
        std::vector<std::size_t> next = starts_;
        walk([&](std::size_t row, std::size_t column, const Cell& cell) {
            if (cell == 0) return;
            column_indices_[next[row]] = column;
            values_[next[row]] = cell;
            ++next[row];
        });
    }

    [[nodiscard]] std::size_t rows() const { return starts_.size() - 1; }
    [[nodiscard]] sparse_cells<Cell> cells() const {
        return {starts_.data(), column_indices_.data(), values_.data(), width_};
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<std::size_t> column_indices_;
    std::vector<Cell> values_;
    std::size_t width_;
};

/// Eigen's iterator follows the matrix's own order, and knows each cell's place. An expression, such as a sum or a
/// sparse transpose, stores no cells to follow, so it is evaluated first.
template <matrix_table Table>
compressed_rows<cell_of<Table>> compressed(const char* /*function*/, const Table& expression) {
    constexpr bool stores_its_cells = requires { expression.data(); };
    using Matrix = std::conditional_t<stores_its_cells, Table, typename Table::PlainObject>;
    const Matrix& table = expression;
    const auto walk = [&](auto visit) {
        for (decltype(table.outerSize()) outer = 0; outer < table.outerSize(); ++outer)
            for (typename Matrix::InnerIterator cell(table, outer); cell; ++cell)
                visit(static_cast<std::size_t>(cell.row()), static_cast<std::size_t>(cell.col()), cell.value());
    };
    return {static_cast<std::size_t>(table.rows()), static_cast<std::size_t>(table.cols()), walk};
}

template <mdspan_table Table> compressed_rows<cell_of<Table>> compressed(const char* /*function*/, const Table& table) {
    const auto rows = static_cast<std::size_t>(table.extent(0));
    const auto columns = static_cast<std::size_t>(table.extent(1));
    const auto walk = [&](auto visit) {
        for (std::size_t row = 0; row < rows; ++row)
            for (std::size_t column = 0; column < columns; ++column) visit(row, column, table[std::array{row, column}]);
    };
    return {rows, columns, walk};
}

template <row_list Table> compressed_rows<cell_of<Table>> compressed(const char* function, const Table& table) {
    const std::size_t rows = size_of(table);
    std::size_t columns = 0;
    if (rows > 0) {
        auto&& first_row = *std::ranges::begin(table);
        columns = size_of(readable(first_row));
    }
    const auto walk = [&](auto visit) {
        std::size_t row = 0;
        for (auto&& each : table) {
            const auto& cells = readable(each);
            if (size_of(cells) != columns)
                fail(function, argument("table", row), " must have size ", columns,
                     " as the first row does, but has size ", size_of(cells));
            std::size_t column = 0;
            for (const auto& cell : cells) visit(row, column++, cell);
            ++row;
        }
    };
    return {rows, columns, walk};
}

/// Any table as with_rows takes it. Only a range of rows can need a copy.
template <class Table> decltype(auto) readable_table(Table& table) {
    if constexpr (row_list<Table>)
        return readable(table);
    else
        return std::as_const(table);
}

/// Returns use(cells, the number of rows). The cells last only as long as that call, and their values are unchecked.
template <class Table, class Use> auto with_rows(const char* function, const Table& table, Use use) {
    if constexpr (contiguous_groups<Table>) {
        return use(group_cells{span_of(table).data()}, size_of(table));
    } else {
        const auto copy = compressed(function, table);
        return use(copy.cells(), copy.rows());
    }
}
template <class Cell, class Use> auto with_rows(const char* /*function*/, const compressed_rows<Cell>& table, Use use) {
    return use(table.cells(), table.rows());
}
template <class Cell, class Use> auto with_rows(const char* /*function*/, const table_view<Cell>& table, Use use) {
    return use(table_cells<Cell>{table.values().data(), table.columns()}, table.rows());
}

template <class Cell, class Start, class Column, class Use>
auto with_rows(const char* /*function*/, const sparse_table_view<Cell, Start, Column>& table, Use use) {
    return use(sparse_cells<Cell, Start, Column>{table.row_starts().data(), table.column_indices().data(),
                                                 table.values().data(), table.columns()},
               table.rows());
}

/// Calls use(a table_view), for a method that needs every cell of rows of that width.
template <class Table, class Use>
void with_whole_rows(const char* function, const Table& table, std::size_t width, Use use) {
    std::vector<cell_of<Table>> whole;
    with_rows(function, table, [&](auto cells, std::size_t rows) {
        check_width(function, cells, rows, width);
        for (std::size_t i = 0; i < rows; ++i) {
            whole.resize(whole.size() + width);
            for_each_nonzero(cells, i, [&](std::size_t j, const auto& cell) { whole[i * width + j] = cell; });
        }
    });
    use(table_view(whole, width));
}

template <class Cell, class Use>
void with_whole_rows(const char* /*function*/, const table_view<Cell>& table, std::size_t /*width*/, Use use) {
    use(table);
}

} // namespace conjugate::detail
