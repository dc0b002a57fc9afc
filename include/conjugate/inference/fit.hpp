// What prior fits my groups? Maximum likelihood, with no starting values, and a status when there is no maximum.
#pragma once

#include <conjugate/detail/fit/prior_fitter.hpp>
#include <conjugate/detail/fit/proportion_fitter.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The limit on steps of the root finder that refines the concentration.
inline constexpr int default_iterations = 100;

template <class Cell>
concept fit_input = integer<Cell> || at_most_double<Cell>;

inline std::int64_t checked_iterations(const char* function, count max_iterations) {
    if (max_iterations.checked(function, "max_iterations") == 0)
        fail(function, "max_iterations must be at least 1, but is 0");
    return max_iterations.value();
}

inline beta_fit<double> as_beta_fit(const dirichlet_fit<double>& fit) {
    beta_fit<double> result{fit.status, std::nullopt, fit.categories[0] == 0 ? fit.mean[0] : 0, fit.log_likelihood};
    if (fit.distribution) result.distribution.emplace(fit.distribution->alphas()[0], fit.distribution->alphas()[1]);
    return result;
}

/// The columns with anything in them; an error at a cell that is negative or not finite.
template <class Cell> std::vector<std::size_t> used_columns(const char* function, const table_view<Cell>& table) {
    std::vector<bool> used(table.columns());
    for (std::size_t i = 0; i < table.rows(); ++i) {
        for (std::size_t j = 0; j < table.columns(); ++j) {
            const auto x = to<double>(table.row(i)[j]);
            if (!(x >= 0 && is_finite(x)))
                fail(function, argument("table", i, j), " must be finite and not negative, but is ", x);
            if (x > 0) used[j] = true;
        }
    }
    std::vector<std::size_t> columns;
    for (std::size_t j = 0; j < used.size(); ++j)
        if (used[j]) columns.push_back(j);
    if (columns.empty())
        fail(function, "table has no positive cell, so there is nothing to fit; supply at least one row");
    return columns;
}

/// Those columns of the rows that are not empty, each row divided by its sum.
template <class Cell>
std::vector<double> normalised_rows(const char* function, const table_view<Cell>& table,
                                    const std::vector<std::size_t>& columns) {
    std::vector<double> cells;
    for (std::size_t i = 0; i < table.rows(); ++i) {
        const double total = exact_sum<double>(table.row(i)).hi;
        if (total == 0) continue;
        if (!is_finite(total)) fail(function, argument("table", i), " must have a finite sum, but it is ", total);
        for (const std::size_t j : columns) {
            cells.push_back(to<double>(table.row(i)[j]) / total);
            if (!is_normal(cells.back()))
                fail(function, argument("table", i, j), " is a proportion of ", cells.back(),
                     ", where the likelihood has no maximum; supply positive proportions, or fit counts with "
                     "fit_dirichlet_prior");
        }
    }
    return cells;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// The Beta under which the groups' counts are likeliest, each group having a rate of its own drawn from it.
template <group_list Groups = std::initializer_list<trials>>
[[nodiscard]] beta_fit<double> fit_beta_prior(const Groups& groups, count max_iterations = detail::default_iterations) {
    const std::int64_t limit = detail::checked_iterations("fit_beta_prior", max_iterations);
    std::vector<trials> rows(static_cast<std::size_t>(std::ranges::distance(groups)));
    std::ranges::copy(groups, rows.begin());
    return detail::as_beta_fit(
        detail::prior_fitter("fit_beta_prior", detail::group_cells{rows.data()}, rows.size()).fit(limit));
}

/// The Dirichlet under which the rows' counts are likeliest, each row having a die of its own drawn from it.
template <integer Cell>
[[nodiscard]] dirichlet_fit<double> fit_dirichlet_prior(const table_view<Cell>& table,
                                                        count max_iterations = detail::default_iterations) {
    constexpr const char* function = "fit_dirichlet_prior";
    const std::int64_t limit = detail::checked_iterations(function, max_iterations);
    const auto cells = detail::check_counts(function, table, detail::union_of_bits(table.values()));
    return detail::prior_fitter(function, cells, table.rows()).fit(limit);
}

/// The Beta under which the proportions are likeliest. Each must lie strictly between 0 and 1.
template <number_list List = std::initializer_list<double>>
requires detail::fit_input<detail::element<List>>
[[nodiscard]] beta_fit<double> fit_beta(const List& proportions, count max_iterations = detail::default_iterations) {
    const std::int64_t limit = detail::checked_iterations("fit_beta", max_iterations);
    detail::check_not_empty("fit_beta", "proportions", detail::size_of(proportions));
    std::vector<double> cells;
    for (const auto& proportion : proportions) {
        const auto x = detail::to<double>(proportion);
        if (!(detail::is_normal(x) && x < 1))
            detail::fail("fit_beta", detail::argument("proportions", cells.size() / 2),
                         " must lie strictly between 0 and 1, but is ", x, "; fit counts with fit_beta_prior");
        cells.insert(cells.end(), {x, 1 - x});
    }
    return detail::as_beta_fit(detail::proportion_fitter(std::move(cells), {0, 1}).fit(limit));
}

/// The Dirichlet under which the rows are likeliest, each divided by its sum.
template <detail::fit_input Cell>
[[nodiscard]] dirichlet_fit<double> fit_dirichlet(const table_view<Cell>& table,
                                                  count max_iterations = detail::default_iterations) {
    const std::int64_t limit = detail::checked_iterations("fit_dirichlet", max_iterations);
    const std::vector<std::size_t> columns = detail::used_columns("fit_dirichlet", table);
    return detail::proportion_fitter(detail::normalised_rows("fit_dirichlet", table, columns), columns).fit(limit);
}

} // namespace conjugate::inline CONJUGATE_TARGET
