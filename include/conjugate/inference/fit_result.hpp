#pragma once

#include <conjugate/distributions/dirichlet.hpp>

namespace conjugate {

enum class fit_status {
    converged,              ///< the likelihood has a finite maximum, and this is it
    infinite_concentration, ///< the groups differ no more than chance allows: one shared rate fits best
    zero_concentration,     ///< each group falls wholly in one category
    not_identified,         ///< the data say nothing about the concentration
    iteration_limit         ///< the search ended before it found the maximum
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET {

/// A maximum-likelihood Beta. With no finite maximum, `mean` and `log_likelihood` are those of the limit.
template <real Real = double> struct beta_fit {
    fit_status status;
    std::optional<beta_distribution<Real>> distribution; ///< present just when converged
    Real mean;
    Real log_likelihood;
};

/// A maximum-likelihood Dirichlet over the columns in `categories`, which `mean` follows too.
template <real Real = double> struct dirichlet_fit {
    fit_status status;
    std::optional<dirichlet_distribution<Real>> distribution; ///< present just when converged
    std::vector<Real> mean;
    Real log_likelihood;
    std::vector<std::size_t> categories; ///< the table's columns, less those that are empty
};

} // namespace conjugate::inline CONJUGATE_TARGET
