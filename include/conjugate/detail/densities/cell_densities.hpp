// The binomial, multinomial and Dirichlet-multinomial densities in saddle-point form, over unchecked cells.
// In each, the terms x log x - x of Stirling's formula gather into deviances, which are all of one sign.
#pragma once

#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/gamma/lanes.hpp>

#include <cstdint>

namespace conjugate::detail {

/// The log of the multinomial mass of cells that sum to n, at probabilities weights / sum(weights).
template <class Real, class Cells, class Weights>
tracked<Real> log_multinomial_mass(const Cells& cells, std::int64_t n, const Weights& weights) {
    if (n == 0 || weights.size() == 1) return Real(0);
    const compensated<Real> scale = compensated<Real>{to<Real>(n)} / exact_sum<Real>(weights);
    log_sum<Real> sum;
    auto weight = weights.begin();
    for (const auto cell : cells) {
        const Real c = to<Real>(cell);
        sum.add(minus_deviance(c, expect(c, scale, to<Real>(*weight))));
        if (cell != 0) sum.subtract_log(reduced_factorial(c));
        ++weight;
    }
    sum.add_log(reduced_factorial(to<Real>(n)));
    return sum.total();
}

/// The log of the binomial mass of s successes and f failures.
template <class Real> tracked<Real> log_binomial_mass(std::int64_t s, std::int64_t f, const unit_point<Real>& p) {
    if (s == 0 && f == 0) return Real(0);
    if (s == 0) return Real(to<Real>(f) * log_share<Real>(p.y, p.x));
    if (f == 0) return Real(to<Real>(s) * log_share<Real>(p.x, p.y));
    const beta_density<Real> shapes(to<Real>(s), to<Real>(f));
    return tracked<Real>(log(shapes.scale_squared) / 2 + shapes.remainder) +
           log_saddle_pair<saddle::mass>(shapes.a, shapes.b, shapes.total.hi, p, shapes.residual(p));
}

/// Adds the log of the negative binomial coefficient Gamma(alpha + c) / (Gamma(alpha) c!), less its powers (x / e)^x.
template <class Real> void add_reduced_compound_coefficient(log_sum<Real>& sum, const Real& alpha, const Real& c) {
    sum.add_log(reduced_gamma<Real>(alpha + c));
    sum.subtract_log(reduced_gamma(alpha));
    sum.subtract_log(reduced_factorial(c));
}

/// The log of the Dirichlet-multinomial mass of cells that sum to n. Counts and shapes are both measured against the
/// posterior mean p = (alpha + c) / (total + n). An empty cell comes to -alpha log(1 + n / total).
template <class Real, class Cells, class Shapes>
tracked<Real> log_compound_mass(const Cells& cells, std::int64_t n, const Shapes& alphas) {
    if (n == 0 || alphas.size() == 1) return Real(0);
    const Real draws = to<Real>(n);
    const compensated<Real> total = exact_sum<Real>(alphas);
    const compensated<Real> grand_total = total + draws;
    const compensated<Real> data_share = compensated<Real>{draws} / grand_total;

    log_sum<Real> sum;
    add_reduced_compound_coefficient(sum, total.hi, draws);
    sum.negate();
    compensated<Real> unseen;
    auto shape = alphas.begin();
    for (const auto cell : cells) {
        const Real alpha = to<Real>(*shape);
        ++shape;
        if (cell == 0) {
            unseen += alpha;
            continue;
        }
        const Real c = to<Real>(cell);
        const compensated<Real> pooled = compensated<Real>{alpha} + c;
        const Real residual = data_share.residual(c, pooled.hi) - data_share.hi * pooled.lo;
        const Real p = pooled.hi / grand_total.hi;
        sum.add(minus_deviance(c, {draws, p, residual}) + minus_deviance(alpha, {total.hi, p, -residual}));
        add_reduced_compound_coefficient(sum, alpha, c);
    }
    sum.add(times_log_growth<Real>(-unseen.value(), draws, total.hi));
    return sum.total();
}

/// The covariance of a Dirichlet-multinomial's counts over that of one draw: n (total + n) / (total + 1).
template <class Real> Real compound_variance_factor(std::int64_t n, const Real& total) {
    return to<Real>(n) * ((total + to<Real>(n)) / (total + 1));
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// log_multinomial_mass, above. `total` is the sum of the weights.
template <class Cells, class Weights>
tracked_double log_multinomial_mass(const Cells& cells, double n, const Weights& weights, compensated_double total) {
    const compensated<vec> scale = compensated<vec>{splat(n)} / splat(total);
    const auto size = static_cast<std::size_t>(std::ranges::size(weights));
    return sum_over_cells<whole_term::subtracted>(size, [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded weight(at.load(weights, total.hi));
        const vec cell = at.load(cells, n);
        const vec c = larger(cell, splat(1));
        const vec expected = scale.hi * weight.value;
        const vec log_reduced_factorial = half_log(2 * std::numbers::pi * c, splat(1)) + stirling_remainder(c);
        const tracked<vec> if_seen =
            log_saddle<saddle::mass>(c, expected, scale.residual(c, weight.value)) - log_reduced_factorial;
        return weight.guard(where_positive(cell, if_seen, -expected));
    });
}

/// log_compound_mass, above. `total` is the sum of the shapes.
template <class Cells, class Shapes>
tracked_double log_compound_mass(const Cells& cells, double n, const Shapes& alphas, compensated_double total) {
    const vec log_of_growth = 2 * half_log_growth(splat(n), splat(total.hi));
    const compound_row row(splat(n), splat(total));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total.hi));
        const vec cell = at.load(cells, n);
        const tracked<vec> if_unseen(-shape.value * log_of_growth);
        if (alphas.size() > lanes && !any_lane(cell > 0)) return shape.guard(if_unseen);

