// Mixtures of Betas: their moments, the one Beta that can stand for one, and their quantiles.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/shrink/population.hpp>
#include <conjugate/detail/solvers/newton.hpp>

#include <algorithm>
#include <span>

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

/// A part of a mixture as a Beta, and the amounts by which its third and fourth central moments exceed that Beta's.
struct weighted_beta {
    double weight;
    beta_density<double> shapes;
    double third_excess = 0;
    double fourth_excess = 0;

    [[nodiscard]] bool is_corrected() const { return third_excess != 0 || fourth_excess != 0; }

    /// By Edgeworth's series, the excesses add -third f'' / 3! + fourth f''' / 4! to the cdf, where f is the Beta's
    /// density. This is that sum divided by x y f(x). Below, the kth derivative of log f is multiplied by (x y)^k.
    [[nodiscard]] double correction(const unit_point<double>& at, double residual) const {
        if (!is_corrected()) return 0;
        const auto [x, y] = at;
        const double first = residual + (x - y);
        const double second = -(shapes.a - 1) * y * y - (shapes.b - 1) * x * x;
        const double third = 2 * ((shapes.a - 1) * y * y * y - (shapes.b - 1) * x * x * x);
        const double of_fourth = fourth_excess / 24 * (first * (first * first + 3 * second) + third) / (x * y);
        return (of_fourth - third_excess / 6 * (first * first + second)) / (x * y * x * y * x * y);
    }
};

/// A Beta that stands for a part of a mixture, and about how far its cdf is from the part's, at worst.
struct stand_in {
    weighted_beta beta;
    double error;
};

/// The Beta with the part's mean and variance. If its error is over the allowed one, and Edgeworth's correction would
/// lessen it, it is corrected.
inline stand_in stand_in_for(const mixture_part& part, double allowed_error) {
    constexpr double per_skewness = 0.067; // the greatest |(z^2 - 1) phi(z)| / 6
    constexpr double per_kurtosis = 0.023; // the greatest |(z^3 - 3z) phi(z)| / 24
    const beta_density<double> shapes = matched_beta(part);
    const mixture_part moments = betas_around({part.weight, part.mean}, matched_total(part));
    const double third = part.third - moments.third;
    const double fourth = part.fourth - moments.fourth;
    const double if_bell_shaped =
        (per_skewness * abs(third) / sqrt(part.second) + per_kurtosis * abs(fourth) / part.second) / part.second;
    constexpr double bell_shape = 4; // with a lesser shape the mass piles up at an end, and the error is greater
    const double least_shape = smaller(shapes.a, shapes.b); // below 1 the pile is a pole, and it is greater still
    const double error = if_bell_shaped * larger(1.0, bell_shape / least_shape) / smaller(least_shape, 1.0);

    // Correcting for those two leaves the series' next terms, as a share of the error. Some are the squares of the two,
    // and others are their products with the Beta's own skewness and kurtosis, which grow as its lesser shape falls.
    constexpr double per_error = 200;
    constexpr double per_inverse_shape = 20;
    const double share_left = per_error * error + per_inverse_shape / least_shape;
    if (error > allowed_error && share_left < 1) return {{part.weight, shapes, third, fourth}, share_left * error};
    return {{part.weight, shapes}, error};
}

/// A Beta's tail on side s, to within 1e-5 p or so. `density` is that of logit x, which the caller has anyway. Unless p
/// is tiny, that needs none of the care that beta_tails takes over small shapes and far tails.
CONJUGATE_ON_DEMAND inline double rough_tail(const beta_density<double>& shapes, const unit_point<double>& at,
                                             double residual, double density, side s, double p) {
    constexpr double least_rough_tail = 1e-8; // above it, the rounding of 1 - tail is harmless
    constexpr double negligible_share = 1e-4;
    const bool is_below = residual >= at.x - at.y;
    const side nearer = is_below ? side::lower : side::upper;
    const auto [a, b] = is_below ? std::pair(shapes.a, shapes.b) : std::pair(shapes.b, shapes.a);
    const double own_residual = is_below ? residual : -residual;
    double tail = density / a * ((a + 1) / larger(own_residual + 1, epsilon<double>())); // the first convergent
    if (tail > negligible_share * p) {
        if (p < least_rough_tail || smaller(a, b) >= large_shape)
            return beta_tails(shapes, at, residual).probability(s);
        tail = density * beta_fraction(a, b, is_below ? at : at.mirrored(), own_residual);
    }
    return s == nearer ? tail : 1 - tail;
}

/// An end of an interval.
struct mixture_end {
    double logit;
    double steepness; // how fast the log of the tail changes with the logit there
};

/// An end this far out stands for 0 or 1. A little further on, the odds overflow.
inline constexpr double farthest_logit = 700;

/// A mixture's tail on side s at a logit, and its density there. The tail is to be compared with p.
CONJUGATE_ON_DEMAND inline tangent mixture_tail(std::span<const weighted_beta> betas, side s, double p, double logit) {
    const unit_point<double> at = from_logit(logit);
    tangent sum{least_normal<double>(), 0};
    for (const weighted_beta& beta : betas) {
        const double residual = beta.shapes.residual(at);
        const double density = logit_density(beta.shapes, at, residual).probability(side::lower);
        const double added_below = density > 0 ? density * beta.correction(at, residual) : 0;
        const double tail = rough_tail(beta.shapes, at, residual, density, s, p);
        sum.value += beta.weight * larger(tail + (s == side::lower ? added_below : -added_below), 0.0);
        sum.slope += beta.weight * density;
    }
    return sum;
}

/// The point whose tail on side s is p, for 0 < p <= 1/2, by Newton's method on the log of the tail.
///
/// Where shapes are tiny, the tail falls only as a power of the logit, and the end may be hundreds from the guess. So
/// the method runs on z, where the logit is the guess plus a multiple of sinh z.
CONJUGATE_ON_DEMAND inline mixture_end mixture_quantile(std::span<const weighted_beta> betas, side s, double p,
                                                        double guessed_logit) {
    constexpr double scale = 10;
    constexpr double farthest_z = 12;  // halfway there is past farthest_logit, so one halving tries that
    constexpr double tolerance = 1e-3; // the last step squares it
    const double direction = s == side::lower ? 1 : -1; // in which the tail grows
    const auto logit_at = [&](double z) {
        return std::clamp(guessed_logit + scale * std::sinh(z), -farthest_logit, farthest_logit);
    };
    double steepness = 0;
    const auto log_shortfall = [&](double z) {
        const double logit = logit_at(z);
        const auto [tail, density] = mixture_tail(betas, s, p, logit);
        const double shortfall = direction * log(p / tail);
        steepness = density / tail;
        if (abs(logit) == farthest_logit) return tangent{shortfall * logit > 0 ? 0 : shortfall, 0};
        return tangent{shortfall, -steepness * scale * std::cosh(z)};
    };
    const double logit = logit_at(newton_root(log_shortfall, 0, -farthest_z, farthest_z, tolerance));
    return {logit, steepness};
}

} // namespace conjugate::detail
