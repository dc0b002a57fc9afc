/// @file
/// What a fit returns.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate {

/// Whether a fit found a maximum, and why not.
enum class fit_status {
    converged,              ///< The likelihood has a finite maximum, and this is it.
    infinite_concentration, ///< The groups differ no more than chance allows: one shared rate fits best.
    zero_concentration,     ///< Each group falls wholly in one category.
    not_identified,         ///< The data say nothing about the concentration.
    iteration_limit         ///< The search ended before it found the maximum.
};

/// A maximum-likelihood Beta. With no finite maximum, `mean` and `log_likelihood` are those of the limit.
template <real Real = double> struct beta_fit {
    using real_type = Real;   ///< The type of its numbers.
    using data_type = trials; ///< What one group is.

    fit_status status;                                   ///< Whether there is a maximum.
    std::optional<beta_distribution<Real>> distribution; ///< Present just when converged.
    Real mean;                                           ///< The fitted mean.
    Real log_likelihood;                                 ///< The maximum, with any binomial coefficients.
};

/// A maximum-likelihood Dirichlet over the columns in `categories`, which `mean` follows too.
template <real Real = double> struct dirichlet_fit {
    using real_type = Real;   ///< The type of its numbers.
    using data_type = counts; ///< What one row is.

    fit_status status;                                        ///< Whether there is a maximum.
    std::optional<dirichlet_distribution<Real>> distribution; ///< Present just when converged.
    std::vector<Real> mean;                                   ///< The fitted mean, or its limit.
    Real log_likelihood;                 ///< The maximum or its limit, with any multinomial coefficients.
    std::vector<std::size_t> categories; ///< The table's columns, less any that were left out as empty.
};

/// A `beta_fit` or a `dirichlet_fit`.
template <class Fit>
concept any_fit = detail::is_true<std::same_as<Fit, beta_fit<typename Fit::real_type>> ||
                                  std::same_as<Fit, dirichlet_fit<typename Fit::real_type>>>;

} // namespace conjugate
