#pragma once

#include <conjugate/data/table_view.hpp>

#include <vector>

/// A view of cells that are written in place. It lasts until the end of the statement, as they do.
template <class Cell> conjugate::table_view<Cell> table_of(const std::vector<Cell>& cells, conjugate::count columns) {
    return {cells, columns};
}
