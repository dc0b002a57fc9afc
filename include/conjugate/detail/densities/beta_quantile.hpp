// The inverse of the incomplete beta function. Boost's ibeta_inv can throw, hang or be far off.
// The search runs on log F against t = logit x, where F is log-concave, inside a bracket that it halves if need be.
#pragma once

#include <conjugate/detail/densities/incomplete_beta.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The point whose odds are x : y.
template <class Real> unit_point<Real> from_odds(const Real& x, const Real& y) { return {x / (x + y), y / (x + y)}; }

/// The point whose logit is `step` greater.
template <class Real> unit_point<Real> moved(const unit_point<Real>& at, const Real& step) {
    if (abs(step) > 0.5) {
        const Real shrink = exp(-abs(step));
        return step > 0 ? from_odds<Real>(at.x, at.y * shrink) : from_odds<Real>(at.x * shrink, at.y);
    }
    const Real growth = exp_minus_one<Real>(step);
    const Real shift = at.x * at.y * (growth / (1 + at.x * growth));
    return at.x <= at.y ? unit_point<Real>::at(at.x + shift) : unit_point<Real>::at(at.y - shift).mirrored();
}

template <class Real> bool precedes(const unit_point<Real>& p, const unit_point<Real>& q) {
    return p.x <= p.y || q.x <= q.y ? p.x < q.x : p.y > q.y;
}

/// Halfway in logit, or in x once the two are close.
template <class Real> unit_point<Real> halfway(const unit_point<Real>& low, const unit_point<Real>& high) {
    if (high.x > 2 * low.x || low.y > 2 * high.y)
        return from_odds<Real>(sqrt(low.x) * sqrt(high.x), sqrt(low.y) * sqrt(high.y));
    return {low.x + (high.x - low.x) / 2, high.y + (low.y - high.y) / 2};
}

/// The z with P(Z > z) = p, to 4.5e-4, for p <= 1/2 (Abramowitz and Stegun 26.2.23).
template <class Real> Real rough_normal_deviate(const Real& log_p) {
    const Real t = sqrt(-2 * log_p);
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

/// A first guess at the p-quantile, for p <= 1/2. It may be anywhere, or NaN; the bracket sees to that.
template <class Real> unit_point<Real> guess_quantile(const beta_density<Real>& shapes, const Real& log_p) {
    const Real& a = shapes.a;
    const Real& b = shapes.b;
    if (a > 1 && b > 1 && -log_p < 3 * std::min(a, b) + 2) { // Abramowitz and Stegun 26.5.22
        const Real z = rough_normal_deviate(log_p);
        const Real excess = (z * z - 3) / 6;
        const Real first = 1 / (2 * a - 1);
        const Real second = 1 / (2 * b - 1);
        const Real inverse_h = (first + second) / 2;
        const Real w =
            z * sqrt(inverse_h * (1 + excess * inverse_h)) - (second - first) * (excess + (5 - 4 * inverse_h) / 6);
        return from_odds<Real>(a / shapes.total.hi, b / shapes.total.hi * exp(2 * w));
    }
    // Near the ends, F = x^a / (a B) and 1 - F = y^b / (b B).
    const Real log_b = log_beta_of(a, b);
    const Real log_x = (log_p + log(a) + log_b) / a;
    unit_point<Real> from_below{exp(log_x), -exp_minus_one<Real>(log_x)};
    if (log_x < 0 && (b >= 1 || from_below.y * (a + 1) > from_below.x * (b + 1) / 2)) return from_below;
    const Real log_y = (log_one_plus<Real>(-exp(log_p)) + log(b) + log_b) / b;
    return {-exp_minus_one<Real>(log_y), exp(log_y)};
}

template <class Real> struct quantile_step {
    Real size;
    bool is_last;
};

/// The step in t that removes `excess` = log F - log p. With r = (log F)' and the gap g, (log F)'' = r (g - r) and
/// g' = -(a + b) x y, which give the series of the inverse function to third order.
template <class Real>
quantile_step<Real> step_to_quantile(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& gap,
                                     const Real& log_lower, const Real& excess) {
    // So far out that the logs below would cancel, F is the first convergent of its continued fraction.
    const tails<Real> density = logit_density(shapes, at, gap);
    const Real r = log_lower < -1e9 ? gap : Real(density.factor * exp(density.exponent - log_lower));
    const Real newton = -excess / r;
    const Real second = (gap - r) * newton / 2;
    const Real curvature = shapes.total.hi * at.x * at.y * newton * newton;
    const Real third = (2 * second * (2 * second + excess) - curvature) / 6;
    const Real reach = abs(second) + abs(excess) + sqrt(curvature) + abs(newton);
    if (!(abs(second) + sqrt(abs(third)) < 0.5)) return {newton, false};
    return {newton * (1 - second + 2 * second * second - third),
            reach * reach * reach * abs(newton) < epsilon<Real>() / 4};
}

/// The point where I_x(a, b) = p, for 0 < p <= 1/2.
template <class Real> unit_point<Real> lower_beta_quantile(const beta_density<Real>& shapes, const Real& p) {
    const Real log_p = log(p);
    const Real least = std::floating_point<Real> ? std::numeric_limits<Real>::denorm_min() : least_normal<Real>();
    unit_point<Real> low{least, Real(1)};
    unit_point<Real> high{Real(1), least};
    const auto inside = [&](const unit_point<Real>& at) { return precedes(low, at) && precedes(at, high); };

    unit_point<Real> at = guess_quantile(shapes, log_p);
    if (!inside(at)) at = from_odds(shapes.a, shapes.b);
    if (!inside(at)) at = halfway(low, high);
    std::array<Real, 2> earlier_steps{infinity<Real>(), infinity<Real>()};
    for (int round = 0; round < 20 * std::numeric_limits<Real>::digits10; ++round) {
        const Real gap = shapes.gap(at);
        const Real log_lower = beta_tails(shapes, at, gap).log_probability(side::lower);
        const Real excess = log_lower - log_p;
        if (excess == 0) return at;
        (excess < 0 ? low : high) = at;

        const auto [step, is_last] = step_to_quantile(shapes, at, gap, log_lower, excess);
        unit_point<Real> next = moved(at, step);
        if (is_last) return next;
        const bool converging = inside(next) && 2 * abs(step) < earlier_steps[0];
        earlier_steps = {earlier_steps[1], converging ? Real(abs(step)) : infinity<Real>()};
        if (abs(excess) < 1 && abs(step) < epsilon<Real>()) return next;
        at = converging ? next : halfway(low, high);
        if (!inside(at)) break;
    }
    if (low.x == least && high.x <= 2 * least) return {Real(0), Real(1)};
    return high.y == least ? unit_point<Real>{Real(1), Real(0)} : high;
}

/// The point whose tail on side s is p.
template <class Real> unit_point<Real> beta_quantile(const beta_density<Real>& shapes, side s, const Real& p) {
    if (2 * p > 1) return beta_quantile<Real>(shapes, opposite(s), 1 - p);
    if (s == side::upper) return beta_quantile(shapes.mirrored(), side::lower, p).mirrored();
    if (p == 0) return {Real(0), Real(1)};
    if (2 * p == 1 && shapes.a == shapes.b) return {p, p};
    return lower_beta_quantile(shapes, p);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
