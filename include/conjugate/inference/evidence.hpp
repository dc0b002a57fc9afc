/// @file
/// The chance of the data with the coin or die integrated out. No cost grows with the number of draws.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/evidence.hpp>
#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/distributions/dirichlet.hpp>
#include <conjugate/special/factorials.hpp>

namespace conjugate {

/// log(B(alpha + s, beta + f) / B(alpha, beta)): the chance of one ordered sequence. It chains across batches.
/// @cost Constant.
template <real Real>
[[nodiscard]] Real log_sequence_evidence(const beta_distribution<Real>& prior, const trials& data) {
    return static_cast<Real>(detail::log_sequence_mass<detail::working<Real>>(detail::cells_of(data), data.total(),
                                                                              detail::cache(prior).shapes()));
}

/// log(B(alpha + c) / B(alpha)): the chance of one ordered sequence. It chains across batches.
/// @throws std::domain_error if the sizes differ.
/// @cost Linear in the categories.
template <real Real>
[[nodiscard]] Real log_sequence_evidence(const dirichlet_distribution<Real>& prior, const counts& data) {
    detail::check_size("log_sequence_evidence", "data", data.size(), prior.size());
    return static_cast<Real>(detail::log_sequence_mass<detail::working<Real>>(data, data.total(), prior.alphas()));
}

/// The log of the chance of these totals in any order: the beta-binomial's logpdf.
/// @cost Constant.
template <real Real> [[nodiscard]] Real log_counts_evidence(const beta_distribution<Real>& prior, const trials& data) {
    return static_cast<Real>(detail::log_compound<detail::working<Real>>(detail::cells_of(data), data.total(),
                                                                         detail::cache(prior).shapes()));
}

/// The log of the chance of these counts in any order: the Dirichlet-multinomial's logpdf.
/// @throws std::domain_error if the sizes differ.
/// @cost Linear in the categories.
template <real Real>
[[nodiscard]] Real log_counts_evidence(const dirichlet_distribution<Real>& prior, const counts& data) {
    detail::check_size("log_counts_evidence", "data", data.size(), prior.size());
    return static_cast<Real>(detail::log_compound<detail::working<Real>>(data, data.total(), prior.alphas()));
}

} // namespace conjugate
