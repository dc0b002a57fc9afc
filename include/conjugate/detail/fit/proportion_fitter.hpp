// The maximum-likelihood Dirichlet for rows of proportions. It solves digamma(alpha_j) - digamma(A) = log G_j, where
// G_j is a column's geometric mean. With e(x) = log x - digamma(x), that is alpha_j / A = G_j exp(e(alpha_j) - e(A)).
#pragma once

#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/solvers/root.hpp>
#include <conjugate/inference/fit_result.hpp>

#include <boost/math/special_functions/trigamma.hpp>

namespace conjugate::detail {

/// The x with log x - e(x) = target, by Newton steps in log x from Minka's (2000) start.
inline double inverse_digamma(double target) {
    constexpr double minka_switch = -2.22;
    constexpr double exact_start = 1e15;  // from here on the start is right to rounding
    constexpr double settled_step = 1e-9; // the next would be its square
    constexpr int most_steps = 20;
    double x = target >= minka_switch ? exp(target) + 0.5 : -1 / (target + std::numbers::egamma);
    for (int round = 0; round < most_steps && x < exact_start; ++round) {
        const double step = (target - log(x) + digamma_remainder(x)) / (x * boost::math::trigamma(x));
        x *= exp(step);
        if (abs(step) < settled_step) break;
    }
    return x;
}

/// Fits positive rows that each sum to 1. The cells have twice a double's digits, since rows may differ only in the
/// last few of a double's.
class proportion_fitter {
public:
    proportion_fitter(const std::vector<double_double>& cells, std::vector<std::size_t> categories)
        : categories_(std::move(categories)), rows_(cells.size() / columns()) {
        for (std::size_t j = 0; j < columns(); ++j) summarise_column(std::span(cells).subspan(j));
    }

    [[nodiscard]] dirichlet_fit<double> fit(std::int64_t max_iterations) const {
        if (columns() == 1) return {fit_status::not_identified, std::nullopt, means_, 0, categories_};
        if (!varied_)
            return {fit_status::infinite_concentration, std::nullopt, means_, infinity<double>(), categories_};

        // For large shapes, A is about (K - 1) / (2 shortfall). The bracket on log A widens from there.
        constexpr double stride = 2;
        constexpr double tolerance = 1e-13;
        const double guess = log(to<double>(columns() - 1) / 2) - log_or_minus_infinity<double>(shortfall_);
        double least = smaller(guess - stride / 2, largest_log_total - stride);
        while (least > -largest_log_total && excess(least) < 0) least -= stride;
        double most = least + stride;
        while (most < largest_log_total && excess(most) > 0) most += stride;
        const auto top = falling_root([&](double t) { return excess(t); }, least, most, tolerance, max_iterations);

        const dirichlet_distribution<double> fitted(
            tabulate<double>(columns(), [&](std::size_t j) { return alpha(j, top.root); }));
        if (!top.converged || top.root >= largest_log_total)
            return {fit_status::iteration_limit, std::nullopt, means_, log_likelihood(fitted), categories_};
        return {fit_status::converged, fitted, mean(fitted), log_likelihood(fitted), categories_};
    }

private:
    static constexpr double largest_log_total = 700; // a little further on, A overflows

    [[nodiscard]] std::size_t columns() const { return categories_.size(); }

    /// The column is every columns()-th cell.
    void summarise_column(std::span<const double_double> cells) {
        constexpr double same_within_epsilons = 4; // as rows such as {0.1, 0.2} and {0.3, 0.6} are meant to be
        double_double sum = 0;
        for (std::size_t i = 0; i < cells.size(); i += columns()) sum += cells[i];
        const double_double exact_mean = sum / rows_;
        const auto mean = static_cast<double>(exact_mean);

        // log(G / mean) is the mean of -D(1, x / mean), which does not cancel however alike the rows are.
        compensated<double> log_ratios;
        for (std::size_t i = 0; i < cells.size(); i += columns()) {
            const double residual =
                static_cast<double>(headroom * exact_mean - headroom * cells[i]) / (headroom * mean);
            log_ratios += minus_deviance<double>(1, {1 / mean, static_cast<double>(cells[i]), residual}).value;
            if (abs(residual) > same_within_epsilons * epsilon<double>()) varied_ = true;
        }
        means_.push_back(mean);
        log_ratios_.push_back(log_ratios.value() / to<double>(rows_));
        shortfall_ -= mean * std::expm1(log_ratios_.back());
    }

    [[nodiscard]] double alpha(std::size_t j, double log_total) const {
        return inverse_digamma(log_total - digamma_remainder(exp(log_total)) + log(means_[j]) + log_ratios_[j]);
    }

    /// sum(alpha) / A - 1, with the geometric means taken out of both sides.
    [[nodiscard]] double excess(double log_total) const {
        const double total = exp(log_total);
        const double total_remainder = digamma_remainder(total);
        compensated<double> sum{-headroom * shortfall_};
        for (std::size_t j = 0; j < columns(); ++j) {
            const double shape = alpha(j, log_total);
            sum += -shape / total * headroom * std::expm1(total_remainder - digamma_remainder(shape));
        }
        return sum.value();
    }

    /// The rows' mean log-density is that at their mean, plus sum (alpha - 1) log(G / mean).
    [[nodiscard]] double log_likelihood(const dirichlet_distribution<double>& fitted) const {
        compensated<double> sum{cache(fitted).log_on_simplex(means_)};
        for (std::size_t j = 0; j < columns(); ++j) sum += (fitted.alphas()[j] - 1) * log_ratios_[j];
        return to<double>(rows_) * sum.value();
    }

    /// Differences of tiny proportions are scaled by this, so that they are not flushed to zero.
    static constexpr double headroom = 0x1p100;

    std::vector<std::size_t> categories_;
    std::size_t rows_;
    std::vector<double> means_;
    std::vector<double> log_ratios_;
    double shortfall_ = 0; // 1 - sum(G)
    bool varied_ = false;
};

} // namespace conjugate::detail
