/// @file
/// A fit as the prior of its own groups or rows, or of new ones. Each function throws `std::domain_error` if the fit
/// has no distribution.
///
/// A fitted Dirichlet has no shape for a column that was empty, but these take a row with all the table's columns. They
/// also throw if the row is too short, has a negative count, or has a count in a column that was left out. A result
/// with one entry for each category follows `fit.categories`. Each cost is linear in the row.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/fit/fitted_rows.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

namespace conjugate {

/// The belief about a group's rate, or a row's die. Each observation counts `weight` times.
/// @throws std::domain_error unless the weight is finite and not negative.
template <any_fit Fit, class Data = typename Fit::data_type>
[[nodiscard]] auto posterior(const Fit& fit, Data&& data, const typename Fit::real_type& weight = 1) {
    return posterior(detail::fitted_prior("posterior", fit), detail::fitted_data("posterior", fit, data), weight);
}

/// The belief with its evidence faded towards the fit.
template <class Belief, any_fit Fit>
[[nodiscard]] Belief discount(const Belief& belief, const Fit& fit, const typename Fit::real_type& factor) {
    return discount(belief, detail::fitted_prior("discount", fit), factor);
}

/// The distribution of a new group's first observation.
template <any_fit Fit> [[nodiscard]] auto predictive(const Fit& fit) {
    return predictive(detail::fitted_prior("predictive", fit));
}

/// The distribution of a new group's totals after n observations.
template <any_fit Fit> [[nodiscard]] auto predictive(const Fit& fit, count n) {
    return predictive(detail::fitted_prior("predictive", fit), n);
}

/// The chance that the group's next trial has that outcome.
template <real Real, std::integral Outcome>
[[nodiscard]] Real predictive_probability(const beta_fit<Real>& fit, const trials& data, Outcome success) {
    return predictive_probability(detail::fitted_prior("predictive_probability", fit), data, success);
}

/// The chance that the row's next draw is in that column of the table. It is 0 for a column that was left out.
template <real Real>
[[nodiscard]] Real predictive_probability(const dirichlet_fit<Real>& fit, const counts& data, count column) {
    constexpr const char* function = "predictive_probability";
    const counts kept = detail::fitted_data(function, fit, data);
    const auto place =
        std::ranges::find(fit.categories, detail::checked_index(function, "column", column, data.size()));
    if (place == fit.categories.end()) return Real(0);
    return predictive_probability(detail::fitted_prior(function, fit), kept, place - fit.categories.begin());
}

/// The log of the chance of one ordered sequence with the group's totals.
template <any_fit Fit, class Data = typename Fit::data_type>
[[nodiscard]] typename Fit::real_type log_sequence_evidence(const Fit& fit, Data&& data) {
    constexpr const char* function = "log_sequence_evidence";
    return log_sequence_evidence(detail::fitted_prior(function, fit), detail::fitted_data(function, fit, data));
}

/// The log of the chance of the group's totals, in any order.
template <any_fit Fit, class Data = typename Fit::data_type>
[[nodiscard]] typename Fit::real_type log_counts_evidence(const Fit& fit, Data&& data) {
    constexpr const char* function = "log_counts_evidence";
    return log_counts_evidence(detail::fitted_prior(function, fit), detail::fitted_data(function, fit, data));
}

/// The derivatives of either log evidence by the fitted shapes.
template <any_fit Fit, class Data = typename Fit::data_type>
[[nodiscard]] auto evidence_gradient(const Fit& fit, Data&& data) {
    constexpr const char* function = "evidence_gradient";
    return evidence_gradient(detail::fitted_prior(function, fit), detail::fitted_data(function, fit, data));
}

/// @cond
template <class Distribution, class Data = trials>
void posterior(const std::optional<Distribution>&, Data&&) = delete; // pass the fit itself, not fit.distribution
/// @endcond

} // namespace conjugate
