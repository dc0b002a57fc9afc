/// @file
/// Log-densities at many points.
#pragma once

#include <conjugate/data/tables.hpp>
#include <conjugate/detail/batch/densities.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::batch {

/// out[i] = logpdf(d, xs[i])
/// @throws std::domain_error if the sizes differ, or a point is NaN.
template <real Real, contiguous_numbers Xs = std::initializer_list<Real>, contiguous_output Out>
void logpdf(const beta_distribution<Real>& d, const Xs& xs, Out&& out) {
    detail::batch_logpdf(detail::best_isa(), d, detail::span_of(xs), detail::span_of(out));
}

/// out[i] = logpdf(d, row i of the table). Any table but a `table_view` is first copied into whole rows.
/// @throws std::domain_error if the sizes differ, or the scalar form would refuse a row.
template <real Real, number_table Table, contiguous_output Out>
void logpdf(const dirichlet_distribution<Real>& d, Table&& table, Out&& out) {
    detail::with_whole_rows("batch::logpdf", detail::readable_table(table), d.size(), [&](const auto& rows) {
        detail::batch_logpdf(detail::best_isa(), d, rows, detail::span_of(out));
    });
}

} // namespace conjugate::batch
