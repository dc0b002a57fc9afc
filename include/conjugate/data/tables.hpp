/// @file
/// Tables as arguments.
#pragma once

#include <conjugate/data/sparse_table_view.hpp>
#include <conjugate/data/table_view.hpp>

namespace conjugate {

/// An Eigen matrix, array or expression: dense or sparse, stored by row or by column.
template <class Table>
concept matrix_table = requires(const Table& matrix) {
    typename Table::Scalar;
    typename Table::PlainObject;
    matrix.outerSize();
};

/// A `std::mdspan` of rank 2, in any layout.
template <class Table>
concept mdspan_table = Table::rank()
== 2 && requires(const Table& table, std::array<std::size_t, 2> place) {
    table.extent(0);
    table[place];
};

/// A range of rows of one size, such as a `std::vector<counts>`.
template <class Table>
concept row_list = !matrix_table<std::remove_cvref_t<Table>> && nested_list<Table>;

/// The kind of a table's cells. What is no table has none.
template <class Table> struct table_traits {
    static constexpr bool has_numbers = false; ///< Whether they are numbers.
    static constexpr bool has_counts = false;  ///< Whether they are integers.
};

/// @cond
// The concepts below read these flags. Given number<cell_of<Table>>, GCC 12 now and then gets the answer wrong.
template <class Cell> struct cell_traits {
    using type = Cell;
    static constexpr bool has_numbers = number<Cell>;
    static constexpr bool has_counts = integer<Cell>;
};
template <class Cell> struct table_traits<table_view<Cell>> : cell_traits<Cell> {};
template <class Cell, class Start, class Column>
struct table_traits<sparse_table_view<Cell, Start, Column>> : cell_traits<Cell> {};
template <matrix_table Table> struct table_traits<Table> : cell_traits<typename Table::Scalar> {};
template <mdspan_table Table> struct table_traits<Table> : cell_traits<typename Table::value_type> {};
template <row_list Table> struct table_traits<Table> : cell_traits<element_of<element_of<Table>>> {};
/// @endcond

/// The type of a table's cells.
template <class Table> using cell_of = typename table_traits<std::remove_cvref_t<Table>>::type;

/// A `table_view`, a `sparse_table_view`, an Eigen matrix, a `std::mdspan` or a range of rows.
template <class Table>
concept number_table = table_traits<std::remove_cvref_t<Table>>::has_numbers;

/// Such a table of integers.
template <class Table>
concept count_table = number_table<Table> && table_traits<std::remove_cvref_t<Table>>::has_counts;

/// Such a table of numbers that are not integers.
template <class Table>
concept real_table = number_table<Table> && !count_table<Table>;

} // namespace conjugate
