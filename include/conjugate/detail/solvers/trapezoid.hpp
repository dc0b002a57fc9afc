// The trapezoid rule for integrands that die away at both ends. Boost's takes one integrand, and always finds its step
// by halving, at twice the cost of knowing it.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <numbers>
#include <optional>
#include <span>
#include <vector>

namespace conjugate::detail {

/// The step that leaves a relative error near e^-log_accuracy, for a bell whose log has this curvature c at its peak.
///
/// By Poisson's formula, the error is the bell's Fourier transform at w = 2 pi / step. The most skewed bells here are
/// densities of the log of a Gamma(c) variable, for which that is |Gamma(c + i w)| / Gamma(c). Its log is
/// -w^2 / 2c + w^4 / 12c^3 - ..., and two terms of the inverse series give a w that is large enough for any c.
inline double trapezoid_step(double curvature, double log_accuracy) {
    return 2 * std::numbers::pi / sqrt(2 * log_accuracy * (curvature + log_accuracy / 3));
}

/// The integrals of nonnegative functions f(x, values) that are smooth, and negligible at both `begin` and `end`.
/// The step is halved until no integral changes by more than that share of itself; the last sums are then far better.
/// The range shrinks to where the terms matter, beside the rough `sizes` of the integrals.
/// There is no result if the sums do not soon settle.
template <class Integrands>
std::optional<std::vector<double>> trapezoid_by_halving(double begin, double end, int intervals,
                                                        std::span<const double> sizes, double tolerance, Integrands f) {
    constexpr int most_intervals = 300;
    constexpr double negligible_share = 1e-13;
    std::vector<double> sums(sizes.size());
    std::vector<double> terms(sizes.size());
    double step = (end - begin) / intervals;
    int first = 1; // the nodes that matter are begin + j step, for j from first to last
    int last = intervals - 1;
    for (int stride = 1; last - first < most_intervals; stride = 2) {
        const std::vector<double> coarser = sums;
        for (double& sum : sums) sum /= 2;
        int least = last + 1;
        int greatest = first - 1;
        for (int j = first; j <= last; j += stride) {
            f(begin + j * step, std::span(terms));
            for (std::size_t i = 0; i < sums.size(); ++i) {
                sums[i] += step * terms[i];
                if (step * terms[i] <= negligible_share * sizes[i]) continue;
                least = smaller(least, j);
                greatest = j;
            }
        }
        if (least > greatest) break;
        bool has_settled = stride == 2;
        for (std::size_t i = 0; i < sums.size(); ++i) has_settled &= abs(sums[i] - coarser[i]) <= tolerance * sums[i];
        if (has_settled) return sums;
        first = 2 * larger(least - stride, first - 1) + 1;
        last = 2 * smaller(greatest + stride, last + 1) - 1;
        step /= 2;
    }
    return std::nullopt;
}

} // namespace conjugate::detail
