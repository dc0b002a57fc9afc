// Were the users split between the arms by given shares? The inverse of a Bayes factor against them is a p-value that
// stays valid however often one looks (Lindon and Malek 2022).
#pragma once

#include <conjugate/detail/compare/strata.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>

#include <numeric>

namespace conjugate::detail {

/// Of shares that come from a Dirichlet about the given ones, against those shares themselves.
CONJUGATE_ON_DEMAND inline double log_factor_against(const std::vector<double>& shares, const counts& sizes,
                                                     double concentration) {
    const auto alphas = tabulate<double>(
        shares.size(), [&](std::size_t i) { return larger(concentration * shares[i], least_arm_shape); });
    return logpdf(dirichlet_multinomial_distribution<double>(sizes.total(), alphas), sizes) -
           logpdf(multinomial_distribution<double>(sizes.total(), shares), sizes);
}

inline double p_value_from(double log_factor) { return exp(-larger(log_factor, 0.0)); }

/// Of a split for each stratum, against the overall one. How far they stray is unknown, so the factor is the mean over
/// concentrations of 4, 16, 64, ..., up to where the largest stratum could not show it.
template <class Sample> double log_factor_of_changing_split(const strata_table<Sample>& table) {
    std::vector<double> shares = tabulate<double>(table.arms(), [&](std::size_t i) { return table.size_of_arm(i); });
    const double all = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (all == 0) return 0;
    for (double& share : shares) share /= all;
    const std::vector<counts> strata = tabulate<counts>(table.strata(), [&](std::size_t k) {
        return counts(tabulate<std::int64_t>(table.arms(), [&](std::size_t i) { return table.at(k, i).total(); }));
    });
    constexpr double step = 4;
    const double largest_size = to<double>(std::ranges::max_element(strata, {}, &counts::total)->total());
    const auto steps = static_cast<std::size_t>(2 + log(largest_size) / log(step));
    double log_total = -infinity<double>();
    for (std::size_t i = 1; i <= steps; ++i) {
        double sum = 0;
        for (const counts& sizes : strata) sum += log_factor_against(shares, sizes, std::pow(step, i));
        log_total = log_add(log_total, sum);
    }
    return log_total - log(to<double>(steps));
}

} // namespace conjugate::detail
