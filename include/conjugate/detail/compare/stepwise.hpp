// How P(A > B) changes when a shape grows by 1, and the two sums that follow from it.
//
// With shapes (a, b) and (c, d), let h = B(a + c, b + d) / (B(a, b) B(c, d)). One more in a or d raises the chance by
// h / a or h / d, and one more in b or c lowers it by h / b or h / c.
#pragma once

#include <conjugate/detail/densities/incomplete_beta.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

#include <optional>

namespace conjugate::detail {

/// log h. It is a ratio of three densities at any point, and at the pooled mean their logs do not cancel.
CONJUGATE_ON_DEMAND inline double log_overlap(const beta_density<double>& p, const beta_density<double>& q) {
    const beta_density<double> pooled(p.a + q.a, p.b + q.b);
    const double lesser_share = smaller(pooled.a, pooled.b) / pooled.total.hi;
    const auto from_nearer_end = unit_point<double>::at(larger(lesser_share, least_normal<double>()));
    const unit_point<double> at = pooled.a < pooled.b ? from_nearer_end : from_nearer_end.mirrored();
    const auto log_density = [&](const beta_density<double>& shapes) {
        return logit_density(shapes, at, shapes.residual(at)).log_probability(side::lower);
    };
    return log_density(p) + log_density(q) - log_density(pooled);
}

/// Below this, a sum's first term may have lost digits to underflow.
inline constexpr double least_first_term = 1e-250;

/// P(A > B) for a whole a, as the sum of what it gains while a grows from 0.
CONJUGATE_ON_DEMAND inline std::optional<double> chance_by_finite_sum(const beta_density<double>& p,
                                                                      const beta_density<double>& q) {
    double term = exp(log_beta_of(q.a, q.b + p.b) - log_beta_of(q.a, q.b));
    if (term < least_first_term) return std::nullopt;
    double sum = term;
    for (int i = 0; i + 1 < p.a; ++i) {
        term *= (q.a + i) * (p.b + i) / ((q.total.hi + p.b + i) * (i + 1));
        sum += term;
    }
    return smaller(sum, 1.0);
}

/// P(A > B), as the sum of what it loses while c grows without end. `log_h` is the arms' log_overlap. The terms fall
/// quickly if B has the higher mean, or much the less data. There is no result if they fall too slowly.
inline std::optional<double> chance_by_series(const beta_density<double>& p, const beta_density<double>& q,
                                              double log_h, int most_terms) {
    constexpr double negligible_share = 1e-14;
    const double successes = p.a + q.a;
    const double total = p.total.hi + q.total.hi;
    double term = 1 / q.a; // each is still to be multiplied by h
    double sum = term;
    for (int k = 0; k < most_terms; ++k) {
        term *= (successes + k) * (q.total.hi + k) / ((total + k) * (q.a + (k + 1)));
        sum += term;
        // At their slowest the terms fall as k^-(b + 1), so the rest is less than this.
        if (term * (total + k) < negligible_share * sum) return smaller(exp(log_h + log(sum)), 1.0);
    }
    return std::nullopt;
}

/// P(A > B) by the series for the arm that is behind, or else for the one that is ahead.
CONJUGATE_ON_DEMAND inline std::optional<double> chance_by_either_series(const beta_density<double>& a,
                                                                         const beta_density<double>& b) {
    const bool is_ahead = a.a * b.b > b.a * a.b;
    const double log_h = log_overlap(a, b);
    constexpr double log_h_far_apart = -200;    // the terms then fall geometrically
    constexpr double log_h_of_underflow = -900; // an upset's chance then underflows, however many terms it has
    constexpr int most_far_terms = 20'000;      // the alternative is the adaptive integral, which is far slower
    if (log_h < (is_ahead ? log_h_far_apart : log_h_of_underflow)) return is_ahead ? 1 : 0;
    if (log_h < log_h_far_apart) return chance_by_series(a, b, log_h, most_far_terms);

    constexpr double most_successes = 1e4; // the number of terms grows as the root of this
    constexpr double least_failures = 10;  // with fewer, the terms fall too slowly
    constexpr int most_terms = 2000;       // which cost as much as the trapezoid rule
    if (larger(a.a, b.a) > most_successes || smaller(a.b, b.b) < least_failures) return std::nullopt;
    const beta_density<double>& ahead = is_ahead ? a : b;
    const beta_density<double>& behind = is_ahead ? b : a;
    if (const std::optional<double> upset = chance_by_series(behind, ahead, log_h, most_terms))
        return is_ahead ? 1 - *upset : *upset;

    constexpr double least_complement = 0.01; // below it, 1 less the sum would lose digits
    const std::optional<double> lead = chance_by_series(ahead, behind, log_h, most_terms);
    if (!lead || (!is_ahead && 1 - *lead < least_complement)) return std::nullopt;
    return is_ahead ? *lead : 1 - *lead;
}

/// P(A > B) by a sum, where one is valid and short: for a small or middling experiment, or arms far apart.
CONJUGATE_ON_DEMAND inline std::optional<double> chance_by_sum(const beta_density<double>& a,
                                                               const beta_density<double>& b) {
    // Mirrored, the arms change places. The sums are the shorter where successes are the rarer outcome.
    if (a.a + b.a > a.b + b.b) return chance_by_sum(b.mirrored(), a.mirrored());
    constexpr double least_shape = 0.5; // from here on, no term underflows, and the chance of an upset is well below 1
    if (smaller(smaller(a.a, b.a), smaller(a.b, b.b)) < least_shape) return std::nullopt;

    constexpr double most_for_finite_sum = 64; // the logs in its first term cancel in proportion
    if (larger(a.a, b.a) <= most_for_finite_sum && a.a == floor(a.a)) return chance_by_finite_sum(a, b);
    return chance_by_either_series(a, b);
}

} // namespace conjugate::detail
