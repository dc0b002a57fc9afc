// The maximum-likelihood Dirichlet for rows of proportions. It solves digamma(alpha_j) - digamma(A) = log G_j, where
// G_j is a column's geometric mean. With e(x) = log x - digamma(x), that is alpha_j / A = G_j exp(e(alpha_j) - e(A)).
#pragma once

#include <conjugate/inference/fit_result.hpp>
#include <conjugate/detail/solvers/root.hpp>

#include <boost/math/special_functions/trigamma.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

inline double digamma_gap(double x) { return digamma_gap_drop(1.0, x, largest<double>() / 4); }

/// The x with log x - e(x) = target, by Newton steps in log x from Minka's (2000) start.
inline double inverse_digamma(double target) {
    double x = target >= -2.22 ? exp(target) + 0.5 : -1 / (target + std::numbers::egamma);
    for (int round = 0; round < 20 && x < 1e15; ++round) {
        const double step = (target - log(x) + digamma_gap(x)) / (x * boost::math::trigamma(x));
        x *= exp(step);
        if (abs(step) < 1e-9) break;
    }
    return x;
}

/// Fits positive rows that each sum to 1.
class proportion_fitter {
public:
    proportion_fitter(std::vector<double> cells, std::vector<std::size_t> categories)
        : cells_(std::move(cells)), categories_(std::move(categories)), means_(columns()), log_ratios_(columns()) {
        std::vector<extended<double>> sums(columns());
        for (std::size_t i = 0; i < cells_.size(); ++i) sums[i % columns()] += cells_[i];
        for (std::size_t j = 0; j < columns(); ++j) means_[j] = std::exchange(sums[j], {}).value() / to<double>(rows());

        // log(G / mean) is the mean of -D(mean, x) / mean, which does not cancel however alike the rows are.
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const double mean = means_[i % columns()];
            sums[i % columns()] += minus_deviance<double>(1, {1 / mean, cells_[i], (mean - cells_[i]) / mean}).value;
            varied_ |= abs(cells_[i] - mean) > 4 * epsilon<double>() * mean;
        }
        for (std::size_t j = 0; j < columns(); ++j) {
            log_ratios_[j] = sums[j].value() / to<double>(rows());
            shortfall_ -= means_[j] * std::expm1(log_ratios_[j]);
        }
    }

    [[nodiscard]] dirichlet_fit<double> fit(std::int64_t max_iterations) const {
        if (columns() == 1) return {fit_status::not_identified, std::nullopt, means_, 0, categories_};
        if (!varied_)
            return {fit_status::infinite_concentration, std::nullopt, means_, infinity<double>(), categories_};

        // For large shapes, A is about (K - 1) / (2 shortfall). The bracket widens from there.
        const double guess = log(to<double>(columns() - 1) / 2) - log(shortfall_);
        double least = std::min(guess, 690.0) - 1;
        while (excess(least) < 0) least -= 2;
        double most = least + 2;
        while (most < 700 && excess(most) > 0) most += 2;
        const found_root top = falling_root([&](double t) { return excess(t); }, least, most, 1e-13, max_iterations);

        const dirichlet_distribution<double> fitted(
            tabulate<double>(columns(), [&](std::size_t j) { return alpha(j, top.root); }));
        extended<double> sum;
        for (std::size_t i = 0; i < rows(); ++i)
            sum += log_dirichlet(fitted, std::span(cells_).subspan(i * columns(), columns()));
        if (!top.converged || top.root >= 700)
            return {fit_status::iteration_limit, std::nullopt, means_, sum.value(), categories_};
        return {fit_status::converged, fitted, mean(fitted), sum.value(), categories_};
    }

private:
    [[nodiscard]] std::size_t columns() const { return categories_.size(); }
    [[nodiscard]] std::size_t rows() const { return cells_.size() / columns(); }

    [[nodiscard]] double alpha(std::size_t j, double log_total) const {
        return inverse_digamma(log_total - digamma_gap(exp(log_total)) + log(means_[j]) + log_ratios_[j]);
    }

    /// sum(alpha) / A - 1, with the geometric means taken out of both sides.
    [[nodiscard]] double excess(double log_total) const {
        const double total = exp(log_total);
        const double total_gap = digamma_gap(total);
        extended<double> sum{-shortfall_};
        for (std::size_t j = 0; j < columns(); ++j) {
            const double shape = alpha(j, log_total);
            sum += -shape / total * std::expm1(total_gap - digamma_gap(shape));
        }
        return sum.value();
    }

    std::vector<double> cells_;
    std::vector<std::size_t> categories_;
    std::vector<double> means_;
    std::vector<double> log_ratios_;
    double shortfall_ = 0; // 1 - sum(G)
    bool varied_ = false;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
