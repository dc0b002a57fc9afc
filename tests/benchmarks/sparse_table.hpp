#pragma once

#include "support/inputs.hpp"

#include <conjugate/random/sample.hpp>

/// 100 alphas in [0.05, 2].
inline conjugate::dirichlet_distribution<> sparse_prior() {
    return conjugate::dirichlet_distribution(inputs().shapes(100, 0.05, 2));
}

/// Rows drawn from that prior, with totals from 5 to 60.
inline std::vector<std::int64_t> sparse_table(std::size_t rows) {
    inputs random;
    const std::vector<double> alphas = sparse_prior().alphas();
    std::vector<std::int64_t> cells;
    for (std::size_t i = 0; i < rows; ++i) {
        const auto row =
            sample(conjugate::dirichlet_multinomial_distribution(5 + random.whole(55), alphas), random.engine);
        cells.insert(cells.end(), row.begin(), row.end());
    }
    return cells;
}
