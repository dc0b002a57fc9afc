// The regularised incomplete beta function I_x(a, b) and its complement, in a bounded number of steps.
// Boost's ibeta has no log form, and loses accuracy at large and at tiny shapes.
#pragma once

#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/arithmetic/tails.hpp>

#include <algorithm>
#include <utility>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Below this shape the lower tail can be so near 1 that its complement needs the power series.
inline constexpr double small_shape = 0.25;

/// From this shape on, the continued fraction is slow within `centre_width` standard deviations of the mean.
inline constexpr double large_shape = 2000;
inline constexpr double centre_width = 2;

/// A bound on every loop here. They converge well within it: the fraction needs about digits^2 / 25 steps at worst.
template <class Real>
inline constexpr int term_limit = 200 + std::numeric_limits<Real>::digits10* std::numeric_limits<Real>::digits10 * 4;

/// x^a y^b / B(a, b), the density of logit x, as factor * e^exponent. `gap` is a - (a + b) x.
template <class Real>
tails<Real> logit_density(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& gap) {
    const Real& small = std::min(shapes.a, shapes.b);
    const Real exponent = shapes.rest + log_saddle_pair<0>(shapes.a, shapes.b, shapes.total.hi, at, gap).value;
    const Real scale = std::max(shapes.a, shapes.b) / shapes.total.hi * sqrt(shapes.spread);
    if (small < 1e-100) return {side::lower, exponent + log(small), scale};
    return {side::lower, exponent, scale * small};
}

/// I_x(a, b) / (x^a y^b / B(a, b)), for x <= (a + 1) / (a + b + 2): the continued fraction of DiDonato and Morris
/// (1992), 1 / (q_0 + p_1 / (q_1 + p_2 / ...)). Written in the exact gap, it does not cancel at large shapes.
template <class Real> Real beta_fraction(const Real& a, const Real& b, const unit_point<Real>& at, const Real& gap) {
    // Every q is scaled to about 1 or m, so that the recurrences neither divide nor overflow.
    const Real lead = gap + 1;
    const Real scale = 1 / (abs(lead) + 3);
    const Real x = at.x;
    const Real slope = 1 + at.y;
    Real inverse = 1 / (a + 1); // 1 / (a + 2m - 1)
    Real previous_top(0);
    Real previous_bottom(1);
    Real top(1);
    Real bottom = a * inverse * lead * scale;
    Real determinant(1);
    Real m(1);
    for (int step = 0; step < term_limit<Real>; ++step, m += 1) {
        const Real shifted = a + (m - 1);
        const Real next_inverse = 1 / (a + (2 * m + 1));
        const Real shared = (b - m) * x * scale * m * inverse;
        const Real p = shifted * shared * ((shifted + b) * x * inverse * scale);
        const Real q = m * scale + shared + (a + m) * next_inverse * ((lead + m * slope) * scale);
        inverse = next_inverse;
        previous_top = std::exchange(top, Real(q * top + p * previous_top));
        previous_bottom = std::exchange(bottom, Real(q * bottom + p * previous_bottom));
        determinant *= p;
        // The last two convergents differ by determinant / (bottom * previous_bottom).
        if (abs(determinant) <= epsilon<Real>() * abs(top * previous_bottom)) break;
        if (bottom > 1e100) {
            for (Real* term : {&top, &bottom, &previous_top, &previous_bottom, &determinant, &determinant})
                *term *= 0x1p-332;
        }
    }
    return top / bottom * scale;
}

template <class Real>
tails<Real> tails_by_fraction(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& gap) {
    tails<Real> result = logit_density(shapes, at, gap);
    const Real fraction = beta_fraction(shapes.a, shapes.b, at, gap);
    if (fraction > 1e-100)
        result.factor *= fraction;
    else
        result.exponent += log(fraction);
    return result;
}

/// lgamma(x + a) - lgamma(x) - a log x, for x >= 1 and a < 1, with an error of a few epsilons times a.
template <class Real> Real log_gamma_step(const Real& start, const Real& a) {
    Real x = start;
    Real growth(0); // the product of the 1 + a / x passed on the way, less 1
    for (; x < asymptotic_from<Real>; x += 1) growth += a / x * (1 + growth);
    const Real remainder_drop = series_drop(x, a, 1, [](int power) -> Real { return Real(1) / power; });
    const Real stirling = -minus_deviance<Real>(x + a, {x, Real(1), a}).value - log_one_plus<Real>(a / x) / 2;
    return a * log(x / start) - log_one_plus<Real>(growth) + stirling - remainder_drop;
}

