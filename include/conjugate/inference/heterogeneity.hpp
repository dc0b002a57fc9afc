/// @file
/// Do the groups differ at all?
#pragma once

#include <conjugate/data/table_view.hpp>
#include <conjugate/detail/compare/heterogeneity.hpp>
#include <conjugate/inference/evidence.hpp>

namespace conjugate {

/// The log Bayes factor of a rate for each group against one shared rate, all drawn from the prior: the sum of the
/// groups' log sequence evidences, less that of their total.
/// @returns A number above 0 if the data favour separate rates.
/// @throws std::domain_error if the groups' total is past 2^63 - 1.
/// @cost Linear in the groups.
template <real Real, group_list Groups = std::initializer_list<trials>>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const beta_distribution<Real>& prior, const Groups& groups) {
    return static_cast<Real>(
        detail::log_heterogeneity<detail::working<Real>>(detail::cache(prior).shapes(), groups, trials()));
}

/// The same for a range of `counts`: a die for each group against one shared die.
/// @throws std::domain_error if a group's size is not the prior's.
template <real Real, class Groups = std::initializer_list<counts>>
requires std::ranges::forward_range<const Groups> && std::same_as<element_of<Groups>, counts>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_distribution<Real>& prior, const Groups& groups) {
    return static_cast<Real>(
        detail::log_heterogeneity<detail::working<Real>>(prior.alphas(), groups, counts::zeros(prior.size())));
}

/// The same for the rows of a table.
/// @throws std::domain_error if a row's size is not the prior's, or a cell is negative.
template <real Real, integer Cell>
[[nodiscard]] Real log_heterogeneity_bayes_factor(const dirichlet_distribution<Real>& prior,
                                                  const table_view<Cell>& table) {
    constexpr const char* function = "log_heterogeneity_bayes_factor";
    detail::check_size(function, "each row of table", table.columns(), prior.size());
    detail::check_counts(function, table, detail::union_of_bits(table.values()));
    return log_heterogeneity_bayes_factor(
        prior, detail::tabulate<counts>(table.rows(), [&](std::size_t i) { return counts(table.row(i)); }));
}

} // namespace conjugate
