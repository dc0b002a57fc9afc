// Goodness of fit. The seeds are fixed; each limit is one that a right sampler passes about 9999 times in 10000.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

inline constexpr double kolmogorov_limit = 2.23;

/// sqrt(n) times the largest distance between the draws' cdf and the true one, which may jump at a draw.
template <class Cdf> double kolmogorov_smirnov(std::vector<double> draws, Cdf cdf) {
    std::sort(draws.begin(), draws.end());
    const auto n = static_cast<double>(draws.size());
    double distance = 0;
    for (std::size_t i = 0; i < draws.size(); ++i) {
        if (std::isnan(draws[i])) return HUGE_VAL;
        // A draw stands for the values that round to it; below 1e-300 they may all have been flushed to 0.
        const double at_most = cdf(std::nextafter(draws[i], HUGE_VAL) + (draws[i] >= 0 ? 1e-300 : 0));
        const double below = cdf(std::nextafter(draws[i], -HUGE_VAL));
        distance = std::max({distance, static_cast<double>(i + 1) / n - at_most, below - static_cast<double>(i) / n});
    }
    return distance * std::sqrt(n);
}

inline constexpr double chi_square_limit = 3.72;

/// Pearson's statistic for draw() against mass(outcome), as a normal deviate (Wilson and Hilferty). Rare outcomes pool.
template <class Draw, class Mass> double chi_square(int draws, Draw draw, Mass mass) {
    std::map<decltype(draw()), double> seen;
    for (int i = 0; i < draws; ++i) ++seen[draw()];
    double statistic = 0;
    double freedom = 0;
    double rest_seen = draws;
    double rest_expected = draws;
    for (const auto& [outcome, times] : seen) {
        const double expected = draws * mass(outcome);
        if (expected == 0) return HUGE_VAL;
        if (expected < 10) continue;
        statistic += (times - expected) * (times - expected) / expected;
        rest_seen -= times;
        rest_expected -= expected;
        ++freedom;
    }
    statistic += (rest_seen - rest_expected) * (rest_seen - rest_expected) / std::max(rest_expected, 5.0);
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}
