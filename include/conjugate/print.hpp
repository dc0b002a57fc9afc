/// @file
/// Printing with `<<`, in the form that would construct the value. Numbers follow the stream's own settings, and
/// `std::setw` applies to the whole value.
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/data/table_view.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/support/print.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/inference/estimate.hpp>
#include <conjugate/inference/fit_result.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

namespace conjugate {

/// Prints as `trials{successes(7), failures(3)}`.
inline std::ostream& operator<<(std::ostream& out, const trials& data) {
    return detail::print(out, "trials{successes(", data.successes(), "), failures(", data.failures(), ")}");
}

/// Prints as `counts{3, 2, 1}`.
inline std::ostream& operator<<(std::ostream& out, const counts& data) { return detail::print(out, "counts", data); }

/// Prints as `frequencies{{1, 9}, {2, 4}}`.
inline std::ostream& operator<<(std::ostream& out, const frequencies& data) {
    std::vector<std::array<std::int64_t, 2>> classes;
    for (const auto [times, categories] : data) classes.push_back({times, categories});
    return detail::print(out, "frequencies", classes);
}

/// Prints as `table_view({1, 2, 3, 4}, 2)`.
template <class Cell> std::ostream& operator<<(std::ostream& out, const table_view<Cell>& table) {
    return detail::print(out, "table_view(", table.values(), ", ", table.columns(), ")");
}

/// Prints as `[0.25, 0.75]`.
template <class T> std::ostream& operator<<(std::ostream& out, const interval<T>& range) {
    return detail::print(out, "[", range.lower, ", ", range.upper, "]");
}

/// Prints as `bernoulli_distribution(0.5)`.
template <class Real> std::ostream& operator<<(std::ostream& out, const bernoulli_distribution<Real>& d) {
    return detail::print(out, "bernoulli_distribution(", d.p(), ")");
}

/// Prints as `binomial_distribution(10, 0.5)`.
template <class Real> std::ostream& operator<<(std::ostream& out, const binomial_distribution<Real>& d) {
    return detail::print(out, "binomial_distribution(", d.n(), ", ", d.p(), ")");
}

/// Prints as `categorical_distribution({0.25, 0.75})`.
template <class Real> std::ostream& operator<<(std::ostream& out, const categorical_distribution<Real>& d) {
    return detail::print(out, "categorical_distribution(", d.probabilities(), ")");
}

/// Prints as `multinomial_distribution(10, {0.25, 0.75})`.
template <class Real> std::ostream& operator<<(std::ostream& out, const multinomial_distribution<Real>& d) {
    return detail::print(out, "multinomial_distribution(", d.n(), ", ", d.probabilities(), ")");
}

/// Prints as `beta_distribution(2, 3)`.
template <class Real> std::ostream& operator<<(std::ostream& out, const beta_distribution<Real>& d) {
    return detail::print(out, "beta_distribution(", d.alpha(), ", ", d.beta(), ")");
}

/// Prints as `beta_binomial_distribution(10, 2, 3)`.
template <class Real> std::ostream& operator<<(std::ostream& out, const beta_binomial_distribution<Real>& d) {
    return detail::print(out, "beta_binomial_distribution(", d.n(), ", ", d.alpha(), ", ", d.beta(), ")");
}

/// Prints as `dirichlet_distribution({2, 3})`.
template <class Real> std::ostream& operator<<(std::ostream& out, const dirichlet_distribution<Real>& d) {
    return detail::print(out, "dirichlet_distribution(", d.alphas(), ")");
}

/// Prints as `dirichlet_multinomial_distribution(10, {2, 3})`.
template <class Real> std::ostream& operator<<(std::ostream& out, const dirichlet_multinomial_distribution<Real>& d) {
    return detail::print(out, "dirichlet_multinomial_distribution(", d.n(), ", ", d.alphas(), ")");
}

/// Prints as `120 [104, 150]`: the value, and then the interval.
inline std::ostream& operator<<(std::ostream& out, const estimate& guess) {
    return detail::print(out, guess.value, " [", guess.lower, ", ", guess.upper, "]");
}

/// Prints as `unlabelled`.
inline std::ostream& operator<<(std::ostream& out, evidence kind) {
    constexpr std::array names{"replicate", "labelled", "unlabelled"};
    return out << names.at(static_cast<std::size_t>(kind));
}

/// Prints as `converged`.
inline std::ostream& operator<<(std::ostream& out, fit_status status) {
    constexpr std::array names{"converged", "infinite_concentration", "zero_concentration", "not_identified",
                               "iteration_limit"};
    return out << names.at(static_cast<std::size_t>(status));
}

} // namespace conjugate
