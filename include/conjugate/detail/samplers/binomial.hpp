// Binomial variates in a time that does not grow with n.
#pragma once

#include <conjugate/distributions/binomial.hpp>
#include <conjugate/detail/samplers/uniform.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// By walking up the cdf, for a mean below 10 and p <= 1/2.
template <class Real, class Engine> std::int64_t binomial_by_inversion(std::int64_t n, const Real& p, Engine& engine) {
    const Real odds = p / (1 - p);
    const Real none = exp(to<Real>(n) * log_one_plus<Real>(-p));
    for (;;) { // again only if rounding left the masses short of u
        Real u = uniform<Real>(engine);
        Real mass = none;
        for (std::int64_t k = 0; k <= n && mass > epsilon<Real>() * epsilon<Real>(); ++k) {
            if (u <= mass) return k;
            u -= mass;
            mass *= odds * to<Real>(n - k) / to<Real>(k + 1);
        }
    }
}

/// By transformed rejection, for a mean of 10 or more and p <= 1/2: BTRS, with the constants of Hoermann (1993).
/// Candidates are offsets from the mode, so that an n past 2^53 still has random last digits.
template <class Real, class Engine> std::int64_t binomial_by_rejection(std::int64_t n, const Real& p, Engine& engine) {
    using Wide = wider<Real>;
    const Wide mean = to<Wide>(n) * p;
    const std::int64_t peak = floor_within<Wide>(mean + p, n);
    const Real centre = static_cast<Real>(mean - to<Wide>(peak)) + 0.5;
    const Real deviation = sqrt(static_cast<Real>(mean) * (1 - p));
    const Real b = 1.15 + 2.53 * deviation;
    const Real a = -0.0873 + 0.0248 * b + 0.01 * p;
    const Real squeeze = 0.92 - 4.2 / b;
    const Real height = (2.83 + 5.1 / b) * deviation;
    for (;;) {
        const Real u = uniform<Real>(engine) - 0.5;
        const Real v = uniform<Real>(engine);
        const Real margin = 0.5 - abs(u);
        const Real offset = floor((2 * a / margin + b) * u + centre);
        if (abs(offset) > 1e18) continue;
        const std::int64_t k = peak + static_cast<std::int64_t>(offset);
        if (k < 0 || k > n) continue;
        if (margin >= 0.07 && v <= squeeze) return k;
        if (log(v * height / (a / (margin * margin) + b)) <= log_binomial(n, p, k) - log_binomial(n, p, peak)) return k;
    }
}

/// The successes in n trials whose chances of success and failure are p.x and p.y.
template <class Real, class Engine>
std::int64_t draw_binomial(std::int64_t n, const unit_point<Real>& p, Engine& engine) {
    if (p.x > p.y) return n - draw_binomial(n, p.mirrored(), engine);
    if (n == 0 || p.x == 0) return 0;
    return to<Real>(n) * p.x < 10 ? binomial_by_inversion(n, p.x, engine) : binomial_by_rejection(n, p.x, engine);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
