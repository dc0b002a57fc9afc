// A fit as a prior, and the rows of a table without the columns that a fitted Dirichlet left out.
#pragma once

#include <conjugate/detail/rows/columns.hpp>
#include <conjugate/distributions/fit_result.hpp>

namespace conjugate::detail {

/// The distribution, or an error if the fit found none.
template <class Real> const beta_distribution<Real>& fitted_prior(const char* function, const beta_fit<Real>& fit) {
    if (!fit.distribution)
        fail(function, "fit has no distribution, since its status is not converged; "
                       "shrunken_rates gives each group's rate for any counts");
    return *fit.distribution;
}

template <class Real>
const dirichlet_distribution<Real>& fitted_prior(const char* function, const dirichlet_fit<Real>& fit) {
    if (!fit.distribution) fail(function, "fit has no distribution, since its status is not converged");
    check_size(function, "fit.categories", fit.categories.size(), fit.distribution->size());
    return *fit.distribution;
}

template <class Real>
void check_fitted_width(const char* function, const char* name, const dirichlet_fit<Real>& fit, std::size_t width) {
    if (width <= fit.categories.back())
        fail(function, name, " must have all the columns of the fitted table, at least ", fit.categories.back() + 1,
             ", but has size ", width);
}

[[noreturn]] inline void refuse_unfitted(const char* function, const argument& cell, count value) {
    fail(function, cell, " is ", value.value(),
         ", but that column was empty in the fitted table, so the fit gives it no chance; to give every "
         "column a chance, use fit_symmetric_prior");
}

/// The data as the fit's distribution takes them.
template <class Real> trials fitted_data(const char* /*function*/, const beta_fit<Real>& /*fit*/, const trials& data) {
    return data;
}

template <class Real, integer_list Row>
counts fitted_data(const char* function, const dirichlet_fit<Real>& fit, Row& row) {
    fitted_prior(function, fit);
    const auto& data = readable(row);
    check_fitted_width(function, "data", fit, size_of(data));
    checked_draws(function, data, size_of(data));
    std::vector<std::int64_t> kept;
    kept.reserve(fit.categories.size());
    std::size_t column = 0;
    for (const count cell : data) {
        if (kept.size() < fit.categories.size() && fit.categories[kept.size()] == column)
            kept.push_back(cell.value());
        else if (cell.value() != 0)
            refuse_unfitted(function, {"data", column}, cell);
        ++column;
    }
    return counts(kept);
}

/// The same for many groups, or for each row of a table.
template <class Real, contiguous_groups Groups>
std::span<const trials> fitted_rows(const char* /*function*/, const beta_fit<Real>& /*fit*/, const Groups& groups) {
    return span_of(groups);
}

template <class Real, count_table Table>
compressed_rows<std::int64_t> fitted_rows(const char* function, const dirichlet_fit<Real>& fit, Table& table) {
    return with_rows(function, readable_table(table), [&](auto cells, std::size_t rows) {
        if (rows > 0) check_fitted_width(function, "each row of table", fit, cells.columns());
        check_counts(function, cells, rows);
        return only_columns(fit.categories, cells, rows, [&](std::size_t i, std::size_t j, count cell) {
            refuse_unfitted(function, {"table", i, j}, cell);
        });
    });
}

} // namespace conjugate::detail
