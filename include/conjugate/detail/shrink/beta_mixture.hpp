// Mixtures of Betas: their moments, the one Beta that can stand for one, and their quantiles.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/shrink/population.hpp>
#include <conjugate/detail/solvers/interpolation.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

/// A part of a mixture: its weight, its mean, and its central moments.
struct mixture_part {
    double weight;
    unit_point<double> mean;
    double second = 0;
    double third = 0;
    double fourth = 0;
};

/// The moments of a mixture of Betas that all have the concentration `total`, from the moments of their means m.
///
/// A Beta's central moments are polynomials in P = m (1 - m) and Q = 1 - 2m. With d = m - E[m], and p and q their
/// values at E[m], P = p + q d - d^2 and Q = q - 2d. The names below are of expectations: `pqd` is E[P Q d].
inline mixture_part betas_around(const mixture_part& means, double total) {
    const double p_at_mean = means.mean.x * means.mean.y;
    const double q_at_mean = means.mean.y - means.mean.x;
    const double p = p_at_mean - means.second;
    const double pd = q_at_mean * means.second - means.third;
    const double pdd = p_at_mean * means.second + q_at_mean * means.third - means.fourth;
    const double pq = q_at_mean * p - 2 * pd;
    const double pqd = q_at_mean * pd - 2 * pdd;
    const double pp = p_at_mean * p + q_at_mean * pd - pdd;

    const double of_second = 1 / (total + 1);            // one Beta's second moment is P times this,
    const double of_third = 2 * of_second / (total + 2); // its third is P Q times this,
    const double own_fourth = 1.5 * of_third * ((total - 6) * pp + 2 * p) / (total + 3); // and this is its fourth
    return {means.weight, means.mean, of_second * p + means.second, of_third * pq + 3 * of_second * pd + means.third,
            own_fourth + 4 * of_third * pqd + 6 * of_second * pdd + means.fourth};
}

/// The parts as one. Their weights must be positive.
inline mixture_part combined(std::span<const mixture_part> parts) {
    double weight = 0;
    unit_point<double> sum{0, 0};
    for (const mixture_part& part : parts) {
        weight += part.weight;
        sum = {sum.x + part.weight * part.mean.x, sum.y + part.weight * part.mean.y};
    }
    mixture_part whole{weight, from_odds(sum.x, sum.y)};
    const double over_weight = 1 / weight;
    for (const mixture_part& part : parts) {
        const double share = part.weight * over_weight;
        const double d = difference_of(part.mean, whole.mean);
        whole.second += share * (part.second + d * d);
        whole.third += share * (part.third + d * (3 * part.second + d * d));
        whole.fourth += share * (part.fourth + d * (4 * part.third + d * (6 * part.second + d * d)));
    }
    return whole;
}

/// The sum of the shapes of the Beta with that mean and variance.
inline double matched_total(const mixture_part& part) {
    return larger(part.mean.x * part.mean.y / part.second - 1, epsilon<double>()); // rounding could take it to 0
}

inline beta_density<double> matched_beta(const mixture_part& part) {
    const double total = matched_total(part);
    return {part.mean.x * total, part.mean.y * total};
}

/// About how far the part's cdf is from that of its matched Beta, at worst: the first terms of Edgeworth's series.
inline double error_of_matching(const mixture_part& part) {
    constexpr double per_skewness = 0.030; // the greatest |(z^2 - 1) phi(z)| / 6 in a tail, past z = 1
    constexpr double per_kurtosis = 0.023; // the greatest |(z^3 - 3z) phi(z)| / 24
    const mixture_part matched = betas_around({part.weight, part.mean}, matched_total(part));
    const double skewness = abs(part.third - matched.third) / sqrt(part.second) / part.second;
    const double kurtosis = abs(part.fourth - matched.fourth) / part.second / part.second;
    // With a shape below 4 the mass piles up at an end, and the error is greater. Below 1 the pile is a pole.
    const double least_shape = smaller(part.mean.x, part.mean.y) * matched_total(part);
    return (per_skewness * skewness + per_kurtosis * kurtosis) * larger(1.0, 4 / least_shape) /
           smaller(least_shape, 1.0);
}

struct weighted_beta {
    double weight;
    beta_density<double> shapes;
};

/// An end this far out stands for 0 or 1. A little further on, the odds overflow.
inline constexpr double farthest_logit = 700;

/// The logit whose tail on side s is p, for 0 < p <= 1/2, by Newton's method on the log of the tail.
///
/// Where shapes are tiny, the tail falls only as a power of the logit, and the end may be hundreds from the guess. So
/// the method runs on z, where the logit is the guess plus a multiple of sinh z.
CONJUGATE_ON_DEMAND inline tolerant_value mixture_quantile(std::span<const weighted_beta> betas, side s, double p,
                                                           double guessed_logit) {
    constexpr double scale = 10;
    constexpr double farthest_z = 12;  // halfway there is past farthest_logit, so one halving tries that
    constexpr double tolerance = 1e-2; // the last step squares it
    const double direction = s == side::lower ? 1 : -1; // in which the tail grows
    const double start = std::clamp(guessed_logit, -farthest_logit, farthest_logit);
    const auto logit_at = [&](double z) {
        return std::clamp(start + scale * std::sinh(z), -farthest_logit, farthest_logit);
    };
    double steepness = 0; // of the log of the tail, by the logit
    const auto log_shortfall = [&](double z) {
        const double logit = logit_at(z);
        const unit_point<double> at = from_logit(logit);
        double tail = least_normal<double>();
        double density = 0;
        for (const auto& [weight, shapes] : betas) {
            tail += weight * beta_tails(shapes, at).probability(s);
            density += weight * logit_density(shapes, at, shapes.residual(at)).probability(side::lower);
        }
        const double shortfall = direction * log(p / tail);
        steepness = density / tail;
        if (abs(logit) == farthest_logit) return tangent{shortfall * logit > 0 ? 0 : shortfall, 0};
        return tangent{shortfall, -steepness * scale * std::cosh(z)};
    };
    const double logit = logit_at(newton_root(log_shortfall, 0, -farthest_z, farthest_z, tolerance));
    constexpr double allowed_share_of_tail = 5e-4;
    return {logit, allowed_share_of_tail / larger(steepness, least_normal<double>())};
}

} // namespace conjugate::detail
