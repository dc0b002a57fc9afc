/// @file
/// Log-densities at many points.
#pragma once

#include <conjugate/data/table_view.hpp>
#include <conjugate/detail/batch/densities.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::batch {

/// out[i] = logpdf(d, xs[i])
/// @throws std::domain_error if the sizes differ, or a point is NaN.
template <real Real, contiguous_numbers Xs = std::initializer_list<Real>, contiguous_output Out>
void logpdf(const beta_distribution<Real>& d, const Xs& xs, Out&& out) {
    detail::batch_logpdf(detail::best_isa(), d, detail::span_of(xs), detail::span_of(out));
}

/// out[i] = logpdf(d, table.row(i))
/// @throws std::domain_error if the sizes differ, or the scalar form would refuse a row.
template <real Real, number X, contiguous_output Out>
void logpdf(const dirichlet_distribution<Real>& d, const table_view<X>& table, Out&& out) {
    detail::batch_logpdf(detail::best_isa(), d, table, detail::span_of(out));
}

} // namespace conjugate::batch