        const vec c = larger(cell, splat(1));
        const tracked<vec> if_seen =
            row.saddle_terms(shape.value, c) + log_reduced_compound_coefficient(shape.value, c);
        return shape.guard(where_positive(cell, if_seen, if_unseen));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

// The same three masses: in lanes where they can be, and retried in more digits where they need it.

/// For 0 <= k <= n.
template <class Real> Real log_binomial(std::int64_t n, const Real& p, std::int64_t k) {
    return at_most_certain(
        accurately<Real>([&]<class T>(T) { return log_binomial_mass(k, n - k, unit_point<T>::at(p)); }, n));
}

/// `total` is the sum of the weights.
template <class Real, class Cells, class Weights>
inline Real log_multinomial(const Cells& cells, std::int64_t n, const Weights& weights,
                            const compensated<Real>& total) {
    if (n == 0 || weights.size() == 1) return Real(0);
    const auto general = [&] {
        return accurately<Real>([&]<class T>(T) { return log_multinomial_mass<T>(cells, n, weights); }, n);
    };
    const auto in_lanes = [&](auto sum) {
        return across_cells::log_multinomial_mass(cells, to<double>(n), weights, sum);
    };
    return at_most_certain(in_lanes_or<Cells, Weights>(total, n, in_lanes, general));
}

/// `total` is the sum of the shapes.
template <class Real, class Cells, class Shapes>
inline Real log_compound(const Cells& cells, std::int64_t n, const Shapes& alphas, const compensated<Real>& total) {
    if (n == 0 || alphas.size() == 1) return Real(0);
    const auto general = [&] {
        return accurately<Real>([&]<class T>(T) { return log_compound_mass<T>(cells, n, alphas); }, n);
    };
    const auto in_lanes = [&](auto sum) { return across_cells::log_compound_mass(cells, to<double>(n), alphas, sum); };
    return at_most_certain(in_lanes_or<Cells, Shapes>(total, n, in_lanes, general));
}

template <class Real, class Cells, class Weights>
Real log_multinomial(const Cells& cells, std::int64_t n, const Weights& weights) {
    return log_multinomial<Real>(cells, n, weights, exact_sum<Real>(weights));
}

template <class Real, class Cells, class Shapes>
Real log_compound(const Cells& cells, std::int64_t n, const Shapes& alphas) {
    return log_compound<Real>(cells, n, alphas, exact_sum<Real>(alphas));
}

} // namespace conjugate::detail
