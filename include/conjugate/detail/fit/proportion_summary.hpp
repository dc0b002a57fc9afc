// All that a fit needs of rows of proportions: each column's mean, and its geometric mean G.
#pragma once

#include <conjugate/detail/arithmetic/log_sum.hpp>
#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/support/lists.hpp>

namespace conjugate::detail {

/// Differences of tiny proportions are scaled by this, so that they are not flushed to zero.
inline constexpr double headroom = 0x1p100;

struct proportion_summary {
    std::size_t rows = 0;
    std::vector<double> means;
    std::vector<double> log_ratios; // log(G / mean)
    bool varied = true;

    /// 1 - sum(G)
    [[nodiscard]] double shortfall() const {
        double sum = 0;
        for (std::size_t j = 0; j < means.size(); ++j) sum -= means[j] * std::expm1(log_ratios[j]);
        return sum;
    }
};

// Below, for_each_share(T(), use) calls use(column, share) for each cell of each row, with the share computed in T.

/// The summary from plain sums and products. Each log(G / mean) is a difference of logs, and is off by a few epsilons
/// of them.
template <class Shares> proportion_summary quick_summary(std::size_t columns, const Shares& for_each_share) {
    std::vector<compensated<double>> sums(columns);
    std::vector<log_sum<double>> logs(columns);
    std::size_t cells = 0;
    for_each_share(double(), [&](std::size_t j, double share) {
        sums[j] += share;
        logs[j].add_half_log(share, 1);
        ++cells;
    });
    proportion_summary summary;
    summary.rows = cells / columns;
    for (std::size_t j = 0; j < columns; ++j) {
        summary.means.push_back(sums[j].value() / to<double>(summary.rows));
        summary.log_ratios.push_back(2 * logs[j].total().value / to<double>(summary.rows) - log(summary.means[j]));
    }
    return summary;
}

/// The summary of rows that are nearly alike. With r = share / mean, log(G / mean) is the mean of log r - (r - 1),
/// whose terms all have one sign. The shares are in double_double, since rows may differ only in a double's last
/// digits.
template <class Shares>
proportion_summary careful_summary(std::size_t rows, std::size_t columns, const Shares& for_each_share) {
    constexpr double same_within_epsilons = 4; // as rows such as {0.1, 0.2} and {0.3, 0.6} are meant to be
    std::vector<double_double> means(columns);
    for_each_share(double_double(), [&](std::size_t j, const double_double& share) { means[j] += share; });
    for (double_double& mean : means) mean /= rows;

    proportion_summary summary{rows, to_vector<double>(means), {}, false};
    std::vector<compensated<double>> sums(columns);
    for_each_share(double_double(), [&](std::size_t j, const double_double& share) {
        const double mean = summary.means[j];
        const double residual = static_cast<double>(headroom * means[j] - headroom * share) / (headroom * mean);
        sums[j] += minus_deviance<double>(1, {1 / mean, static_cast<double>(share), residual}).value;
        if (abs(residual) > same_within_epsilons * epsilon<double>()) summary.varied = true;
    });
    for (const auto& sum : sums) summary.log_ratios.push_back(sum.value() / to<double>(rows));
    return summary;
}

template <class Shares> proportion_summary summarise(std::size_t columns, const Shares& for_each_share) {
    constexpr double least_quick_shortfall = 1e-4; // from here on, the quick summary has ten digits of it
    proportion_summary quick = quick_summary(columns, for_each_share);
    return quick.shortfall() >= least_quick_shortfall ? quick : careful_summary(quick.rows, columns, for_each_share);
}

} // namespace conjugate::detail
