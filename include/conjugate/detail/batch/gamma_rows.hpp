// Rows of gamma variates with the same shapes, each row known up to a factor.
#pragma once

#include <conjugate/detail/kernels/gamma_block.hpp>

namespace conjugate::detail {

/// Leaves one variate of each row undamped, so that the row cannot underflow whole.
inline void lift_each_row(std::span<double> dampings, std::size_t columns) {
    for (std::size_t first = 0; first + columns <= dampings.size(); first += columns) {
        const std::span<double> row = dampings.subspan(first, columns);
        const double least = *std::min_element(row.begin(), row.end());
        for (double& damping : row) damping -= least;
    }
}

/// Calls store(i, variates) for each of the rows.
template <class Engine, class Store>
void draw_gamma_rows(isa set, std::span<const double> alphas, std::size_t rows, Engine& engine, Store store) {
    const std::size_t columns = alphas.size();
    const std::size_t rows_in_block = std::clamp<std::size_t>(gamma_block::usual_size / columns, 1, rows);
    const bool all_damped = *std::max_element(alphas.begin(), alphas.end()) < 1;
    with_kernels(set, [&](auto kernels) {
        gamma_block block(rows_in_block * columns, engine);
        block.set_shapes(kernels, [&](std::span<double> shapes) {
            for (std::size_t j = 0; j < columns; ++j)
                for (std::size_t i = j; i < shapes.size(); i += columns) shapes[i] = alphas[j];
        });
        for (std::size_t first = 0; first < rows; first += rows_in_block) {
            block.draw(kernels);
            if (all_damped) lift_each_row(block.dampings(), columns);
            if (!block.dampings().empty())
                kernels.weight_kernel(block.dampings().data(), gamma_variate<double>::damping_unit(), block.sizes());
            for (std::size_t i = 0; i < smaller(rows_in_block, rows - first); ++i)
                store(first + i, block.sizes().subspan(i * columns, columns));
        }
    });
}

} // namespace conjugate::detail
