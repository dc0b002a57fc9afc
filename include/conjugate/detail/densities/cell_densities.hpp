// The Dirichlet, multinomial and Dirichlet-multinomial densities in saddle-point form, over unchecked cells.
// In each, the terms x log x - x of Stirling's formula gather into deviances, which are all of one sign.
#pragma once

#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/special/log_beta.hpp>

#include <cstdint>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The log of the Dirichlet density at its mean.
template <class Real, class Shapes> estimate<Real> log_dirichlet_at_mean(const Shapes& alphas, const Real& total) {
    log_sum<Real> sum;
    add_gamma_residue(sum, +1, total);
    for (const auto& alpha : alphas) {
        add_factorial_residue(sum, -1, to<Real>(alpha));
        sum.add_half_log(total, Real(1));
        sum.add_half_log(total, Real(1));
    }
    return sum.total();
}

/// The log of the Dirichlet density at point / sum(point), less its log at the mean.
template <class Real, class Shapes, class Point>
estimate<Real> log_dirichlet_drop(const Shapes& alphas, const extended<Real>& total, const Point& point) {
    const extended<Real> scale = total / exact_sum<Real>(point);
    log_sum<Real> sum;
    auto shape = alphas.begin();
    for (const auto& x : point) {
        const Real alpha = to<Real>(*shape++);
        sum.add(log_gamma_density_drop(alpha, expect(alpha, scale, to<Real>(x))));
    }
    return sum.total();
}

/// The log of the multinomial mass of cells that sum to n > 0, at probabilities weights / sum(weights).
template <class Real, class Cells, class Weights>
estimate<Real> log_multinomial_mass(const Cells& cells, std::int64_t n, const Weights& weights) {
    const extended<Real> scale = extended<Real>{to<Real>(n)} / exact_sum<Real>(weights);
    log_sum<Real> sum;
    auto weight = weights.begin();
    for (const auto cell : cells) {
        const Real c = to<Real>(cell);
        sum.add(minus_deviance(c, expect(c, scale, to<Real>(*weight++))));
        if (cell != 0) add_factorial_residue(sum, -1, c);
    }
    add_factorial_residue(sum, +1, to<Real>(n));
    return sum.total();
}

/// The log of the binomial mass of s successes and f failures.
template <class Real> estimate<Real> log_binomial_mass(std::int64_t s, std::int64_t f, const unit_point<Real>& p) {
    if (s == 0 && f == 0) return Real(0);
    if (s == 0) return Real(to<Real>(f) * log_share<Real>(p.y, p.x));
    if (f == 0) return Real(to<Real>(s) * log_share<Real>(p.x, p.y));
    const beta_density<Real> shapes(to<Real>(s), to<Real>(f));
    return estimate<Real>(log(shapes.spread) / 2 + shapes.rest) +
           log_saddle_pair<0>(shapes.a, shapes.b, shapes.total.hi, p, shapes.gap(p));
}

/// Adds sign * (what is left of log(Gamma(alpha + c) / (Gamma(alpha) c!)) without its terms x log x - x).
template <class Real> void add_compound_residue(log_sum<Real>& sum, int sign, const Real& alpha, const Real& c) {
    add_gamma_residue(sum, sign, Real(alpha + c));
    add_gamma_residue(sum, -sign, alpha);
    add_factorial_residue(sum, -sign, c);
}

/// The log of the Dirichlet-multinomial mass of cells that sum to n. Counts and shapes are both measured against the
/// posterior mean p = (alpha + c) / (total + n). An empty cell comes to -alpha log(1 + n / total).
template <class Real, class Cells, class Shapes>
estimate<Real> log_compound_mass(const Cells& cells, std::int64_t n, const Shapes& alphas) {
    if (n == 0 || alphas.size() == 1) return Real(0);
    const Real draws = to<Real>(n);
    const extended<Real> total = exact_sum<Real>(alphas);
    const extended<Real> grand_total = total + draws;
    const extended<Real> data_share = extended<Real>{draws} / grand_total;

    log_sum<Real> sum;
    add_compound_residue(sum, -1, total.hi, draws);
    extended<Real> unseen;
    auto shape = alphas.begin();
    for (const auto cell : cells) {
        const Real alpha = to<Real>(*shape++);
        if (cell == 0) {
            unseen += alpha;
            continue;
        }
        const Real c = to<Real>(cell);
        const extended<Real> pooled = extended<Real>{alpha} + c;
        const Real gap = data_share.taken_from(c, pooled.hi) - data_share.hi * pooled.lo;
        const Real p = pooled.hi / grand_total.hi;
        sum.add(minus_deviance(c, {draws, p, gap}) + minus_deviance(alpha, {total.hi, p, -gap}));
        add_compound_residue(sum, +1, alpha, c);
    }
    sum.add(Real(-unseen.value() * log_growth<Real>(draws, total.hi)));
    return sum.total();
}

/// A log-probability, which rounding must not carry past 0.
template <class Real> Real at_most_certain(const Real& log_probability) {
    if constexpr (plain_real<Real>) {
        if (log_probability > 0) return Real(0);
    }
    return log_probability;
}

template <class Real, class Cells, class Weights>
working<Real> log_multinomial(const Cells& cells, std::int64_t n, const Weights& weights) {
    if (n == 0 || weights.size() == 1) return working<Real>(0);
    return at_most_certain(accurately<Real>([&]<class W>(W) { return log_multinomial_mass<W>(cells, n, weights); }, n));
}

template <class Real, class Cells, class Shapes>
working<Real> log_compound(const Cells& cells, std::int64_t n, const Shapes& alphas) {
    return at_most_certain(accurately<Real>([&]<class W>(W) { return log_compound_mass<W>(cells, n, alphas); }, n));
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
