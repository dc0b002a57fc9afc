/// @file
/// n draws showed k categories. How much likelier are they if there are K >= k categories than if there are just
/// those k? In both cases the shares have a symmetric Dirichlet prior.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/core/evidence_kind.hpp>
#include <conjugate/detail/densities/census_ratio.hpp>
#include <conjugate/detail/rows/census.hpp>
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

/// That value, with n and k taken from a census. A list that is not a `counts` takes time linear in its size.
template <number Alpha = double, any_census Census = counts>
[[nodiscard]] common_real<Alpha> log_marginal_likelihood_ratio(Census&& data, count K, evidence kind,
                                                               const Alpha& alpha = 1) {
    const auto& census = detail::checked_census("log_marginal_likelihood_ratio", data);
    return log_marginal_likelihood_ratio(census.total(), census.observed(), K, kind, alpha);
}

/// The ratio itself: the exponential of log_marginal_likelihood_ratio(), whose arguments it takes.
template <number Alpha = double>
[[nodiscard]] common_real<Alpha> marginal_likelihood_ratio(count n, count k, count K, evidence kind,
                                                           const Alpha& alpha = 1) {
    return detail::from_log<common_real<Alpha>>(
        detail::log_census_ratio("marginal_likelihood_ratio", n, k, K, kind, alpha));
}

/// That value, with n and k taken from a census. A list that is not a `counts` takes time linear in its size.
template <number Alpha = double, any_census Census = counts>
[[nodiscard]] common_real<Alpha> marginal_likelihood_ratio(Census&& data, count K, evidence kind,
                                                           const Alpha& alpha = 1) {
    const auto& census = detail::checked_census("marginal_likelihood_ratio", data);
    return marginal_likelihood_ratio(census.total(), census.observed(), K, kind, alpha);
}

/// @cond
// The kind has no default. The compiler shows the line of a deleted function, and so the cure beside it.
template <class Census = counts>
void marginal_likelihood_ratio(Census&&, count) = delete; // add evidence::replicate, labelled or unlabelled
template <class Census = counts>
void log_marginal_likelihood_ratio(Census&&, count) = delete;     // add evidence::replicate, labelled or unlabelled
void marginal_likelihood_ratio(count, count, count) = delete;     // add evidence::replicate, labelled or unlabelled
void log_marginal_likelihood_ratio(count, count, count) = delete; // add evidence::replicate, labelled or unlabelled
/// @endcond

} // namespace conjugate
