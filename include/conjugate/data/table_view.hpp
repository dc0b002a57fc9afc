/// @file
/// Many rows of data in one array.
#pragma once

#include <conjugate/detail/support/checks.hpp>

namespace conjugate {

/// A row-major view of counts or of proportions. It owns nothing, and its cells are checked where they are used.
template <number Cell> class table_view {
public:
    /// Sees the values as rows, one after another.
    /// @param values They must outlive the view, so a temporary container does not compile.
    /// @param columns The length of a row.
    /// @throws std::domain_error unless there is a column, and the values fill whole rows.
    template <lasting_array List>
    table_view(List&& values, count columns)
        : values_(detail::span_of(values)), columns_(detail::checked_length<Cell>("table_view", "columns", columns)) {
        if (columns_ == 0) detail::fail("table_view", "columns must be at least 1, but is 0");
        if (values_.size() % columns_ != 0)
            detail::fail("table_view", "values must fill whole rows of ", columns_, ", but has size ", values_.size());
    }

    /// A temporary container does not compile, since the view would outlive it.
    template <temporary_list List>
    table_view(List&&, count) = delete; // a view owns nothing: put the values in a variable that outlives it

    /// The number of rows.
    [[nodiscard]] std::size_t rows() const { return values_.size() / columns_; }

    /// The length of a row.
    [[nodiscard]] std::size_t columns() const { return columns_; }

    /// All the cells.
    [[nodiscard]] std::span<const Cell> values() const { return values_; }

    /// The cells of one row.
    /// @throws std::domain_error unless 0 <= index < rows().
    [[nodiscard]] std::span<const Cell> row(count index) const {
        return values_.subspan(detail::checked_index("table_view::row", "index", index, rows()) * columns_, columns_);
    }

private:
    std::span<const Cell> values_;
    std::size_t columns_;
};

/// The cells have the type of the list's elements.
template <contiguous_list List> table_view(const List&, count) -> table_view<element_of<List>>;

} // namespace conjugate
