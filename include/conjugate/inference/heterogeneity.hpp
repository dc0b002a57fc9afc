/// @file
/// Do the groups differ at all?
#pragma once

#include <conjugate/core/real.hpp>
#include <conjugate/detail/compare/heterogeneity.hpp>
#include <conjugate/detail/fit/fitted_rows.hpp>
#include <conjugate/inference/evidence.hpp>

namespace conjugate {

/// The log Bayes factor of a rate for each group against one shared rate, all drawn from the prior: the sum of the
/// groups' log sequence evidences, less that of their total.
/// @returns A number above 0 if the data favour separate rates.
/// @throws std::domain_error if the groups' total is past 2^63 - 1.
/// @cost Linear in the groups.
template <real Real, group_list Groups = std::initializer_list<trials>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const beta_distribution<Real>& prior, Groups&& groups) {
    return static_cast<Real>(detail::log_heterogeneity_of_coins("log_heterogeneity_bayes_factor", detail::cache(prior),
                                                                detail::readable(groups)));
}

/// The log Bayes factor, for the rows of a table, of a die for each row against one shared die.
/// @throws std::domain_error if a row's size is not the prior's, a cell is negative, or their total is past 2^63 - 1.
/// @cost Linear in the categories, and in the cells that the table stores.
template <real Real, count_table Table = std::initializer_list<counts>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_distribution<Real>& prior, Table&& table) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    return detail::with_rows(function, detail::readable_table(table), [&](auto cells, std::size_t rows) {
        detail::check_width(function, cells, rows, prior.size());
        detail::check_counts(function, cells, rows);
        return static_cast<Real>(
            detail::log_heterogeneity<detail::working<Real>>(function, prior.alphas(), cells, rows));
    });
}

/// The factor for groups, with a fit as the prior.
/// @throws std::domain_error if the fit has no distribution.
template <real Real, group_list Groups = std::initializer_list<trials>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const beta_fit<Real>& fit, Groups&& groups) {
    return log_heterogeneity_bayes_factor(detail::fitted_prior("log_heterogeneity_bayes_factor", fit), groups);
}

/// The factor for rows with all the columns of the fitted table, with the fit as the prior.
/// @throws std::domain_error if the fit has no distribution, or a row has a count in a column that it left out.
template <real Real, count_table Table = std::initializer_list<counts>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_fit<Real>& fit, Table&& table) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    const auto& alphas = detail::fitted_prior(function, fit).alphas();
    const auto kept = detail::fitted_rows(function, fit, table);
    return static_cast<Real>(
        detail::log_heterogeneity<detail::working<Real>>(function, alphas, kept.cells(), kept.rows()));
}

} // namespace conjugate
