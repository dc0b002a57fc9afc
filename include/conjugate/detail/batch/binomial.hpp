// batch::binomial_logpdf, on a given instruction set.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/rows/binomial_table.hpp>

namespace conjugate::detail {

template <class Real, class Out>
void batch_binomial_logpdf(isa set, const Real& p, std::span<const trials> groups, std::span<Out> out) {
    check_probability("batch::binomial_logpdf", "p", p);
    check_size("batch::binomial_logpdf", "out", out.size(), groups.size());
    const bool moderate = p >= least_in_lane && p < 1;
    std::optional<binomial_table> table;
    if constexpr (all_double<Real>) {
        if (moderate && groups.size() >= binomial_table::least_groups) table.emplace(p, groups.size());
    }
    fill_by_table(table, group_cells{groups.data()}, out, [&](group_cells cells, std::span<Out> part) {
        evaluate<all_double<Real, Out>>(
            moderate ? set : isa::scalar, part,
            [&](std::size_t i) { return log_binomial(cells.groups[i].total(), to<working<Real>>(p), cells(i, 0)); },
            [&](auto kernels, scalar_form scalar) { kernels.binomial_kernel(p, cells, part, scalar); });
    });
}

} // namespace conjugate::detail
