/// @file
/// Many rows of data, of which only the nonzero cells are stored.
#pragma once

#include <conjugate/detail/support/sparse_indices.hpp>

namespace conjugate {

/// A view of compressed rows, as in SciPy's `csr_matrix`. It owns nothing. Its indices are checked when it is made, and
/// must not change afterwards; its cells are checked where they are used.
template <number Cell, integer Start = int, integer Column = Start> class sparse_table_view {
public:
    /// Row i has values[k] in columns[k], for k from row_starts[i] up to row_starts[i + 1]. All three lists must
    /// outlive the view, so a temporary container does not compile.
    /// @param row_starts One more than there are rows. They start at 0, never fall, and end at the number of values.
    /// @param columns Counted from 0. Within a row they may come in any order, but none twice.
    /// @param values A stored 0 is harmless.
    /// @param column_count The length of a row.
    /// @throws std::domain_error if an index breaks these rules, or there is no column.
    /// @cost Linear in the rows and the values.
    template <lasting_array Starts, lasting_array Columns, lasting_array Values>
    sparse_table_view(Starts&& row_starts, Columns&& columns, Values&& values, count column_count)
        : row_starts_(detail::span_of(row_starts)), column_indices_(detail::span_of(columns)),
          values_(detail::span_of(values)),
          columns_(detail::checked_length<char>("sparse_table_view", "column_count", column_count)) {
        if (columns_ == 0) detail::fail("sparse_table_view", "column_count must be at least 1, but is 0");
        detail::check_size("sparse_table_view", "values", values_.size(), column_indices_.size());
        detail::check_row_starts("sparse_table_view", row_starts_, values_.size());
        detail::check_column_indices("sparse_table_view", row_starts_, column_indices_, columns_);
    }

    /// A temporary container does not compile, since the view would outlive it.
    template <class Starts, class Columns, class Values>
    requires temporary_list<Starts> || temporary_list<Columns> || temporary_list<Values>
    // clang-format off
    sparse_table_view(Starts&&, Columns&&, Values&&, count) = delete; // put each list in a variable that outlives it
    // clang-format on

    /// The number of rows.
    [[nodiscard]] std::size_t rows() const { return row_starts_.size() - 1; }

    /// The length of a row, with its zeros.
    [[nodiscard]] std::size_t columns() const { return columns_; }

    /// Where each row starts among the stored cells, and where the last one ends.
    [[nodiscard]] std::span<const Start> row_starts() const { return row_starts_; }

    /// The column of each stored cell.
    [[nodiscard]] std::span<const Column> column_indices() const { return column_indices_; }

    /// The stored cells.
    [[nodiscard]] std::span<const Cell> values() const { return values_; }

private:
    std::span<const Start> row_starts_;
    std::span<const Column> column_indices_;
    std::span<const Cell> values_;
    std::size_t columns_;
};

/// The cells and the indices have the types of the lists' elements.
template <contiguous_list Starts, contiguous_list Columns, contiguous_list Values>
sparse_table_view(const Starts&, const Columns&, const Values&, count)
    -> sparse_table_view<element_of<Values>, element_of<Starts>, element_of<Columns>>;

} // namespace conjugate
