// The checked arguments of the fits, and their results for two categories.
#pragma once

#include <conjugate/detail/fit/proportion_summary.hpp>
#include <conjugate/detail/rows/columns.hpp>
#include <conjugate/distributions/fit_result.hpp>

namespace conjugate::detail {

inline std::int64_t checked_iterations(const char* function, count max_iterations) {
    if (checked_count(function, "max_iterations", max_iterations) == 0)
        fail(function, "max_iterations must be at least 1, but is 0");
    return max_iterations.value();
}

CONJUGATE_ON_DEMAND inline beta_fit<double> as_beta_fit(const dirichlet_fit<double>& fit) {
    const bool has_successes = fit.categories[0] == 0;
    beta_fit<double> result{fit.status, std::nullopt, has_successes ? fit.mean[0] : 0, fit.log_likelihood};
    if (fit.distribution) result.distribution.emplace(fit.distribution->alphas()[0], fit.distribution->alphas()[1]);
    return result;
}

/// The summary of a table whose rows are {x, 1 - x}.
template <class List> proportion_summary summarise_proportions(const char* function, const List& proportions) {
    check_not_empty(function, "proportions", size_of(proportions));
    return summarise(2, [&]<class T>(T, const auto& use) {
        std::size_t i = 0;
        for (const auto& proportion : proportions) {
            const auto x = to<double>(proportion);
            if (!(is_normal(x) && x < 1))
                fail(function, argument("proportions", i), " must lie strictly between 0 and 1, but is ", x,
                     "; fit counts with fit_beta_prior");
            use(0, T(x));
            use(1, 1 - T(x));
            ++i;
        }
    });
}

/// The columns with anything in them; an error at a cell that is negative or not finite.
template <class Cells> std::vector<std::size_t> checked_columns(const char* function, Cells cells, std::size_t rows) {
    for (std::size_t i = 0; i < rows; ++i) {
        for_each_nonzero(cells, i, [&](std::size_t j, auto cell) {
            const auto x = to<double>(cell);
            if (!(x >= 0 && is_finite(x)))
                fail(function, argument("table", i, j), " must be finite and not negative, but is ", x);
        });
    }
    std::vector<std::size_t> columns = used_columns(cells, rows);
    if (columns.empty())
        fail(function, "table has no positive cell, so there is nothing to fit; supply at least one row");
    return columns;
}

/// The summary of those columns, with each row divided by its sum. Empty rows are skipped.
template <class Cells>
proportion_summary summarise_rows(const char* function, Cells table, std::size_t rows,
                                  const std::vector<std::size_t>& columns) {
    using Cell = element_of<decltype(table.row(0))>;
    const auto place_of = [&, all_are_used = columns.size() == table.columns()](std::size_t j) {
        return all_are_used ? j : static_cast<std::size_t>(std::ranges::lower_bound(columns, j) - columns.begin());
    };
    std::vector<Cell> row(columns.size());
    return summarise(columns.size(), [&]<class T>(T, const auto& use) {
        for (std::size_t i = 0; i < rows; ++i) {
            T total = 0;
            for (const Cell cell : table.row(i)) total += to<T>(cell);
            if (total == 0) continue;
            if (!is_finite(total))
                fail(function, argument("table", i), " must have a finite sum, but it is ", static_cast<double>(total));
            if constexpr (sparse_layout<Cells>) {
                std::fill(row.begin(), row.end(), Cell(0));
                for_each_nonzero(table, i, [&](std::size_t j, Cell cell) { row[place_of(j)] = cell; });
            }
            for (std::size_t j = 0; j < columns.size(); ++j) {
                const T share = to<T>(sparse_layout<Cells> ? row[j] : table.row(i)[columns[j]]) / total;
                if (!is_normal(share))
                    fail(function, argument("table", i, columns[j]), " is a proportion of ", static_cast<double>(share),
                         ", where the likelihood has no maximum; supply positive proportions, or fit counts with "
                         "fit_dirichlet_prior");
                use(j, share);
            }
        }
    });
}

} // namespace conjugate::detail
