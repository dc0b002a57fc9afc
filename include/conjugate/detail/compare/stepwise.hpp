// How P(A > B) changes when a shape grows by 1, and the series that follows from it.
//
// With shapes (a, b) and (c, d), let h = B(a + c, b + d) / (B(a, b) B(c, d)). One more in a or d raises the chance by
// h / a or h / d, and one more in b or c lowers it by h / b or h / c.
#pragma once

#include <conjugate/detail/densities/incomplete_beta.hpp>

#include <optional>

namespace conjugate::detail {

/// log h. It is a ratio of three densities at any point, and at the pooled mean their logs do not cancel.
inline double log_overlap(const beta_density<double>& p, const beta_density<double>& q) {
    const beta_density<double> pooled(p.a + q.a, p.b + q.b);
    const double lesser_share = smaller(pooled.a, pooled.b) / pooled.total.hi;
    const auto from_nearer_end = unit_point<double>::at(larger(lesser_share, least_normal<double>()));
    const unit_point<double> at = pooled.a < pooled.b ? from_nearer_end : from_nearer_end.mirrored();
    const auto log_density = [&](const beta_density<double>& shapes) {
        return logit_density(shapes, at, shapes.residual(at)).log_probability(side::lower);
    };
    return log_density(p) + log_density(q) - log_density(pooled);
}

/// P(A > B), as the sum of what it loses while c grows without end. A has the lower mean, so the terms soon fall.
/// There is no result if they fall too slowly, or if they have underflowed.
inline std::optional<double> upset_by_series(const beta_density<double>& behind, const beta_density<double>& ahead) {
    constexpr int most_terms = 2000; // about the cost of an integral
    constexpr double negligible_share = 1e-14;
    constexpr double least_first_term = 1e-250;
    const double successes = behind.a + ahead.a;
    const double total = behind.total.hi + ahead.total.hi;
    double term = exp(log_overlap(behind, ahead)) / ahead.a;
    if (term < least_first_term) return std::nullopt;
    double sum = term;
    for (int k = 0; k < most_terms; ++k) {
        term *= (successes + k) * (ahead.total.hi + k) / ((total + k) * (ahead.a + (k + 1)));
        sum += term;
        // At their slowest the terms fall as k^-(b + 1), so the rest is less than this.
        if (term * (total + k) < negligible_share * sum) return sum;
    }
    return std::nullopt;
}

/// P(A > B) by that series, where it is valid and short: for the counts of a small or middling experiment.
inline std::optional<double> chance_by_series(const beta_density<double>& a, const beta_density<double>& b) {
    // Mirrored, the arms change places. The series is the shorter where successes are the rarer outcome.
    if (a.a + b.a > a.b + b.b) return chance_by_series(b.mirrored(), a.mirrored());
    constexpr double least_successes = 0.5; // from here on, the chance of an upset is well below 1
    constexpr double most_successes = 1e4;  // the number of terms grows as the root of this
    constexpr double least_failures = 10;   // with fewer, the terms' power law is too slow
    const bool suits = smaller(a.a, b.a) >= least_successes && larger(a.a, b.a) <= most_successes &&
                       smaller(a.b, b.b) >= least_failures;
    if (!suits) return std::nullopt;
    if (a.a * b.b <= b.a * a.b) return upset_by_series(a, b);
    const std::optional<double> upset = upset_by_series(b, a);
    return upset ? std::optional(1 - *upset) : std::nullopt;
}

} // namespace conjugate::detail
