#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/core/ranges.hpp>

namespace conjugate {

/// A row-major view of counts or of proportions. It owns nothing, and its cells are checked where they are used.
template <number Cell> class table_view {
public:
    template <contiguous_list List>
    CONJUGATE_PER_TARGET table_view(const List& values, count columns)
        : values_(detail::span_of(values)),
          columns_(static_cast<std::size_t>(columns.checked("table_view", "columns"))) {
        if (columns_ == 0) detail::fail("table_view", "columns must be at least 1, but is 0");
        if (values_.size() % columns_ != 0)
            detail::fail("table_view", "values must fill whole rows of ", columns_, ", but has size ", values_.size());
    }

    [[nodiscard]] std::size_t rows() const { return values_.size() / columns_; }
    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::span<const Cell> values() const { return values_; }

    [[nodiscard]] std::span<const Cell> row(count index) const {
        return values_.subspan(index.index("table_view::row", "index", rows()) * columns_, columns_);
    }

private:
    std::span<const Cell> values_;
    std::size_t columns_;
};

template <contiguous_list List> table_view(const List&, count) -> table_view<std::ranges::range_value_t<List>>;

} // namespace conjugate
