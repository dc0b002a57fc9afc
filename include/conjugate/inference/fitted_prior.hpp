/// @file
/// A fit as the prior of its own groups or rows, or of new ones. Each function throws `std::domain_error` if the fit
/// has no distribution.
///
/// A fitted Dirichlet has no shape for a column that was empty, but these take a row with all the table's columns. They
/// also throw if the row is too short, has a negative count, or has a count in a column that was left out. Each cost is
/// linear in the row.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/fit/fitted_rows.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

namespace conjugate {

/// The belief about the group's rate. Each trial counts `weight` times.
/// @throws std::domain_error unless the weight is finite and not negative.
template <real Real>
[[nodiscard]] beta_distribution<Real> posterior(const beta_fit<Real>& fit, const trials& data,
                                                const std::type_identity_t<Real>& weight = 1) {
    return posterior(detail::fitted_prior("posterior", fit), data, weight);
}

/// The log of the chance of one ordered sequence with the group's totals.
template <real Real> [[nodiscard]] Real log_sequence_evidence(const beta_fit<Real>& fit, const trials& data) {
    return log_sequence_evidence(detail::fitted_prior("log_sequence_evidence", fit), data);
}

/// The log of the chance of the group's totals, in any order.
template <real Real> [[nodiscard]] Real log_counts_evidence(const beta_fit<Real>& fit, const trials& data) {
    return log_counts_evidence(detail::fitted_prior("log_counts_evidence", fit), data);
}

/// The belief about the row's die, over the columns in `fit.categories`. Each draw counts `weight` times.
/// @throws std::domain_error unless the weight is finite and not negative.
template <real Real, integer_list Row = counts>
[[nodiscard]] dirichlet_distribution<Real> posterior(const dirichlet_fit<Real>& fit, Row&& data,
                                                     const std::type_identity_t<Real>& weight = 1) {
    const auto& prior = detail::fitted_prior("posterior", fit);
    return posterior(prior, detail::fitted_counts("posterior", fit, detail::readable(data)), weight);
}

/// The log of the chance of one ordered sequence with the row's counts.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_sequence_evidence(const dirichlet_fit<Real>& fit, Row&& data) {
    const auto& prior = detail::fitted_prior("log_sequence_evidence", fit);
    return log_sequence_evidence(prior, detail::fitted_counts("log_sequence_evidence", fit, detail::readable(data)));
}

/// The log of the chance of the row's counts, in any order.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_counts_evidence(const dirichlet_fit<Real>& fit, Row&& data) {
    const auto& prior = detail::fitted_prior("log_counts_evidence", fit);
    return log_counts_evidence(prior, detail::fitted_counts("log_counts_evidence", fit, detail::readable(data)));
}

/// @cond
template <class Distribution, class Data = trials>
void posterior(const std::optional<Distribution>&, Data&&) = delete; // pass the fit itself, not fit.distribution
/// @endcond

} // namespace conjugate
