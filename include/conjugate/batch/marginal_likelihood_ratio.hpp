/// @file
/// The ratio of K categories to k, for a run of K.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

namespace conjugate::batch {

/// out[i] = log_marginal_likelihood_ratio(n, k, first_K + i, kind, alpha)
/// @throws std::domain_error where the scalar form would, or if the last K is past 2^63 - 1.
template <number Alpha, contiguous_output Out>
void log_marginal_likelihood_ratio(count n, count k, count first_K, evidence kind, const Alpha& alpha, Out&& out) {
    using Real = common_real<Alpha, element_of<Out>>;
    detail::batch_log_ratio(detail::best_isa(), n, k, first_K, kind, detail::to<Real>(alpha), detail::span_of(out));
}

/// The ratios for a run of K, with n and k taken from a census.
template <number Alpha, contiguous_output Out, any_census Census = counts>
void log_marginal_likelihood_ratio(Census&& data, count first_K, evidence kind, const Alpha& alpha, Out&& out) {
    const auto& census = detail::checked_census("batch::log_marginal_likelihood_ratio", data);
    batch::log_marginal_likelihood_ratio(census.total(), census.observed(), first_K, kind, alpha,
                                         std::forward<Out>(out));
}

} // namespace conjugate::batch
