// The maximum-likelihood prior for groups of counts.
#pragma once

#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/detail/fit/concentration_profile.hpp>
#include <conjugate/detail/rows/evidence_table.hpp>
#include <conjugate/inference/fit_result.hpp>
#include <conjugate/detail/solvers/root.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The sum of f(c) over grouped counts.
template <class Function> long double sum_over(const grouped_counts& groups, Function f) {
    long double sum = 0;
    for (const auto& [value, times] : groups) sum += to<long double>(times) * f(to<long double>(value));
    return sum;
}

/// Fits the rows of group_cells or table_cells.
template <class Cells> class prior_fitter {
public:
    prior_fitter(const char* function, Cells cells, std::size_t rows) : cells_(cells), rows_(rows) {
        std::vector<tally> tallies(cells.columns());
        tally row_totals;
        for (std::size_t i = 0; i < rows; ++i) {
            for (std::size_t j = 0; j < cells.columns(); ++j) tallies[j].add(cells(i, j));
            row_totals.add(row_total(cells.row(i)));
        }
        totals_ = row_totals.nonzero();
        if (totals_.empty())
            fail(function, "the data have a total of 0, so there is nothing to fit; supply at least one observation");
        for (std::size_t j = 0; j < tallies.size(); ++j) {
            if (grouped_counts column = tallies[j].nonzero(); !column.empty()) {
                columns_.push_back(std::move(column));
                categories_.push_back(j);
            }
        }
    }

    [[nodiscard]] dirichlet_fit<double> fit(std::int64_t max_iterations) const {
        if (columns_.size() == 1 || totals_.back().times == 1) return one_die(fit_status::not_identified);
        if (splits() == 0) return all_or_nothing();
        // The slope is a difference of terms as large as the counts.
        return totals_.back().times > 100'000 ? search<long double>(max_iterations) : search<double>(max_iterations);
    }

private:
    static long double one(long double /*c*/) { return 1; }
    static long double itself(long double c) { return c; }
    static long double pairs(long double c) { return c * (c - 1); }

    template <class Function> [[nodiscard]] std::vector<double> column_shares(Function f) const {
        const long double all = sum_over(totals_, f);
        return tabulate<double>(columns_.size(), [&](std::size_t j) { return sum_over(columns_[j], f) / all; });
    }

    /// The nonzero cells beyond one a row.
    [[nodiscard]] long double splits() const {
        long double cells = -sum_over(totals_, one);
        for (const auto& column : columns_) cells += sum_over(column, one);
        return cells;
    }

    /// Whether the likelihood rises as 1 / A grows from 0: whether there are more matching pairs than chance gives.
    [[nodiscard]] bool overdispersed() const {
        long double matches = 0;
        for (const auto& column : columns_) matches += sum_over(column, pairs) / sum_over(column, itself);
        const long double by_chance = sum_over(totals_, pairs) / sum_over(totals_, itself);
        return matches > by_chance * (1 + 16 * epsilon<long double>() * sqrt(to<long double>(columns_.size())));
    }

    /// Values for the fitted columns, spread over all columns with 0 for the empty ones.
    [[nodiscard]] std::vector<double> padded(const std::vector<double>& values) const {
        std::vector<double> all(cells_.columns());
        for (std::size_t j = 0; j < values.size(); ++j) all[categories_[j]] = values[j];
        return all;
    }

    /// The limit of infinite concentration: every row is multinomial, with the pooled shares.
    [[nodiscard]] dirichlet_fit<double> one_die(fit_status status) const {
        const auto pooled =
            padded(tabulate<double>(columns_.size(), [&](std::size_t j) { return sum_over(columns_[j], itself); }));
        extended<double> sum;
        for (std::size_t i = 0; i < rows_; ++i)
            sum += log_multinomial<double>(cells_.row(i), row_total(cells_.row(i)), pooled);
        return {status, std::nullopt, column_shares(itself), columns_.size() == 1 ? 0 : sum.value(), categories_};
    }

    /// The limit of zero concentration: each row picks one category, whatever its size.
    [[nodiscard]] dirichlet_fit<double> all_or_nothing() const {
        const std::vector<double> shares = column_shares(one);
        const auto rows = static_cast<double>(sum_over(totals_, one));
        return {fit_status::zero_concentration, std::nullopt, shares, -rows * categorical_entropy<double>(shares),
                categories_};
    }

    [[nodiscard]] double log_likelihood(const std::vector<double>& fitted) const {
        const std::vector<double> alphas = padded(fitted);
        evidence_table table(alphas, exact_sum<double>(alphas), rows_);
        return table.total(cells_, rows_, [&](Cells run, std::span<double> logs) {
            for (std::size_t i = 0; i < logs.size(); ++i)
                logs[i] = log_compound<double>(run.row(i), row_total(run.row(i)), alphas);
        });
    }

    template <class Real>
    dirichlet_fit<double> summit(concentration_profile<Real>& profile, double from, double until,
                                 std::int64_t max_iterations) const {
        const found_root top =
            falling_root([&](double t) { return profile.slope(t); }, from, until, 1e-12, max_iterations);
        profile.slope(top.root);
        const auto shares = to_vector<double>(profile.shares());
        const auto alphas = tabulate<double>(shares.size(), [&](std::size_t j) { return shares[j] * exp(top.root); });
        if (!top.converged)
            return {fit_status::iteration_limit, std::nullopt, shares, log_likelihood(alphas), categories_};
        return {fit_status::converged, dirichlet_distribution(alphas), shares, log_likelihood(alphas), categories_};
    }

    /// With rows of unequal size the profile can have several summits, so all of it is scanned: from where it must
    /// still be rising, to where A dwarfs every count and only the dispersion decides its slope.
    template <class Real> [[nodiscard]] dirichlet_fit<double> search(std::int64_t max_iterations) const {
        const std::vector<double> pooled = column_shares(itself);
        double reach = to<double>(totals_.back().times);
        for (std::size_t j = 0; j < pooled.size(); ++j)
            reach = std::max(reach, to<double>(columns_[j].back().times - 1) / pooled[j]);
        const bool must_fall = overdispersed();

        concentration_profile<Real> profile(columns_, totals_, pooled);
        std::optional<dirichlet_fit<double>> best;
        auto t = static_cast<double>(log(splits() / sum_over(totals_, [](long double n) { return 1 + log(n); })));
        for (bool rising = true; t < log(reach * (rising && must_fall ? 1e14 : 100)); t += 1) {
            if (!std::exchange(rising, profile.slope(t + 1) > 0) || rising) continue;
            dirichlet_fit<double> found = summit(profile, t, t + 1, max_iterations);
            if (!best || found.log_likelihood > best->log_likelihood) best = std::move(found);
        }
        if (best && must_fall) return *best;
        dirichlet_fit<double> limit = one_die(fit_status::infinite_concentration);
        const double rounding = 1e-13 * (1 + abs(limit.log_likelihood));
        return best && best->log_likelihood > limit.log_likelihood + rounding ? *best : limit;
    }

    Cells cells_;
    std::size_t rows_;
    grouped_counts totals_;
    std::vector<grouped_counts> columns_;
    std::vector<std::size_t> categories_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
