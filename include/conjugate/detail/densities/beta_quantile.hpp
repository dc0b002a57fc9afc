// The inverse of the incomplete beta function. Boost's ibeta_inv can throw, hang or be far off.
// The search runs on log F against t = logit x, where F is log-concave, inside a bracket that it halves if need be.
#pragma once

#include <conjugate/detail/densities/incomplete_beta.hpp>
#include <conjugate/detail/densities/normal.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

namespace conjugate::detail {

/// The normal approximation of Abramowitz and Stegun 26.5.22, for shapes above 1.
template <class Real> unit_point<Real> guess_from_normal(const beta_density<Real>& shapes, const Real& log_p) {
    const Real z = rough_normal_deviate(log_p);
    const Real lambda = (z * z - 3) / 6;
    const Real first = 1 / (2 * shapes.a - 1);
    const Real second = 1 / (2 * shapes.b - 1);
    const Real inverse_h = (first + second) / 2;
    const Real w =
        z * sqrt(inverse_h * (1 + lambda * inverse_h)) - (second - first) * (lambda + (5 - 4 * inverse_h) / 6);
    return from_odds<Real>(shapes.a / shapes.total.hi, shapes.b / shapes.total.hi * exp(2 * w));
}

/// Near the ends, F = x^a / (a B) and 1 - F = y^b / (b B).
template <class Real> unit_point<Real> guess_from_ends(const Real& a, const Real& b, const Real& log_p) {
    const Real log_b = log_beta_of(a, b);
    const Real log_x = (log_p + log(a) + log_b) / a;
    if (log_x < 0) {
        unit_point<Real> from_below{exp(log_x), -exp_minus_one<Real>(log_x)};
        if (b >= 1 || from_below.y * (a + 1) > from_below.x * (b + 1) / 2) return from_below;
    }
    const Real log_y = (log_one_plus<Real>(-exp(log_p)) + log(b) + log_b) / b;
    return {-exp_minus_one<Real>(log_y), exp(log_y)};
}

/// Above this, the lesser shape makes a Beta bell-shaped as far out as a tail of p.
template <class Real> Real least_bell_shape(const Real& log_p) { return larger<Real>((-log_p - 2) / 3, Real(1)); }

/// A first guess at the p-quantile, for p <= 1/2. It may be anywhere; the bracket sees to that.
template <class Real> unit_point<Real> guess_quantile(const beta_density<Real>& shapes, const Real& log_p) {
    const bool is_bell_shaped_there = smaller(shapes.a, shapes.b) > least_bell_shape(log_p);
    return is_bell_shaped_there ? guess_from_normal(shapes, log_p) : guess_from_ends(shapes.a, shapes.b, log_p);
}

template <class Real> struct quantile_step {
    Real size;
    bool is_last;
};

/// The step in t that removes `excess` = log F - log p. With r = (log F)' and the residual g, (log F)'' = r (g - r) and
/// g' = -(a + b) x y, which give the series of the inverse function to third order.
template <class Real>
quantile_step<Real> step_to_quantile(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& residual,
                                     const Real& log_lower, const Real& excess) {
    // Below this the logs of the density and of F would cancel, and F is its continued fraction's first convergent.
    constexpr double least_log_tail = -1e9;
    const tails<Real> density = logit_density(shapes, at, residual);
    const Real r = log_lower < least_log_tail ? residual : Real(density.factor * exp(density.exponent - log_lower));
    const Real newton = r > 0 && is_finite(excess) ? Real(-excess / r) : infinity<Real>();
    if (!is_finite(newton)) return {excess < 0 ? infinity<Real>() : Real(-infinity<Real>()), false};

    const Real second = (residual - r) * newton / 2;
    const Real curvature = shapes.total.hi * at.x * at.y * newton * newton;
    if (2 * abs(second) >= 1 || !is_finite(curvature)) return {newton, false};
    const Real third = (2 * second * (2 * second + excess) - curvature) / 6;
    const bool series_converges = 2 * (abs(second) + sqrt(abs(third))) < 1;
    if (!series_converges) return {newton, false};
    const Real term_ratio = abs(second) + abs(excess) + sqrt(curvature) + abs(newton); // of each term to the last
    const Real first_omitted = term_ratio * term_ratio * term_ratio * abs(newton);
    return {newton * (1 - second + 2 * second * second - third), 4 * first_omitted < epsilon<Real>()};
}

/// The point where I_x(a, b) = p, for 0 < p <= 1/2.
template <class Real> unit_point<Real> lower_beta_quantile(const beta_density<Real>& shapes, const Real& p) {
    const Real log_p = log(p);
    unit_point<Real> low{Real(0), Real(1)};
    unit_point<Real> high{Real(1), Real(0)};
    const auto inside = [&](const unit_point<Real>& at) { return precedes(low, at) && precedes(at, high); };

    unit_point<Real> at = guess_quantile(shapes, log_p);
    if (!inside(at)) at = from_odds(shapes.a, shapes.b);
    if (!inside(at)) at = halfway(low, high);
    std::array<Real, 2> earlier_steps{infinity<Real>(), infinity<Real>()};
    constexpr int most_rounds = 20 * std::numeric_limits<Real>::digits10; // several times what halving alone needs
    for (int round = 0; round < most_rounds; ++round) {
        const Real residual = shapes.residual(at);
        const Real log_lower = beta_tails(shapes, at, residual).log_probability(side::lower);
        const Real excess = log_lower - log_p;
        if (excess == 0) return at;
        if (excess < 0)
            low = at;
        else
            high = at;

        const auto [step, is_last] = step_to_quantile(shapes, at, residual, log_lower, excess);
        unit_point<Real> next = moved(at, step);
        if (is_last || (abs(excess) < 1 && abs(step) < epsilon<Real>())) return next;
        const bool converging = inside(next) && 2 * abs(step) < earlier_steps[0];
        earlier_steps = {earlier_steps[1], converging ? Real(abs(step)) : infinity<Real>()};
        at = converging ? next : halfway(low, high);
        // No number is left inside the bracket. If none was too low, the quantile has underflowed.
        if (!inside(at)) return low.x == 0 ? low : high;
    }
    fail_to_converge("beta_quantile");
}

/// The point whose tail on side s is p.
template <class Real> unit_point<Real> beta_quantile(const beta_density<Real>& shapes, side s, const Real& p) {
    if (2 * p > 1) return beta_quantile<Real>(shapes, opposite(s), 1 - p);
    if (s == side::upper) return beta_quantile(shapes.mirrored(), side::lower, p).mirrored();
    if (p == 0) return {Real(0), Real(1)};
    if (2 * p == 1 && shapes.a == shapes.b) return {p, p};
    return lower_beta_quantile(shapes, p);
}

} // namespace conjugate::detail
