/// @file
/// The conjugate updates, and what a belief predicts. Each cost is linear in the categories.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/categorical.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>

namespace conjugate {

/// The belief after the data: Beta(alpha + s, beta + f).
template <real Real>
[[nodiscard]] beta_distribution<Real> posterior(const beta_distribution<Real>& prior, const trials& data) {
    return {prior.alpha() + detail::to<Real>(data.successes()), prior.beta() + detail::to<Real>(data.failures())};
}

/// The belief after the data: Dirichlet(alpha + c).
/// @throws std::domain_error if the sizes differ.
template <real Real>
[[nodiscard]] dirichlet_distribution<Real> posterior(const dirichlet_distribution<Real>& prior, const counts& data) {
    detail::check_size("posterior", "data", data.size(), prior.size());
    return dirichlet_distribution<Real>(detail::tabulate<Real>(
        prior.size(), [&](std::size_t i) -> Real { return prior.alphas()[i] + detail::to<Real>(data[i]); }));
}

/// The distribution of the next trial.
template <real Real> [[nodiscard]] bernoulli_distribution<Real> predictive(const beta_distribution<Real>& d) {
    return bernoulli_distribution<Real>(mean(d));
}

/// The distribution of the successes in the next n trials.
/// @throws std::domain_error if n is negative.
template <real Real>
[[nodiscard]] beta_binomial_distribution<Real> predictive(const beta_distribution<Real>& d, count n) {
    return {detail::checked_count("predictive", "n", n), d.alpha(), d.beta()};
}

/// The distribution of the next draw.
template <real Real> [[nodiscard]] categorical_distribution<Real> predictive(const dirichlet_distribution<Real>& d) {
    return categorical_distribution<Real>(mean(d));
}

/// The distribution of the counts of the next n draws.
/// @throws std::domain_error if n is negative.
template <real Real>
[[nodiscard]] dirichlet_multinomial_distribution<Real> predictive(const dirichlet_distribution<Real>& d, count n) {
    return {detail::checked_count("predictive", "n", n), d.alphas()};
}

} // namespace conjugate