/// I_x(a, b) = x^a / (a B(a, b)) (1 + a sum (1 - b)_n x^n / (n! (a + n))), for a small a and x <= (a+1) / (a+b+2).
/// Each term of its log keeps its accuracy as a tends to 0, and so the complement does too.
template <class Real> tails<Real> tails_by_power_series(const Real& a, const Real& b, const Real& x) {
    Real sum(0);
    Real term(1);
    for (int n = 1; n < term_limit<Real>; ++n) {
        term *= (n - b) * x / n;
        sum += term / (a + n);
        if (abs(term) <= epsilon<Real>() * abs(sum)) break;
    }
    const Real reach = x * (b + 1);
    const Real log_reach = is_normal(reach) ? Real(log(reach)) : Real(log(x) + log(b + 1));
    const Real log_lower = a * log_reach + (log_gamma_step<Real>(b + 1, a) - log_gamma_step<Real>(Real(1), a)) -
                           log_growth<Real>(a, b) + log_one_plus<Real>(a * sum);
    return {side::lower, std::min(log_lower, Real(0))};
}

/// (I_x - I_mean) / (x^a y^b / B(a, b)) at s = -gap / sigma, where sigma^2 = ab / (a + b). This is V(s) / sigma,
/// where (1 + skew s - s^2 / (a + b)) V' = 1 + s V and V(0) = 0: a Taylor series with a three-term recurrence.
template <class Real> Real centre_series(const beta_density<Real>& shapes, const Real& sigma, const Real& gap) {
    const Real s = -gap / sigma;
    const Real skew = (shapes.b - shapes.a) / shapes.total.hi / sigma;
    Real previous(0);
    Real term = s;
    Real sum = s;
    for (int n = 1; n < term_limit<Real>; ++n) {
        const Real next = ((1 + (n - 1) / shapes.total.hi) * s * previous - skew * n * term) * s / (n + 1);
        previous = std::exchange(term, next);
        sum += term;
        if (abs(term) + abs(previous) <= epsilon<Real>() * abs(sum)) break;
    }
    return sum / sigma;
}

/// The lower tail near the mean of large shapes: the fraction at the edge of the centre, plus the mass from there.
template <class Real>
tails<Real> tails_near_centre(const beta_density<Real>& shapes, const Real& sigma, const unit_point<Real>& at,
                              const Real& gap) {
    const Real edge_gap = centre_width * sigma;
    const unit_point<Real> edge{(shapes.a - edge_gap) / shapes.total.hi, (shapes.b + edge_gap) / shapes.total.hi};
    const Real below_mean =
        logit_density(shapes, edge, edge_gap).probability(side::lower) *
        (beta_fraction(shapes.a, shapes.b, edge, edge_gap) - centre_series(shapes, sigma, edge_gap));
    const Real from_mean = logit_density(shapes, at, gap).probability(side::lower) * centre_series(shapes, sigma, gap);
    return {side::lower, Real(0), below_mean + from_mean};
}

/// The tails of a point on the lower side: x <= (a + 1) / (a + b + 2).
template <class Real>
tails<Real> lower_beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& gap) {
    if (shapes.a < small_shape) return tails_by_power_series(shapes.a, shapes.b, at.x);
    if (std::min(shapes.a, shapes.b) >= large_shape) {
        const Real sigma = sqrt(std::max(shapes.a, shapes.b) / shapes.total.hi * std::min(shapes.a, shapes.b));
        if (gap < centre_width * sigma) return tails_near_centre(shapes, sigma, at, gap);
    }
    return tails_by_fraction(shapes, at, gap);
}

/// I_x(a, b) and 1 - I_x(a, b). The gap a - (a + b) x may place the point more finely than x itself can.
template <class Real>
tails<Real> beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& gap) {
    if (at.x <= 0) return tails<Real>::empty(side::lower);
    if (at.y <= 0) return tails<Real>::empty(side::upper);
    if (gap == 0 && shapes.a == shapes.b) return {side::lower, Real(0), Real(0.5)};
    if (gap >= at.x - at.y) return lower_beta_tails(shapes, at, gap);
    return lower_beta_tails(shapes.mirrored(), at.mirrored(), Real(-gap)).mirrored();
}

template <class Real> tails<Real> beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at) {
    return beta_tails(shapes, at, shapes.gap(at));
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
