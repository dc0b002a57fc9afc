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

/// P(A > B) by one of those, where it is valid and short: for a small or middling experiment, or arms far apart.
CONJUGATE_ON_DEMAND inline std::optional<double> chance_by_sum(const beta_density<double>& a,
                                                               const beta_density<double>& b) {
    // Mirrored, the arms change places. The sums are the shorter where successes are the rarer outcome.
    if (a.a + b.a > a.b + b.b) return chance_by_sum(b.mirrored(), a.mirrored());
    constexpr double least_shape = 0.5; // from here on, no term underflows, and the chance of an upset is well below 1
    if (smaller(smaller(a.a, b.a), smaller(a.b, b.b)) < least_shape) return std::nullopt;

    const double successes = larger(a.a, b.a);
    constexpr double most_for_finite_sum = 64; // the logs in its first term cancel in proportion
    if (successes <= most_for_finite_sum && a.a == floor(a.a)) return chance_by_finite_sum(a, b);

    const bool is_ahead = a.a * b.b > b.a * a.b;
    const beta_density<double>& ahead = is_ahead ? a : b;
    const beta_density<double>& behind = is_ahead ? b : a;
    const double log_h = log_overlap(behind, ahead);
    constexpr double log_h_beyond_doubt = -900; // an upset has then underflowed, however many terms it has
    if (log_h < log_h_beyond_doubt) return is_ahead ? 1 : 0;

    constexpr double log_h_far_apart = -200; // the terms then fall geometrically
    constexpr double most_for_series = 1e4;  // otherwise their number grows as the root of this
    constexpr double least_failures = 10;    // and with fewer, their power law is too slow
    const bool is_far_apart = log_h < log_h_far_apart;
    if (is_far_apart && is_ahead) return 1;
    constexpr int cost_of_bells = 2000; // in terms. Far apart, that integral underflows, and the next is far slower.
    const int most_terms = is_far_apart ? 10 * cost_of_bells : cost_of_bells;
    if (!is_far_apart && (successes > most_for_series || smaller(a.b, b.b) < least_failures)) return std::nullopt;
    if (const std::optional<double> upset = chance_by_series(behind, ahead, log_h, most_terms))
        return is_ahead ? 1 - *upset : *upset;

    if (is_far_apart) return std::nullopt;    // The other way round, the terms would overflow.
    constexpr double least_complement = 0.01; // below it, 1 less the sum would lose digits
    const std::optional<double> lead = chance_by_series(ahead, behind, log_h, most_terms);
    if (!lead || (!is_ahead && 1 - *lead < least_complement)) return std::nullopt;
    return is_ahead ? *lead : 1 - *lead;
}

} // namespace conjugate::detail
