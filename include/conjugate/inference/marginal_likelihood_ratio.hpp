/// @file
/// n draws showed k categories. How does a symmetric Dirichlet over K >= k fare against one over just those k?
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/unseen/census_ratio.hpp>
#include <conjugate/inference/evidence_kind.hpp>
#include <conjugate/special/factorials.hpp>

namespace conjugate {

/// The log of the evidence with K categories over the evidence with k. With a = k alpha and A = K alpha, the ratio is:
///
///     replicate    Gamma(n + A) Gamma(2n + a) / (Gamma(2n + A) Gamma(n + a))
///     labelled     Gamma(A) Gamma(n + a) / (Gamma(a) Gamma(n + A))
///     unlabelled   C(K, k) times labelled
///
/// @param n The number of draws.
/// @param k The number of categories that they showed.
/// @param K The number of categories that is assumed.
/// @param kind Which of the three ratios.
/// @param alpha The shape of each category.
/// @throws std::domain_error unless k <= n, k <= K, k > 0 after any draw, and alpha is positive and finite.
/// @cost Constant.
template <number Alpha = double>
[[nodiscard]] common_real<Alpha> log_marginal_likelihood_ratio(count n, count k, count K, evidence kind,
                                                               const Alpha& alpha = 1) {
    return static_cast<common_real<Alpha>>(
        detail::log_census_ratio("log_marginal_likelihood_ratio", n, k, K, kind, alpha));
}

/// The same, from the total and the number observed of a census.
template <number Alpha = double, counts_or_frequencies Census = counts>
[[nodiscard]] common_real<Alpha> log_marginal_likelihood_ratio(const Census& data, count K, evidence kind,
                                                               const Alpha& alpha = 1) {
    return log_marginal_likelihood_ratio(data.total(), data.observed(), K, kind, alpha);
}

/// The ratio itself: the exponential of log_marginal_likelihood_ratio(), whose arguments it takes.
template <number Alpha = double>
[[nodiscard]] common_real<Alpha> marginal_likelihood_ratio(count n, count k, count K, evidence kind,
                                                           const Alpha& alpha = 1) {
    return detail::from_log<common_real<Alpha>>(
        detail::log_census_ratio("marginal_likelihood_ratio", n, k, K, kind, alpha));
}

/// The same, from the total and the number observed of a census.
template <number Alpha = double, counts_or_frequencies Census = counts>
[[nodiscard]] common_real<Alpha> marginal_likelihood_ratio(const Census& data, count K, evidence kind,
                                                           const Alpha& alpha = 1) {
    return marginal_likelihood_ratio(data.total(), data.observed(), K, kind, alpha);
}

} // namespace conjugate
