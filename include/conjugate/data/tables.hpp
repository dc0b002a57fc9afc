/// @file
/// Tables as arguments.
#pragma once

#include <conjugate/data/sparse_table_view.hpp>
#include <conjugate/data/table_view.hpp>

namespace conjugate {

/// An Eigen matrix or array: dense or sparse, stored by row or by column.
template <class Table>
concept matrix_table = number<typename Table::Scalar> && requires(const Table& matrix) {
    typename Table::InnerIterator;
    matrix.outerSize();
};

/// A range of rows of one size, such as a `std::vector<counts>`.
template <class Table>
concept row_list = !matrix_table<Table> && std::ranges::forward_range<const Table> && number_list<element_of<Table>>;

/// Its `type` is that of a table's cells. What is no table has none.
template <class Table> struct table_traits {};

/// @cond
template <class Cell> struct table_traits<table_view<Cell>> { using type = Cell; };
template <class Cell, class Start, class Column> struct table_traits<sparse_table_view<Cell, Start, Column>> {
    using type = Cell;
};
template <matrix_table Table> struct table_traits<Table> { using type = typename Table::Scalar; };
template <row_list Table> struct table_traits<Table> { using type = element_of<element_of<Table>>; };
/// @endcond

/// The type of a table's cells.
template <class Table> using cell_of = typename table_traits<Table>::type;

/// A `table_view`, a `sparse_table_view`, an Eigen matrix or a range of rows.
template <class Table>
concept number_table = number<cell_of<Table>>;

/// Such a table of integers.
template <class Table>
concept count_table = number_table<Table> && integer<cell_of<Table>>;

} // namespace conjugate
