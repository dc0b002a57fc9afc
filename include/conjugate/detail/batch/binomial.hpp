// batch::binomial_logpdf, on a given instruction set.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/detail/rows/mass_table.hpp>

namespace conjugate::detail {

template <class Real, class Out>
void batch_binomial_logpdf(isa set, const Real& p, std::span<const trials> groups, std::span<Out> out) {
    check_probability("batch::binomial_logpdf", "p", p);
    check_size("batch::binomial_logpdf", "out", out.size(), groups.size());
    const group_cells cells{groups.data()};
    const auto directly = [&](std::size_t i) {
        return log_binomial(groups[i].total(), to<working<Real>>(p), cells(i, 0));
    };
    if constexpr (all_double<Real>) {
        const std::array chances{compensated<double>{p}, compensated<double>{1} + -p};
        const mass_table table(cells, out.size(), chances, {1}, 0);
        if (!table.empty()) return table.look_up(cells, out, directly);
    }
    evaluate<all_double<Real, Out>>(
        p >= least_in_lane && p < 1 ? set : isa::scalar, out, directly,
        [&](auto kernels, scalar_form scalar) { kernels.binomial_kernel(p, cells, out, scalar); });
}

} // namespace conjugate::detail
