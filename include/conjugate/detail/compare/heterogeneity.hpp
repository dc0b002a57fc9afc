// The Bayes factor of a die for each group against one shared die.
#pragma once

#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/rows/packed_row.hpp>

namespace conjugate::detail {

/// Even two small groups cancel more than one density may. Terms this many times 1 + |result| err by under 1e-13.
inline constexpr double tolerated_cancellation_between_groups = 256;

/// The groups' sequence evidences over that of their sum. Those grow with n and would cancel, so each is taken relative
/// to its likelihood at the pooled proportions, which is the same in both hypotheses.
template <class Real, class Shapes, class Cells>
Real log_heterogeneity(const char* function, const Shapes& alphas, Cells cells, std::size_t rows) {
    std::vector<std::int64_t> pooled(alphas.size());
    std::int64_t n = 0;
    for (std::size_t i = 0; i < rows; ++i) {
        n = checked_sum(function, n, row_total(cells.row(i)));
        for_each_nonzero(cells, i, [&](std::size_t j, auto cell) { pooled[j] += static_cast<std::int64_t>(cell); });
    }
    if constexpr (std::same_as<Real, double> && !sparse_layout<Cells>) {
        // Where the groups differ plainly, or are small, the evidences themselves do not cancel.
        const compensated<double> total_shape = exact_sum<double>(alphas);
        log_sum<double> sum;
        sum.add(-log_sequence_mass(pooled, n, alphas, total_shape));
        for (std::size_t i = 0; i < rows; ++i)
            sum.add(log_sequence_mass(cells.row(i), row_total(cells.row(i)), alphas, total_shape));
        const tracked<double> direct = sum.total();
        if (direct.magnitude <= direct.tolerated(tolerated_cancellation_between_groups / 2)) return direct.value;
    }
    const auto formula = [&]<class T>(T) {
        const compensated<T> total_shape = exact_sum<T>(alphas);
        log_sum<T> sum;
        sum.add(log_multinomial_mass<T>(pooled, n, pooled) - log_compound_mass<T>(pooled, n, alphas));
        packed_row<T> row;
        for (std::size_t i = 0; i < rows; ++i) {
            row.pack(cells, i, alphas, total_shape);
            const tracked<T> evidence = log_compound_mass<T>(row.cells, row.total, row.weights);
            row.pack(cells, i, pooled, {to<T>(n)});
            sum.add(evidence - log_multinomial_mass<T>(row.cells, row.total, row.weights));
        }
        return sum.total();
    };
    return accurately<Real>(formula, n, tolerated_cancellation_between_groups);
}

} // namespace conjugate::detail
