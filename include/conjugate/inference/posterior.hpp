// The conjugate updates, and what a belief predicts.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/categorical.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>

namespace conjugate::inline CONJUGATE_TARGET {

/// Beta(alpha + s, beta + f)
template <real Real>
[[nodiscard]] beta_distribution<Real> posterior(const beta_distribution<Real>& prior, const trials& data) {
    return {prior.alpha() + detail::to<Real>(data.successes()), prior.beta() + detail::to<Real>(data.failures())};
}

/// Dirichlet(alpha + c)
template <real Real>
[[nodiscard]] dirichlet_distribution<Real> posterior(const dirichlet_distribution<Real>& prior, const counts& data) {
    detail::check_size("posterior", "data", data.size(), prior.size());
    return dirichlet_distribution<Real>(detail::tabulate<Real>(
        prior.size(), [&](std::size_t i) -> Real { return prior.alphas()[i] + detail::to<Real>(data[i]); }));
}

/// The next trial.
template <real Real> [[nodiscard]] bernoulli_distribution<Real> predictive(const beta_distribution<Real>& d) {
    return bernoulli_distribution<Real>(mean(d));
}

/// The successes in the next n trials.
template <real Real>
[[nodiscard]] beta_binomial_distribution<Real> predictive(const beta_distribution<Real>& d, count n) {
    return {n.checked("predictive", "n"), d.alpha(), d.beta()};
}

/// The next draw.
template <real Real> [[nodiscard]] categorical_distribution<Real> predictive(const dirichlet_distribution<Real>& d) {
    return categorical_distribution<Real>(mean(d));
}

/// The counts of the next n draws.
template <real Real>
[[nodiscard]] dirichlet_multinomial_distribution<Real> predictive(const dirichlet_distribution<Real>& d, count n) {
    return {n.checked("predictive", "n"), d.alphas()};
}

} // namespace conjugate::inline CONJUGATE_TARGET
