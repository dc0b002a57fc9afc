// A row's mass from its nonzero cells alone. In a multinomial or a Dirichlet-multinomial, categories may be merged by
// adding their counts and their weights, so all the empty cells can stand as one.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/rows/cells.hpp>

namespace conjugate::detail {

/// It keeps its storage from one row to the next.
template <class Real> struct packed_row {
    std::vector<std::int64_t> cells;
    std::vector<Real> weights;
    std::int64_t total = 0;

    /// For a row of checked counts. `all_weights` has one for each column, and they sum to `total_weight`.
    template <class Cells, class Weights>
    void pack(Cells table, std::size_t row, const Weights& all_weights, const compensated<Real>& total_weight) {
        cells.clear();
        weights.clear();
        compensated<Real> of_empty_cells = total_weight;
        for_each_nonzero(table, row, [&](std::size_t column, auto cell) {
            cells.push_back(static_cast<std::int64_t>(cell));
            weights.push_back(to<Real>(all_weights[column]));
            of_empty_cells += Real(-weights.back());
        });
        total = row_total(cells);
        if (cells.size() == table.columns() || of_empty_cells.value() <= 0) return;
        cells.push_back(0);
        weights.push_back(of_empty_cells.value());
    }
};

} // namespace conjugate::detail
