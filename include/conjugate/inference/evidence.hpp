/// @file
/// The chance of the data with the coin or die integrated out. No cost grows with the number of draws.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/gamma/evidence_slopes.hpp>
#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/distributions/dirichlet.hpp>
#include <conjugate/special/factorials.hpp>

namespace conjugate {

/// log(B(alpha + s, beta + f) / B(alpha, beta)): the chance of one ordered sequence. For two batches, add the
/// first's under the prior to the second's under the posterior.
/// @cost Constant.
template <real Real>
[[nodiscard]] Real log_sequence_evidence(const beta_distribution<Real>& prior, const trials& data) {
    return static_cast<Real>(detail::log_sequence_mass(data.successes(), data.failures(), detail::cache(prior)));
}

/// log(B(alpha + c) / B(alpha)): the chance of one ordered sequence. For two batches, add the
/// first's under the prior to the second's under the posterior.
/// @param prior The belief before the data.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if the sizes differ, a count is negative, or their total is past 2^63 - 1.
/// @cost Linear in the categories. Nothing is allocated for a list that is read in place.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_sequence_evidence(const dirichlet_distribution<Real>& prior, Row&& data) {
    const auto& cells = detail::readable(data);
    const std::int64_t n = detail::checked_draws("log_sequence_evidence", cells, prior.size());
    return static_cast<Real>(detail::log_sequence_mass(cells, n, detail::cache(prior)));
}

/// The log of the chance of these totals in any order: the beta-binomial's logpdf.
/// @cost Constant.
template <real Real> [[nodiscard]] Real log_counts_evidence(const beta_distribution<Real>& prior, const trials& data) {
    const auto& coin = detail::cache(prior);
    return static_cast<Real>(detail::log_compound(detail::cells_of(data), data.total(), coin.shapes(), coin.total));
}

/// The log of the chance of these counts in any order: the Dirichlet-multinomial's logpdf.
/// @param prior The belief before the data.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if the sizes differ, a count is negative, or their total is past 2^63 - 1.
/// @cost Linear in the categories. Nothing is allocated for a list that is read in place.
template <real Real, integer_list Row = counts>
[[nodiscard]] Real log_counts_evidence(const dirichlet_distribution<Real>& prior, Row&& data) {
    const auto& cells = detail::readable(data);
    const std::int64_t n = detail::checked_draws("log_counts_evidence", cells, prior.size());
    return static_cast<Real>(detail::log_compound(cells, n, prior.alphas(), detail::cache(prior).total));
}

/// The derivatives of either log evidence by alpha and by beta. The first is
/// digamma(alpha + s) - digamma(alpha) - digamma(alpha + beta + n) + digamma(alpha + beta), but it is not computed so,
/// which would lose every digit once the shapes dwarf the counts.
/// @cost Constant.
template <real Real>
[[nodiscard]] std::array<Real, 2> evidence_gradient(const beta_distribution<Real>& prior, const trials& data) {
    std::array<Real, 2> slopes{Real(0), Real(0)};
    detail::store_evidence_slopes(detail::cells_of(data), data.total(), detail::cache(prior).shapes(),
                                  detail::cache(prior).total, slopes.data());
    return slopes;
}

/// The derivatives of either log evidence by each alpha_i:
/// digamma(alpha_i + c_i) - digamma(alpha_i) - digamma(A + n) + digamma(A).
/// @param prior The belief before the data.
/// @param data A `counts`, or any list of integers.
/// @throws std::domain_error if the sizes differ, a count is negative, or their total is past 2^63 - 1.
/// @cost Linear in the categories.
template <real Real, integer_list Row = counts>
[[nodiscard]] std::vector<Real> evidence_gradient(const dirichlet_distribution<Real>& prior, Row&& data) {
    const auto& cells = detail::readable(data);
    const std::int64_t n = detail::checked_draws("evidence_gradient", cells, prior.size());
    std::vector<Real> slopes(prior.size(), Real(0));
    detail::store_evidence_slopes(cells, n, prior.alphas(), detail::cache(prior).total, slopes.data());
    return slopes;
}

} // namespace conjugate
