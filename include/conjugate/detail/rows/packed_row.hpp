// A row's mass from its nonzero cells alone. In a multinomial or a Dirichlet-multinomial, categories may be merged by
// adding their counts and their weights, so all the empty cells can stand as one.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/rows/cells.hpp>

namespace conjugate::detail {

/// It keeps its storage from one row to the next.
template <class Real> struct packed_row {
    std::vector<std::int64_t> cells;
    std::vector<Real> weights;

    /// For a row of checked counts. `all_weights` has one for each column, and they sum to `total_weight`.
    template <class Cells, class Weights>
    void pack(Cells table, std::size_t row, const Weights& all_weights, const compensated<Real>& total_weight) {
        cells.resize(table.row(row).size() + 1);
        weights.resize(cells.size());
        std::size_t size = 0;
        compensated<Real> of_empty_cells = total_weight;
        for_each_nonzero(table, row, [&](std::size_t column, auto cell) {
            const Real weight = to<Real>(all_weights[column]);
            cells[size] = static_cast<std::int64_t>(cell);
            weights[size] = weight;
            of_empty_cells += Real(-weight);
            ++size;
        });
        cells[size] = 0;
        weights[size] = of_empty_cells.value();
        if (size < table.columns() && weights[size] > 0) ++size;
        cells.resize(size);
        weights.resize(size);
    }

    /// The log of a row's Dirichlet-multinomial mass. Only a sparse one is packed.
    template <class Cells, class Shapes>
    Real log_evidence(Cells table, std::size_t row, const Shapes& alphas, const compensated<Real>& total_shape) {
        if (!sparse_layout<Cells>) return log_compound(table.row(row), row_total(table.row(row)), alphas, total_shape);
        pack(table, row, alphas, total_shape);
        return log_compound<Real>(cells, row_total(cells), weights);
    }
};

} // namespace conjugate::detail
