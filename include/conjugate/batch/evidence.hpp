/// @file
/// The evidence of many groups under one prior. Each group has a coin or die of its own, drawn from it.
#pragma once

#include <conjugate/data/tables.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/fit/fitted_rows.hpp>
#include <conjugate/detail/kernels/evidence.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::batch {

/// out[i] = log_counts_evidence(prior, groups[i])
/// @throws std::domain_error if the sizes differ.
template <real Real, contiguous_groups Groups = std::initializer_list<trials>, contiguous_output Out>
void log_counts_evidence(const beta_distribution<Real>& prior, const Groups& groups, Out&& out) {
    detail::batch_log_evidence(detail::best_isa(), prior, detail::span_of(groups), detail::span_of(out));
}

/// out[i] = log_counts_evidence(prior, row i of the table)
/// @throws std::domain_error if the sizes differ, or a cell is negative.
/// @cost Linear in the cells that the table stores.
template <real Real, count_table Table = std::initializer_list<counts>, contiguous_output Out>
void log_counts_evidence(const dirichlet_distribution<Real>& prior, Table&& table, Out&& out) {
    detail::batch_log_evidence(detail::best_isa(), prior, detail::readable_table(table), detail::span_of(out));
}

/// out[i] = log_counts_evidence(fit, group or row i). A row has all the columns of the fitted table.
/// @throws std::domain_error if the sizes differ, or where the scalar form would.
template <any_fit Fit, class Data = std::initializer_list<typename Fit::data_type>, contiguous_output Out>
void log_counts_evidence(const Fit& fit, Data&& data, Out&& out) {
    const auto& prior = detail::fitted_prior("batch::log_counts_evidence", fit);
    const auto rows = detail::fitted_rows("batch::log_counts_evidence", fit, data);
    detail::batch_log_evidence(detail::best_isa(), prior, rows, detail::span_of(out));
}

/// The sum of the groups' log_counts_evidence.
template <real Real, contiguous_groups Groups = std::initializer_list<trials>>
[[nodiscard]] Real total_log_counts_evidence(const beta_distribution<Real>& prior, const Groups& groups) {
    return detail::batch_total_log_evidence(detail::best_isa(), prior, detail::span_of(groups));
}

/// The sum of the rows' log_counts_evidence.
/// @throws std::domain_error if the sizes differ, or a cell is negative.
template <real Real, count_table Table = std::initializer_list<counts>>
[[nodiscard]] Real total_log_counts_evidence(const dirichlet_distribution<Real>& prior, Table&& table) {
    return detail::batch_total_log_evidence(detail::best_isa(), prior, detail::readable_table(table));
}

/// The sum of the groups' or rows' log_counts_evidence under a fit. A row has all the columns of the fitted table.
/// @throws std::domain_error where the scalar form would.
template <any_fit Fit, class Data = std::initializer_list<typename Fit::data_type>>
[[nodiscard]] typename Fit::real_type total_log_counts_evidence(const Fit& fit, Data&& data) {
    const auto& prior = detail::fitted_prior("batch::total_log_counts_evidence", fit);
    const auto rows = detail::fitted_rows("batch::total_log_counts_evidence", fit, data);
    return detail::batch_total_log_evidence(detail::best_isa(), prior, rows);
}

} // namespace conjugate::batch
