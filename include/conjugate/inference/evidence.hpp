// The chance of the data with the coin or die integrated out.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/dirichlet.hpp>
#include <conjugate/special/factorials.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Prior, class Data> auto log_evidence(const char* function, const Prior& prior, const Data& data) {
    check_size(function, "data", cells_of(data).size(), shapes_of(prior).size());
    return log_compound<typename Prior::real_type>(cells_of(data), data.total(), shapes_of(prior));
}

/// Both terms are negative, so nothing cancels.
template <class Prior, class Data>
auto log_ordered_evidence(const char* function, const Prior& prior, const Data& data) {
    using W = working<typename Prior::real_type>;
    return W(log_evidence(function, prior, data) - log_arrangements<plain<W>>(cells_of(data), data.total()).value);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// log(B(alpha + s, beta + f) / B(alpha, beta)): the chance of one ordered sequence. It chains across batches.
template <real Real>
[[nodiscard]] Real log_sequence_evidence(const beta_distribution<Real>& prior, const trials& data) {
    return static_cast<Real>(detail::log_ordered_evidence("log_sequence_evidence", prior, data));
}

/// log(B(alpha + c) / B(alpha)): the chance of one ordered sequence. It chains across batches.
template <real Real>
[[nodiscard]] Real log_sequence_evidence(const dirichlet_distribution<Real>& prior, const counts& data) {
    return static_cast<Real>(detail::log_ordered_evidence("log_sequence_evidence", prior, data));
}

/// The chance of these totals in any order: the beta-binomial's logpdf.
template <real Real> [[nodiscard]] Real log_counts_evidence(const beta_distribution<Real>& prior, const trials& data) {
    return static_cast<Real>(detail::log_evidence("log_counts_evidence", prior, data));
}

/// The chance of these counts in any order: the Dirichlet-multinomial's logpdf.
template <real Real>
[[nodiscard]] Real log_counts_evidence(const dirichlet_distribution<Real>& prior, const counts& data) {
    return static_cast<Real>(detail::log_evidence("log_counts_evidence", prior, data));
}

} // namespace conjugate::inline CONJUGATE_TARGET
