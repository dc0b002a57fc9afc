/// @file
/// What prior fits my groups? Maximum likelihood, with no starting values, and a status when there is no maximum.
///
/// The fitted shapes are within 1e-8 of the true maximum's, relatively. Each cost is linear in the data. Each
/// `max_iterations` limits the steps of the root finder that refines the concentration, and must be at least 1.
#pragma once

#include <conjugate/data/tables.hpp>
#include <conjugate/data/trials.hpp>
#include <conjugate/detail/fit/inputs.hpp>
#include <conjugate/detail/fit/prior_fitter.hpp>
#include <conjugate/detail/fit/proportion_fitter.hpp>
#include <conjugate/distributions/fit_result.hpp>
#include <conjugate/inference/fitted_prior.hpp>

namespace conjugate {

/// The usual `max_iterations` of a fit: several times what it needs.
inline constexpr int default_max_iterations = 100;

/// The Beta under which the groups' counts are likeliest, each group having a rate of its own drawn from it.
/// @throws std::domain_error if there are no trials at all.
template <group_list Groups = std::initializer_list<trials>>
[[nodiscard]] beta_fit<double> fit_beta_prior(Groups&& groups, count max_iterations = default_max_iterations) {
    constexpr const char* function = "fit_beta_prior";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    const std::vector<trials> rows = detail::copy_of(groups);
    return detail::as_beta_fit(
        detail::prior_fitter(function, detail::group_cells{rows.data()}, rows.size()).fit(limit));
}

/// The Dirichlet under which the rows' counts are likeliest, each row having a die of its own drawn from it.
/// @throws std::domain_error if a cell is negative, or all are 0.
template <count_table Table = std::initializer_list<counts>>
[[nodiscard]] dirichlet_fit<double> fit_dirichlet_prior(Table&& table, count max_iterations = default_max_iterations) {
    constexpr const char* function = "fit_dirichlet_prior";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    return detail::with_rows(function, detail::readable_table(table), [&](auto cells, std::size_t rows) {
        detail::check_counts(function, cells, rows);
        return detail::fit_prior_to_rows(function, cells, rows, limit);
    });
}

/// The likeliest Dirichlet with one shape for all the columns, empty ones too. It gives a chance to any row that wide.
/// @throws std::domain_error if a cell is negative, or all are 0.
template <count_table Table = std::initializer_list<counts>>
[[nodiscard]] dirichlet_fit<double> fit_symmetric_prior(Table&& table, count max_iterations = default_max_iterations) {
    constexpr const char* function = "fit_symmetric_prior";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    return detail::with_rows(function, detail::readable_table(table), [&](auto cells, std::size_t rows) {
        detail::check_counts(function, cells, rows);
        return detail::prior_fitter(function, cells, rows, detail::fitted_shapes::one_for_all).fit(limit);
    });
}

/// The Beta under which the proportions are likeliest.
/// @throws std::domain_error unless there are some, each strictly between 0 and 1.
template <number_list List = std::initializer_list<double>>
requires at_most_double<element_of<List>>
[[nodiscard]] beta_fit<double> fit_beta(List&& proportions, count max_iterations = default_max_iterations) {
    constexpr const char* function = "fit_beta";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    return detail::as_beta_fit(
        detail::proportion_fitter(detail::summarise_proportions(function, detail::readable(proportions)), {0, 1})
            .fit(limit));
}

/// The Dirichlet under which the rows are likeliest, each divided by its sum. Empty rows and columns are left out.
/// @throws std::domain_error unless every other cell is positive and finite.
template <number_table Table>
requires count_table<Table> || at_most_double<cell_of<Table>>
[[nodiscard]] dirichlet_fit<double> fit_dirichlet(Table&& table, count max_iterations = default_max_iterations) {
    constexpr const char* function = "fit_dirichlet";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    return detail::with_rows(function, detail::readable_table(table), [&](auto cells, std::size_t rows) {
        const std::vector<std::size_t> columns = detail::checked_columns(function, cells, rows);
        return detail::proportion_fitter(detail::summarise_rows(function, cells, rows, columns), columns).fit(limit);
    });
}

/// @cond
// Counts given to a fit of proportions, and the other way round.
template <class List>
requires integer_list<List> || group_list<List>
auto fit_beta(List&& /*counts*/, count /*max_iterations*/ = 0) {
    static_assert(!any_list<List>, "fit_beta takes proportions between 0 and 1. For counts, use fit_beta_prior");
    return beta_fit<double>{};
}
template <integer Integer> auto fit_beta(std::initializer_list<Integer> list, count /*max_iterations*/ = 0) {
    return fit_beta(std::span(list));
}
template <number_list List>
void fit_beta_prior(List&&, count = 0) = delete; // give a trials for each group; for proportions, use fit_beta
template <real_table Table>
void fit_dirichlet_prior(Table&&, count = 0) = delete; // give integers; for proportions, use fit_dirichlet
/// @endcond

} // namespace conjugate
