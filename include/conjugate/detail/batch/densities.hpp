// batch::logpdf, on a given instruction set.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/detail/rows/tables.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::detail {

template <class Kernels>
void beta_kernel(Kernels kernels, const beta_density<double>& shapes, const double* xs, std::span<double> out,
                 scalar_form scalar) {
    // Within these, no term of the plain formula, which costs half as much, can pass the tolerated cancellation.
    constexpr double largest_plain_total = 24;
    constexpr double largest_plain_log_beta = 12;
    if (shapes.total.hi <= largest_plain_total) {
        const double log_b = log_beta_of(shapes.a, shapes.b);
        if (abs(log_b) <= largest_plain_log_beta)
            return plain_beta_kernel(kernels, shapes.a, shapes.b, log_b, xs, out, scalar);
    }
    saddle_beta_kernel(kernels, shapes.a, shapes.b, shapes.total, shapes.log_at_mean().value, xs, out, scalar);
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

/// Whether a row is positive and sums to 1 with room to spare, which a plain sum can tell.
template <class X> bool plainly_on_simplex([[maybe_unused]] std::span<const X> row) {
    if constexpr (all_double<X>) {
        constexpr double safe_error = 1e-9; // a tenth of what check_unit_sum allows
        double sum = 0;
        double least = 1;
        for (const double x : row) {
            sum += x;
            least = smaller(least, x);
        }
        return least > 0 && abs(sum - 1) < safe_error;
    }
    return false;
}

template <class Real, class X, class Out>
void batch_logpdf(isa set, const dirichlet_distribution<Real>& d, const table_view<X>& table, std::span<Out> out) {
    constexpr const char* function = "batch::logpdf";
    const dirichlet_density<Real>& density = cache(d);
    check_size(function, "each row of table", table.columns(), d.size());
    check_size(function, "out", out.size(), table.rows());
    for (std::size_t i = 0; i < out.size(); ++i)
        if (!all_double<Real> || !plainly_on_simplex(table.row(i)))
            density.check_point(function, {"table", i}, table.row(i));
    evaluate<all_double<Real, X, Out>>(
        if_suited(set, d.alphas()), out, [&](std::size_t i) { return density.log_at(function, table.row(i)); },
        [&](auto kernels, scalar_form scalar) {
            dirichlet_kernel(kernels, d.alphas(), density.total, density.log_at_mean, table.values().data(), out,
                             scalar);
        });
}

} // namespace conjugate::detail
