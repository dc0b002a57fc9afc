// Binomial and multinomial variates, in a time that does not grow with n.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/samplers/uniform.hpp>

namespace conjugate::detail {

/// The constants of transformed rejection hold from this mean on.
inline constexpr int least_mean_for_rejection = 10;

/// By walking up the cdf, for a small mean and p <= 1/2.
template <class Real, class Engine> std::int64_t binomial_by_inversion(std::int64_t n, const Real& p, Engine& engine) {
    const Real odds = p / (1 - p);
    const Real none = exp(to<Real>(n) * log_one_plus<Real>(-p));
    for (int attempt = 0; attempt < most_attempts; ++attempt) { // again only if rounding left the masses short of u
        Real u = uniform<Real>(engine);
        Real mass = none;
        for (std::int64_t k = 0; k <= n && mass > epsilon<Real>() * epsilon<Real>(); ++k) {
            if (u <= mass) return k;
            u -= mass;
            mass *= odds * to<Real>(n - k) / to<Real>(k + 1);
        }
    }
    refuse_engine();
}

/// By transformed rejection, for p <= 1/2: the algorithm BTRS, with the names and constants of Hoermann (1993).
/// Candidates are offsets from the mode, so that an n past 2^53 still has random last digits.
template <class Real, class Engine> std::int64_t binomial_by_rejection(std::int64_t n, const Real& p, Engine& engine) {
    constexpr double largest_offset = 1e18; // which converts to an integer, and has no mass
    const Real mean = to<Real>(n) * p;
    const std::int64_t peak = floor_within<Real>(mean + p, n);
    const Real c = (mean - to<Real>(peak)) + 0.5;
    const Real deviation = sqrt(mean * (1 - p));
    const Real b = 1.15 + 2.53 * deviation;
    const Real a = -0.0873 + 0.0248 * b + 0.01 * p;
    const Real v_r = 0.92 - 4.2 / b;
    const Real alpha = (2.83 + 5.1 / b) * deviation;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const Real u = uniform<Real>(engine) - 0.5;
        const Real v = uniform<Real>(engine);
        const Real u_s = 0.5 - abs(u);
        const Real offset = floor((2 * a / u_s + b) * u + c);
        if (abs(offset) > largest_offset) continue;
        const std::int64_t k = peak + static_cast<std::int64_t>(offset);
        if (k < 0 || k > n) continue;
        const bool inside_squeeze = u_s >= 0.07 && v <= v_r;
        if (inside_squeeze) return k;
        if (log(v * alpha / (a / (u_s * u_s) + b)) <= log_binomial(n, p, k) - log_binomial(n, p, peak)) return k;
    }
    refuse_engine();
}

/// The successes in n trials whose chances of success and failure are p.x and p.y.
template <class Real, class Engine>
std::int64_t draw_binomial(std::int64_t n, const unit_point<Real>& p, Engine& engine) {
    if (p.x > p.y) return n - draw_binomial(n, p.mirrored(), engine);
    if (n == 0 || p.x == 0) return 0;
    if (to<Real>(n) * p.x < least_mean_for_rejection) return binomial_by_inversion(n, p.x, engine);
    return binomial_by_rejection(n, p.x, engine);
}

/// Each count is binomial given those before it. from_here[i] is the sum of the weights from i on.
template <class Real, class Weights, class Engine>
counts draw_multinomial(std::int64_t n, const Weights& weights, const std::vector<Real>& from_here, Engine& engine) {
    counts drawn = counts::zeros(weights.size());
    for (std::size_t i = 0; i < weights.size() && drawn.total() < n; ++i)
        drawn.observe(i, draw_binomial(n - drawn.total(), from_odds(to<Real>(weights[i]), from_here[i + 1]), engine));
    return drawn;
}

} // namespace conjugate::detail
