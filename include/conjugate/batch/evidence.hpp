/// @file
/// The evidence of many groups under one prior. Each group has a coin or die of its own, drawn from it.
#pragma once

#include <conjugate/data/table_view.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/batch/evidence.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate::batch {

/// out[i] = log_counts_evidence(prior, groups[i])
/// @throws std::domain_error if the sizes differ.
template <real Real, contiguous_groups Groups = std::initializer_list<trials>, contiguous_output Out>
void log_counts_evidence(const beta_distribution<Real>& prior, const Groups& groups, Out&& out) {
    detail::batch_log_evidence(detail::best_isa(), prior, detail::span_of(groups), detail::span_of(out));
}

/// out[i] = log_counts_evidence(prior, counts(table.row(i)))
/// @throws std::domain_error if the sizes differ, or a cell is negative.
template <real Real, integer Cell, contiguous_output Out>
void log_counts_evidence(const dirichlet_distribution<Real>& prior, const table_view<Cell>& table, Out&& out) {
    detail::batch_log_evidence(detail::best_isa(), prior, table, detail::span_of(out));
}

/// The sum of the groups' log_counts_evidence.
template <real Real, contiguous_groups Groups = std::initializer_list<trials>>
[[nodiscard]] Real total_log_counts_evidence(const beta_distribution<Real>& prior, const Groups& groups) {
    return detail::batch_total_log_evidence(detail::best_isa(), prior, detail::span_of(groups));
}

/// The sum of the rows' log_counts_evidence.
/// @throws std::domain_error if the sizes differ, or a cell is negative.
template <real Real, integer Cell>
[[nodiscard]] Real total_log_counts_evidence(const dirichlet_distribution<Real>& prior, const table_view<Cell>& table) {
    return detail::batch_total_log_evidence(detail::best_isa(), prior, table);
}

} // namespace conjugate::batch
