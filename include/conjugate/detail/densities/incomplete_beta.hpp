// The regularised incomplete beta function I_x(a, b) and its complement, in a bounded number of steps.
// Boost's ibeta has no log form, and loses accuracy at large and at tiny shapes.
#pragma once

#include <conjugate/detail/arithmetic/tails.hpp>
#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/support/error.hpp>

namespace conjugate::detail {

/// Below this shape the lower tail can be so near 1 that its complement needs the power series.
inline constexpr double small_shape = 0.25;

/// From this shape on, the continued fraction is slow within `centre_width` standard deviations of the mean.
inline constexpr double large_shape = 2000;
inline constexpr double centre_width = 2;

/// A tail's factor is a product of two numbers. One that is smaller than this goes into the exponent instead.
inline constexpr double least_factor = 1e-100;

/// A bound on every loop here. They converge well within it: the fraction needs about digits^2 / 25 steps at worst.
template <class Real> constexpr int term_limit() {
    constexpr int digits = std::numeric_limits<Real>::digits10;
    return 200 + 4 * digits * digits;
}

/// x^a y^b / B(a, b), the density of logit x, as factor * e^exponent. `residual` is a - (a + b) x.
template <class Real>
tails<Real> logit_density(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& residual) {
    const auto [least, most] = in_order(shapes.a, shapes.b);
    const Real exponent =
        shapes.remainder + log_saddle_pair<saddle::mass>(shapes.a, shapes.b, shapes.total.hi, at, residual).value;
    const Real scale = most / shapes.total.hi * sqrt(shapes.scale_squared);
    if (least < least_factor) return {side::lower, exponent + log(least), scale};
    return {side::lower, exponent, scale * least};
}

#include <conjugate/detail/densities/beta_convergents.ipp>

/// I_x(a, b) / (x^a y^b / B(a, b)), for x <= (a + 1) / (a + b + 2).
template <class Real>
Real beta_fraction(const Real& a, const Real& b, const unit_point<Real>& at, const Real& residual) {
    constexpr double shrink = 0x1p-332; // about 1e-100
    beta_convergents<Real> fraction{a, b, at.x, at.y, residual};
    for (int step = 0; step < term_limit<Real>(); ++step) {
        fraction.advance();
        if (step % 2 == 0) continue; // the tests cost a good part of a step
        if (abs(fraction.determinant) <= epsilon<Real>() * abs(fraction.top * fraction.previous_bottom))
            return fraction.value();
        if (fraction.bottom >= 1 / shrink) fraction.shrink_by(Real(shrink));
    }
    fail_to_converge("beta_fraction");
}

template <class Real>
tails<Real> tails_by_fraction(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& residual) {
    tails<Real> result = logit_density(shapes, at, residual);
    const Real fraction = beta_fraction(shapes.a, shapes.b, at, residual);
    if (fraction > least_factor)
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
    const Real remainder_fall = series_fall(x, a, 1, [](int power) -> Real { return Real(1) / power; });
    const Real stirling = -minus_deviance<Real>(x + a, {x, Real(1), a}).value - log_one_plus<Real>(a / x) / 2;
    return a * log(x / start) - log_one_plus<Real>(growth) + stirling - remainder_fall;
}

/// I_x(a, b) = x^a / (a B(a, b)) (1 + a sum (1 - b)_n x^n / (n! (a + n))), for a small a and x <= (a+1) / (a+b+2).
/// Each term of its log keeps its accuracy as a tends to 0, and so the complement does too.
template <class Real> tails<Real> tails_by_power_series(const Real& a, const Real& b, const Real& x) {
    Real sum(0);
    Real term(1);
    for (int n = 1; abs(term) > epsilon<Real>() * abs(sum); ++n) {
        if (n == term_limit<Real>()) fail_to_converge("tails_by_power_series");
        term *= (n - b) * x / n;
        sum += term / (a + n);
    }
    const Real scaled_x = x * (b + 1);
    const Real log_scaled_x = is_normal(scaled_x) ? Real(log(scaled_x)) : Real(log(x) + log(b + 1));
    // For a tiny a these terms are linear in it. They are taken at a larger one, where none is flushed to zero.
    const Real lifted = larger<Real>(a, least_normal<Real>() / (epsilon<Real>() * epsilon<Real>()));
    const Real linear = lifted * log_scaled_x + log_one_plus<Real>(lifted * sum) +
                        (log_gamma_step<Real>(b + 1, lifted) - log_gamma_step<Real>(Real(1), lifted));
    return {side::lower, at_most_certain<Real>(linear * (a / lifted) - log_growth<Real>(a, b))};
}

/// (I_x - I_mean) / (x^a y^b / B(a, b)) at s = -residual / sigma, where sigma^2 = ab / (a + b). This is V(s) / sigma,
/// where (1 + skew s - s^2 / (a + b)) V' = 1 + s V and V(0) = 0: a Taylor series with a three-term recurrence.
template <class Real> Real centre_series(const beta_density<Real>& shapes, const Real& sigma, const Real& residual) {
    const Real s = -residual / sigma;
    const Real skew = (shapes.b - shapes.a) / shapes.total.hi / sigma;
    Real previous(0);
    Real term = s;
    Real sum = s;
    for (int n = 1; n < term_limit<Real>(); ++n) {
        const Real next = ((1 + (n - 1) / shapes.total.hi) * s * previous - skew * n * term) * s / (n + 1);
        previous = term;
        term = next;
        sum += term;
        if (abs(term) + abs(previous) <= epsilon<Real>() * abs(sum)) return sum / sigma;
    }
    fail_to_converge("centre_series");
}

/// The lower tail near the mean of large shapes: the fraction at the edge of the centre, plus the mass from there.
template <class Real>
tails<Real> tails_near_centre(const beta_density<Real>& shapes, const Real& sigma, const unit_point<Real>& at,
                              const Real& residual) {
    const Real edge_residual = centre_width * sigma;
    const unit_point<Real> edge{(shapes.a - edge_residual) / shapes.total.hi,
                                (shapes.b + edge_residual) / shapes.total.hi};
    const Real below_mean =
        logit_density(shapes, edge, edge_residual).probability(side::lower) *
        (beta_fraction(shapes.a, shapes.b, edge, edge_residual) - centre_series(shapes, sigma, edge_residual));
    const Real from_mean =
        logit_density(shapes, at, residual).probability(side::lower) * centre_series(shapes, sigma, residual);
    return {side::lower, Real(0), below_mean + from_mean};
}

/// The tails of a point on the lower side: x <= (a + 1) / (a + b + 2).
template <class Real>
tails<Real> lower_beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& residual) {
    if (shapes.a < small_shape) return tails_by_power_series(shapes.a, shapes.b, at.x);
    const auto [least, most] = in_order(shapes.a, shapes.b);
    if (least >= large_shape) {
        const Real sigma = sqrt(most / shapes.total.hi * least);
        if (residual < centre_width * sigma) return tails_near_centre(shapes, sigma, at, residual);
    }
    return tails_by_fraction(shapes, at, residual);
}

/// I_x(a, b) and 1 - I_x(a, b). The residual a - (a + b) x may place the point more finely than x itself can.
template <class Real>
tails<Real> beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at, const Real& residual) {
    if (at.x <= 0) return tails<Real>::empty(side::lower);
    if (at.y <= 0) return tails<Real>::empty(side::upper);
    if (residual == 0 && shapes.a == shapes.b && at.x == at.y) return {side::lower, Real(0), Real(0.5)};
    if (residual >= at.x - at.y) return lower_beta_tails(shapes, at, residual);
    return lower_beta_tails(shapes.mirrored(), at.mirrored(), Real(-residual)).mirrored();
}

template <class Real> tails<Real> beta_tails(const beta_density<Real>& shapes, const unit_point<Real>& at) {
    return beta_tails(shapes, at, shapes.residual(at));
}

/// The tails at any number x, inside [0, 1] or not.
template <class Real> tails<Real> beta_tails(const beta_density<Real>& shapes, const std::type_identity_t<Real>& x) {
    return beta_tails(shapes, unit_point<Real>::at(smaller(larger(x, Real(0)), Real(1))));
}

} // namespace conjugate::detail
