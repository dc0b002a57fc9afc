// Log-densities at many points.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/data/table_view.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Kernels>
void beta_kernel(Kernels kernels, const beta_density<double>& shapes, const double* xs, std::span<double> out,
                 scalar_form scalar) {
    // Here no term of the plain formula, which costs half as much, can pass the tolerated cancellation.
    if (shapes.total.hi <= 24) {
        const double log_b = log_beta_of(shapes.a, shapes.b);
        if (abs(log_b) <= 12) return plain_beta_kernel(kernels, shapes.a, shapes.b, log_b, xs, out, scalar);
    }
    saddle_beta_kernel(kernels, shapes.a, shapes.b, shapes.total, shapes.log_at_mean().value, xs, out, scalar);
}

template <class Real, class X, class Out>
void batch_logpdf(isa set, const beta_distribution<Real>& d, std::span<X> xs, std::span<Out> out) {
    constexpr const char* function = "batch::logpdf";
    check_size(function, "out", out.size(), xs.size());
    if (!quickly_within(set, xs, -infinity<double>(), infinity<double>()))
        for (std::size_t i = 0; i < xs.size(); ++i) check_number(function, {"xs", i}, xs[i]);
    evaluate<all_double<Real, X, Out>>(
        if_suited(set, shapes_of(d)), out, [&](std::size_t i) { return log_density(function, d, to<Real>(xs[i])); },
        [&](auto kernels, scalar_form scalar) { beta_kernel(kernels, cache(d), xs.data(), out, scalar); });
}

/// Whether a row is positive and sums to 1 with room to spare, which a plain sum can tell.
template <class X> bool plainly_on_simplex(std::span<const X> row) {
    if constexpr (all_double<X>) {
        double sum = 0;
        double least = 1;
        for (const double x : row) {
            sum += x;
            least = std::min(least, x);
        }
        return least > 0 && abs(sum - 1) < 1e-9;
    }
    return false;
}

template <class Real, class X, class Out>
void batch_logpdf(isa set, const dirichlet_distribution<Real>& d, const table_view<X>& table, std::span<Out> out) {
    constexpr const char* function = "batch::logpdf";
    check_size(function, "each row of table", table.columns(), d.size());
    check_size(function, "out", out.size(), table.rows());
    for (std::size_t i = 0; i < out.size(); ++i)
        if (!all_double<Real> || !plainly_on_simplex(table.row(i)))
            check_point(function, {"table", i}, d, table.row(i));
    evaluate<all_double<Real, X, Out>>(
        if_suited(set, d.alphas()), out, [&](std::size_t i) { return log_density(function, d, table.row(i)); },
        [&](auto kernels, scalar_form scalar) {
            dirichlet_kernel(kernels, d.alphas(), cache(d).total, cache(d).log_at_mean, table.values().data(), out,
                             scalar);
        });
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET::batch {

/// out[i] = logpdf(d, xs[i])
template <real Real, contiguous_numbers Xs = std::initializer_list<Real>, contiguous_output Out>
void logpdf(const beta_distribution<Real>& d, const Xs& xs, Out&& out) {
    detail::batch_logpdf(detail::best_isa(), d, detail::span_of(xs), detail::span_of(out));
}

/// out[i] = logpdf(d, table.row(i))
template <real Real, number X, contiguous_output Out>
void logpdf(const dirichlet_distribution<Real>& d, const table_view<X>& table, Out&& out) {
    detail::batch_logpdf(detail::best_isa(), d, table, detail::span_of(out));
}

} // namespace conjugate::inline CONJUGATE_TARGET::batch
