// The maximum-likelihood Dirichlet for rows of proportions. It solves digamma(alpha_j) - digamma(A) = log G_j, where
// G_j is a column's geometric mean. With e(x) = log x - digamma(x), that is alpha_j / A = G_j exp(e(alpha_j) - e(A)).
#pragma once

#include <conjugate/detail/fit/proportion_summary.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/solvers/bracket.hpp>
#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/solvers/root.hpp>
#include <conjugate/distributions/fit_result.hpp>

namespace conjugate::detail {

/// x trigamma(x) to within 0.2%, which is enough for a Newton step: three terms of sum 1 / (x + i)^2, and an integral
/// for the rest. Boost's trigamma would add a quarter to the time to compile the whole library.
inline double rough_digamma_slope(double x) {
    return 1 / x + x / ((x + 1) * (x + 1)) + x / ((x + 2) * (x + 2)) + x / (x + 2.5);
}

/// The x with log x - e(x) = target, by Newton steps in log x from Minka's (2000) start.
CONJUGATE_ON_DEMAND inline double inverse_digamma(double target) {
    constexpr double minka_switch = -2.22;
    constexpr double exact_start = 1e15;   // from here on the start is right to rounding
    constexpr double settled_step = 1e-13; // each step is under a hundredth of the last
    const double start = target >= minka_switch ? exp(target) + 0.5 : -1 / (target + std::numbers::egamma);
    const auto step_from = [&](double t) {
        const double x = start * exp(t);
        return tangent{(target - log(x) + digamma_remainder(x)) / rough_digamma_slope(x), -1};
    };
    return start < exact_start ? start * exp(newton_root(step_from, 0, -1, 1, settled_step)) : start;
}

/// Fits positive rows that each sum to 1.
class proportion_fitter {
public:
    CONJUGATE_ON_DEMAND proportion_fitter(proportion_summary rows, std::vector<std::size_t> categories)
        : rows_(std::move(rows)), shortfall_(rows_.shortfall()), categories_(std::move(categories)) {}

    CONJUGATE_ON_DEMAND [[nodiscard]] dirichlet_fit<double> fit(std::int64_t max_iterations) const {
        if (columns() == 1) return {fit_status::not_identified, std::nullopt, rows_.means, 0, categories_};
        if (!rows_.varied)
            return {fit_status::infinite_concentration, std::nullopt, rows_.means, infinity<double>(), categories_};

        // For large shapes, A is about (K - 1) / (2 shortfall). The bracket on log A widens from there.
        constexpr double tolerance = 1e-13;
        const double guess = log(to<double>(columns() - 1) / 2) - log_or_minus_infinity<double>(shortfall_);
        const auto excess_at = [&](double t) { return excess(t); };
        const auto [least, most] =
            bracket_from(excess_at, smaller(guess, largest_log_total), 1, {-largest_log_total, largest_log_total});
        const auto top = try_falling_root(excess_at, least, most, tolerance, max_iterations);
        const dirichlet_distribution<double> fitted(
            tabulate<double>(columns(), [&](std::size_t j) { return alpha(j, top.root); }));
        if (!top.converged || top.root >= largest_log_total)
            return {fit_status::iteration_limit, std::nullopt, rows_.means, log_likelihood(fitted), categories_};
        return {fit_status::converged, fitted, mean(fitted), log_likelihood(fitted), categories_};
    }

private:
    static constexpr double largest_log_total = 700; // a little further on, A overflows

    [[nodiscard]] std::size_t columns() const { return categories_.size(); }

    CONJUGATE_ON_DEMAND [[nodiscard]] double alpha(std::size_t j, double log_total) const {
        return inverse_digamma(log_total - digamma_remainder(exp(log_total)) + log(rows_.means[j]) +
                               rows_.log_ratios[j]);
    }

    /// sum(alpha) / A - 1, which is 0 at the maximum, times `headroom`. It is computed as the sum of alpha_j / A - G_j,
    /// less 1 - sum(G), since both of those keep their digits when the rows are nearly alike.
    CONJUGATE_ON_DEMAND [[nodiscard]] double excess(double log_total) const {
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
    CONJUGATE_ON_DEMAND [[nodiscard]] double log_likelihood(const dirichlet_distribution<double>& fitted) const {
        compensated<double> sum{cache(fitted).log_on_simplex(rows_.means)};
        for (std::size_t j = 0; j < columns(); ++j) sum += (fitted.alphas()[j] - 1) * rows_.log_ratios[j];
        return to<double>(rows_.rows) * sum.value();
    }

    proportion_summary rows_;
    double shortfall_;
    std::vector<std::size_t> categories_;
};

} // namespace conjugate::detail
