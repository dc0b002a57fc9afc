// The maximum-likelihood prior for groups of counts.
#pragma once

#include <conjugate/detail/fit/concentration_profile.hpp>
#include <conjugate/detail/kernels/evidence.hpp>
#include <conjugate/detail/rows/columns.hpp>
#include <conjugate/distributions/fit_result.hpp>

namespace conjugate::detail {

/// The sum of f(c) over grouped counts.
template <class Real, class Function> Real sum_over(const grouped_counts& groups, Function f) {
    Real sum = 0;
    for (const auto& [c, how_many] : groups) sum += to<Real>(how_many) * f(to<Real>(c));
    return sum;
}

inline double number_of(const grouped_counts& groups) {
    return sum_over<double>(groups, [](double /*c*/) { return 1; });
}

inline double_double sum_of(const grouped_counts& groups) {
    return sum_over<double_double>(groups, [](const double_double& c) { return c; });
}

/// sum c (c - 1) / sum c. Pick one draw at random: this is the expected number of other draws in the same cell.
CONJUGATE_ON_DEMAND inline double_double partners_per_draw(const grouped_counts& groups) {
    return sum_over<double_double>(groups, [](const double_double& c) { return c * (c - 1); }) / sum_of(groups);
}

/// Which shapes a fit looks for.
enum class fitted_shapes { one_for_each_column, one_for_all };

/// Fits rows of checked counts. Where all the categories are tied to one shape, their counts are pooled in one column.
template <class Cells> class prior_fitter {
public:
    prior_fitter(const char* function, Cells cells, std::size_t rows,
                 fitted_shapes shapes = fitted_shapes::one_for_each_column)
        : cells_(cells), rows_(rows), tied_(shapes == fitted_shapes::one_for_all ? cells.columns() : 1) {
        std::vector<count_grouper> tallies(tied_ > 1 ? 1 : cells.columns());
        count_grouper row_totals;
        for (std::size_t i = 0; i < rows; ++i) {
            if (tied_ > 1)
                for_each_nonzero(cells, i, [&](std::size_t /*j*/, std::int64_t c) { tallies[0].add(c); });
            else // to tally a zero costs less than a branch on it
                for_each_stored(cells, i, [&](std::size_t j, std::int64_t c) { tallies[j].add(c); });
            row_totals.add(row_total(cells.row(i)));
        }
        totals_ = row_totals.nonzero();
        if (totals_.empty())
            fail(function, "the data have a total of 0, so there is nothing to fit; supply at least one observation");
        categories_.reserve(checked_length<double>(function, "the table's width", cells.columns()));
        for (std::size_t j = 0; j < tallies.size(); ++j) {
            grouped_counts column = tallies[j].nonzero();
            if (column.empty()) continue;
            columns_.push_back(std::move(column));
            for (std::size_t next = 0; next < tied_; ++next) categories_.push_back(j + next);
        }
    }

    [[nodiscard]] dirichlet_fit<double> fit(std::int64_t max_iterations) const {
        if (categories_.size() == 1 || totals_.back().times == 1) return one_die(fit_status::not_identified);
        if (splits() == 0) return all_or_nothing();
        return search(max_iterations);
    }

private:
    /// Each column's share of all the draws.
    [[nodiscard]] std::vector<double> pooled_shares() const {
        const double_double all = sum_of(totals_);
        return tabulate<double>(columns_.size(), [&](std::size_t j) { return sum_of(columns_[j]) / all; });
    }

    /// Each category's share, from the columns' shares.
    [[nodiscard]] std::vector<double> untied(const std::vector<double>& shares) const {
        return tied_ > 1 ? std::vector<double>(tied_, 1 / to<double>(tied_)) : shares;
    }

    /// The number of nonzero cells, less the number of nonempty rows. It is 0 when every row lies in one category.
    [[nodiscard]] double splits() const {
        double cells = 0;
        for (const auto& column : columns_) cells += number_of(column);
        return cells - number_of(totals_);
    }

    /// Whether the likelihood rises as 1 / A grows from 0. It does if two draws from one row fall in the same category
    /// more often than they would if all rows had the pooled shares.
    [[nodiscard]] bool overdispersed() const {
        double_double matches = 0;
        for (const auto& column : columns_) matches += partners_per_draw(column) * to<double>(tied_);
        const double_double rounding = 16 * epsilon<double_double>() * sqrt(to<double>(columns_.size()));
        return matches > partners_per_draw(totals_) * (1 + rounding);
    }

    /// Values for the fitted columns, spread over all columns.
    [[nodiscard]] std::vector<double> padded(const std::vector<double>& values, double for_empty) const {
        std::vector<double> all(cells_.columns(), for_empty);
        for (std::size_t j = 0; j < values.size(); ++j) all[categories_[j]] = values[j];
        return all;
    }

    /// The limit of infinite concentration: every row is multinomial, with the pooled shares.
    [[nodiscard]] dirichlet_fit<double> one_die(fit_status status) const {
        const std::vector<double> shares = untied(pooled_shares());
        const std::vector<double> weights = padded(shares, 0);
        const compensated<double> total_weight = exact_sum<double>(shares);
        compensated<double> sum;
        packed_row<double> row;
        for (std::size_t i = 0; i < rows_ && categories_.size() > 1; ++i) {
            row.pack(cells_, i, weights, total_weight);
            sum += log_multinomial<double>(row.cells, row_total(row.cells), row.weights);
        }
        return {status, std::nullopt, shares, sum.value(), categories_};
    }

    /// The limit of zero concentration: each row picks one category, whatever its size.
    [[nodiscard]] dirichlet_fit<double> all_or_nothing() const {
        const double rows = number_of(totals_);
        const auto shares =
            untied(tabulate<double>(columns_.size(), [&](std::size_t j) { return number_of(columns_[j]) / rows; }));
        return {fit_status::zero_concentration, std::nullopt, shares,
                -rows * categorical_entropy(shares, exact_sum<double>(shares)), categories_};
    }

    [[nodiscard]] double log_likelihood(const std::vector<double>& fitted) const {
        const std::vector<double> alphas = padded(fitted, 0);
        return total_by_blocks<double>(
            cells_, rows_, evidence_writer("", best_isa(), alphas, exact_sum<double>(fitted), cells_, rows_));
    }

    dirichlet_fit<double> local_maximum(concentration_profile& profile, double from, double until,
                                        std::int64_t max_iterations) const {
        const found_root<double> top = profile.maximum_between(from, until, max_iterations);
        const std::vector<double> shares = untied(profile.shares_at(top.root));
        const auto alphas = tabulate<double>(shares.size(), [&](std::size_t j) { return shares[j] * exp(top.root); });
        if (!top.converged)
            return {fit_status::iteration_limit, std::nullopt, shares, log_likelihood(alphas), categories_};
        return {fit_status::converged, dirichlet_distribution(alphas), shares, log_likelihood(alphas), categories_};
    }

    /// No maximum lies below this A. The slope in log A is at least splits(), less A (1 + log n) for each row of n
    /// draws.
    [[nodiscard]] double least_concentration() const {
        return splits() / sum_over<double>(totals_, [](double n) { return 1 + log(n); });
    }

    /// The least A at which, under the pooled shares, every shape is as large as the counts in its column.
    [[nodiscard]] double concentration_of_counts(const std::vector<double>& pooled) const {
        double result = to<double>(totals_.back().times);
        for (std::size_t j = 0; j < pooled.size(); ++j)
            result = larger(result, to<double>(columns_[j].back().times - 1) * to<double>(tied_) / pooled[j]);
        return result;
    }

    /// With rows of unequal size the profile can have several maxima, so all of it is scanned in steps of 1 in log A:
    /// from where it must still be rising, to where A is far above every count. Beyond that it has at most one more
    /// maximum, and only if the rows are overdispersed.
    [[nodiscard]] dirichlet_fit<double> search(std::int64_t max_iterations) const {
        constexpr double dwarfing = 100;
        constexpr double indistinguishable = 1e14; // from infinite concentration, in a double's digits
        const std::vector<double> pooled = pooled_shares();
        const double scale = concentration_of_counts(pooled);
        const bool must_fall = overdispersed();

        concentration_profile profile(columns_, totals_, to<double>(tied_), pooled);
        std::optional<dirichlet_fit<double>> best;
        bool rising = true;
        const auto end = [&] { return log(scale * (rising && must_fall ? indistinguishable : dwarfing)); };
        for (double t = log(least_concentration()); t < end(); t += 1) { // NOLINT(cert-flp30-c)
            const bool was_rising = rising;
            rising = profile.rises_at(t + 1);
            if (!was_rising || rising) continue;
            dirichlet_fit<double> found = local_maximum(profile, t, t + 1, max_iterations);
            if (!best || found.log_likelihood > best->log_likelihood) best = std::move(found);
        }
        if (best && must_fall) return *best;
        dirichlet_fit<double> limit = one_die(fit_status::infinite_concentration);
        const double rounding = 1e-13 * (1 + abs(limit.log_likelihood));
        return best && best->log_likelihood > limit.log_likelihood + rounding ? *best : limit;
    }

    Cells cells_;
    std::size_t rows_;
    std::size_t tied_; // the categories in each of columns_
    grouped_counts totals_;
    std::vector<grouped_counts> columns_;
    std::vector<std::size_t> categories_;
};

/// A sparse table may be far wider than its cells are many, so its empty columns go before any is given a tally.
template <class Cells>
dirichlet_fit<double> fit_prior_to_rows(const char* function, Cells cells, std::size_t rows,
                                        std::int64_t max_iterations) {
    if constexpr (sparse_layout<Cells>) {
        const std::vector<std::size_t> columns = used_columns(cells, rows);
        const auto narrow = only_columns(columns, cells, rows, [](auto... /*never called*/) {});
        dirichlet_fit<double> fit = prior_fitter(function, narrow.cells(), rows).fit(max_iterations);
        fit.categories = columns;
        return fit;
    } else {
        return prior_fitter(function, cells, rows).fit(max_iterations);
    }
}

} // namespace conjugate::detail
