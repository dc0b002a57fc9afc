// batch::logpdf, on a given instruction set.
#pragma once

#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/detail/rows/tables.hpp>
#include <conjugate/distributions/dirichlet.hpp>

#include <numeric>

namespace conjugate::detail {

template <class Kernels>
void beta_kernel(Kernels kernels, const fixed_beta<double>& shapes, const double* xs, std::span<double> out,
                 scalar_form scalar) {
    if (shapes.is_plain)
        kernels.plain_beta_kernel(shapes.a, shapes.b, shapes.log_b(), xs, out, scalar);
    else
        kernels.saddle_beta_kernel(shapes.a, shapes.b, shapes.total, shapes.log_at_mean(), xs, out, scalar);
}

template <class Real, class X, class Out>
void batch_logpdf(isa set, const beta_distribution<Real>& d, std::span<X> xs, std::span<Out> out) {
    constexpr const char* function = "batch::logpdf";
    check_size(function, "out", out.size(), xs.size());
    if (!quickly_within(set, xs, -infinity<double>(), infinity<double>()))
        for (std::size_t i = 0; i < xs.size(); ++i) check_number(function, {"xs", i}, to<Real>(xs[i]));
    evaluate<all_double<Real, X, Out>>(
        if_suited(set, cache(d).shapes()), out,
        [&](std::size_t i) { return log_beta_density(cache(d), to<working<Real>>(to<Real>(xs[i]))); },
        [&](auto kernels, scalar_form scalar) { beta_kernel(kernels, cache(d), xs.data(), out, scalar); });
}

/// Whether a quick pass finds every row positive, with a sum very near 1. If not, the caller checks them one by one.
template <class X> bool all_rows_are_shares(isa set, const table_view<X>& table) {
    bool passes = true;
    with_kernels(set, [&](auto kernels) {
        passes = kernels.all_rows_are_shares(table.values(), table.columns(), plain_unit_sum_error);
    });
    for (std::size_t i = 0; i < table.rows() && set == isa::scalar && passes; ++i) {
        const auto row = table.row(i);
        passes =
            *std::ranges::min_element(row) > 0 && abs(std::reduce(row.begin(), row.end()) - 1) < plain_unit_sum_error;
    }
    return passes;
}

template <class Real, class X, class Out>
void batch_logpdf(isa set, const dirichlet_distribution<Real>& d, const table_view<X>& table, std::span<Out> out) {
    constexpr const char* function = "batch::logpdf";
    const dirichlet_density<Real>& density = cache(d);
    check_size(function, "each row of table", table.columns(), d.size());
    check_size(function, "out", out.size(), table.rows());
    bool is_plainly_on_simplex = false;
    if constexpr (all_double<Real, X>) is_plainly_on_simplex = all_rows_are_shares(set, table);
    for (std::size_t i = 0; i < out.size() && !is_plainly_on_simplex; ++i)
        density.check_point(function, {"table", i}, table.row(i));
    constexpr double largest_total = 1e4; // past this, the kernel's terms would cancel in most rows
    const bool suits_kernel = d.size() <= most_kernel_columns && density.total.hi <= largest_total;
    evaluate<all_double<Real, X, Out>>(
        suits_kernel ? if_suited(set, d.alphas()) : isa::scalar, out,
        [&](std::size_t i) { return density.log_at(function, table.row(i)); },
        [&](auto kernels, scalar_form scalar) {
            kernels.dirichlet_kernel(d.alphas(), density.total, density.log_at_mean, table.values().data(), out,
                                     scalar);
        });
}

} // namespace conjugate::detail
