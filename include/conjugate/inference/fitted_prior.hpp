/// @file
/// A fitted Dirichlet as the prior of its own table's rows, or of new rows with the same columns.
///
/// `fit.distribution` has no shape for a column that was empty. These take the fit itself, and a row with all the
/// table's columns. Each throws `std::domain_error` if the fit has no distribution, or if the row is too short, has a
/// negative count, or has a count in a column that was left out. Each cost is linear in the row.
#pragma once

#include <conjugate/detail/fit/fitted_rows.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

namespace conjugate {

/// The belief about the row's die, over the columns in `fit.categories`. Each draw counts `weight` times.
/// @throws std::domain_error unless the weight is finite and not negative.
template <real Real, integer_list Row = counts>
[[nodiscard]] dirichlet_distribution<Real> posterior(const dirichlet_fit<Real>& fit, const Row& data,
                                                     const std::type_identity_t<Real>& weight = 1) {
    const auto& prior = detail::fitted_prior("posterior", fit);
    return posterior(prior, detail::fitted_counts("posterior", fit, data), weight);
}

/// The log of the chance of one ordered sequence with the row's counts.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_sequence_evidence(const dirichlet_fit<Real>& fit, const Row& data) {
    const auto& prior = detail::fitted_prior("log_sequence_evidence", fit);
    return log_sequence_evidence(prior, detail::fitted_counts("log_sequence_evidence", fit, data));
}

/// The log of the chance of the row's counts, in any order.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_counts_evidence(const dirichlet_fit<Real>& fit, const Row& data) {
    const auto& prior = detail::fitted_prior("log_counts_evidence", fit);
    return log_counts_evidence(prior, detail::fitted_counts("log_counts_evidence", fit, data));
}

} // namespace conjugate
