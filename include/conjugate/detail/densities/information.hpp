// Entropy and Kullback-Leibler divergence, over unchecked shapes. Writing digamma(x) = log x - e(x) lets the large
// terms cancel on paper against Stirling's formula.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/gamma/lanes.hpp>

namespace conjugate::detail {

/// log B(alpha) - sum (alpha_i - 1) (digamma(alpha_i) - digamma(total))
template <class Real, class Shapes> tracked<Real> tracked_dirichlet_entropy(const Shapes& alphas) {
    const compensated<Real> total = exact_sum<Real>(alphas);
    log_sum<Real> sum;
    sum.subtract_log(reduced_gamma(total.hi));
    for (const auto& shape : alphas) {
        const Real alpha = to<Real>(shape);
        sum.add_log(reduced_gamma(alpha));
        sum.add_log(alpha, total.hi);
        sum.add(digamma_remainder_fall<Real>(alpha - 1, alpha, total.without(alpha)));
    }
    return sum.total();
}

/// log B(beta) - log B(alpha) + sum (alpha_i - beta_i) (digamma(alpha_i) - digamma(total))
template <class Real, class Shapes>
tracked<Real> tracked_dirichlet_divergence(const Shapes& alphas, const Shapes& betas) {
    const compensated<Real> alpha_total = exact_sum<Real>(alphas);
    const compensated<Real> beta_total = exact_sum<Real>(betas);
    log_sum<Real> sum;
    sum.add_log(reduced_gamma(alpha_total.hi));
    sum.subtract_log(reduced_gamma(beta_total.hi));
    for (std::size_t i = 0; i < alphas.size(); ++i) {
        const Real alpha = to<Real>(alphas[i]);
        const Real beta = to<Real>(betas[i]);
        const compensated<Real> share = compensated<Real>{alpha} / alpha_total;
        if (is_normal(share.hi)) {
            const Real residual = beta_total.residual(beta, share.hi) - beta_total.hi * share.lo;
            sum.add(-minus_deviance(beta, {beta_total.hi, share.hi, residual}));
        } else { // the same deviance, without the share that underflowed
            const Real log_expected = log(alpha) + log_quotient<Real>(beta_total.hi, alpha_total.hi);
            sum.add(Real(beta * (log(beta) - log_expected)));
            sum.add(Real(exp(log_expected) - beta));
        }
        sum.add_log(reduced_gamma(beta));
        sum.subtract_log(reduced_gamma(alpha));
        sum.add(digamma_remainder_fall<Real>(beta - alpha, alpha, alpha_total.without(alpha)));
    }
    return sum.total();
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// Minus the log-density at the mean, plus (alpha - 1) (e(alpha) - e(A)) for each cell. A is the sum of the shapes.
template <class Shapes> tracked_double dirichlet_entropy(const Shapes& alphas, double total) {
    const vec of_total = digamma_remainder(splat(total));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total));
        const vec alpha = shape.value;
        const tracked<vec> root(half_log(2 * std::numbers::pi * alpha, splat(total * total)));
        const tracked<vec> digammas = tracked<vec>((alpha - 1) * digamma_remainder(alpha)) - (alpha - 1) * of_total;
        return shape.guard(root + stirling_remainder_of_shape(alpha) + digammas);
    });
}

/// tracked_dirichlet_divergence, above.
template <class Shapes>
tracked_double dirichlet_divergence(const Shapes& alphas, compensated_double alpha_total, const Shapes& betas,
                                    compensated_double beta_total) {
    const compensated<vec> scale = splat(beta_total) / splat(alpha_total);
    const vec of_total = digamma_remainder(splat(alpha_total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded first(at.load(alphas, alpha_total.hi));
        const bounded second(at.load(betas, beta_total.hi));
        const vec alpha = first.value;
        const vec beta = second.value;
        const tracked<vec> deviance = -log_saddle<saddle::mass>(beta, scale.hi * alpha, scale.residual(beta, alpha));
        const tracked<vec> gammas = tracked<vec>(half_log(alpha, beta)) + stirling_remainder_of_shape(beta) -
                                    stirling_remainder_of_shape(alpha);
        const tracked<vec> digammas =
            tracked<vec>((beta - alpha) * digamma_remainder(alpha)) - (beta - alpha) * of_total;
        return first.guard(second.guard(deviance + gammas + digammas));
    });
}

/// log_sequence_chance, below.
template <class Counts, class Weights>
tracked_double log_sequence_chance(const Counts& counts, const Weights& weights, compensated_double total) {
    return sum_over_cells<whole_term::none>(weights.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded weight(at.load(weights, total.hi));
        const vec c = at.load(counts, 0);
        const vec others = at.others(total, weight.value);
        return where_positive(c, weight.guard(-2 * c * half_log_growth(others, weight.value)), vec{});
    });
}

/// categorical_divergence, below, times the sum of the ps.
template <class Weights>
tracked_double categorical_divergence(const Weights& ps, compensated_double p_total, const Weights& qs,
                                      compensated_double q_total) {
    const compensated<vec> scale = splat(p_total) / splat(q_total);
    return sum_over_cells<whole_term::none>(ps.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded p(at.load(ps, 1));
        const bounded q(at.load(qs, 1));
        return p.guard(
            q.guard(-log_saddle<saddle::mass>(p.value, scale.hi * q.value, scale.residual(p.value, q.value))));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

// Below, each list comes with its sum.

template <class Real, class Shapes> Real dirichlet_entropy(const Shapes& alphas, const compensated<Real>& total) {
    if (alphas.size() == 1) return Real(0);
    const auto general = [&] {
        return accurately<Real>([&]<class T>(T) { return tracked_dirichlet_entropy<T>(alphas); });
    };
    const auto in_lanes = [&](auto sum) { return across_cells::dirichlet_entropy(alphas, sum.hi); };
    return in_lanes_or<Shapes>(total, 0, in_lanes, general);
}

template <class Real, class Shapes>
Real dirichlet_divergence(const Shapes& alphas, const compensated<Real>& alpha_total, const Shapes& betas,
                          const compensated<Real>& beta_total) {
    if (alphas.size() == 1 || alphas == betas) return Real(0);
    const auto general = [&] {
        return accurately<Real>([&]<class T>(T) { return tracked_dirichlet_divergence<T>(alphas, betas); });
    };
    const auto in_lanes = [&](auto sum) { return across_cells::dirichlet_divergence(alphas, sum, betas, beta_total); };
    const bool betas_suit = beta_total.hi >= least_in_lane && beta_total.hi <= most_in_lane;
    return larger(betas_suit ? in_lanes_or<Shapes>(alpha_total, 0, in_lanes, general) : out_of_line(general), Real(0));
}

/// sum counts[i] log(weights[i] / total), where 0 log 0 is 0. The counts need not be whole.
template <class Real, class Counts, class Weights>
Real log_sequence_chance(const Counts& counts, const Weights& weights, const compensated<Real>& total) {
    const auto general = [&]() -> Real {
        compensated<Real> sum;
        auto weight = weights.begin();
        for (const auto& c : counts) {
            const Real w = to<Real>(*weight);
            if (c > 0) sum += to<Real>(c) * log_share<Real>(w, total.without(w));
            ++weight;
        }
        return sum.value();
    };
    const auto in_lanes = [&](auto sum) { return across_cells::log_sequence_chance(counts, weights, sum); };
    return in_lanes_or<Counts, Weights>(total, 0, in_lanes, general);
}

/// -sum p log p, at p = weights / total.
template <class Real, class Weights> Real categorical_entropy(const Weights& weights, const compensated<Real>& total) {
    return negated<Real>(log_sequence_chance(weights, weights, total)) / total.hi;
}

/// sum p log(p / q) = sum D(p, q), whose terms are all positive. Each list is divided by its sum, which is near 1.
template <class Real, class Weights>
Real categorical_divergence(const Weights& ps, const compensated<Real>& p_total, const Weights& qs,
                            const compensated<Real>& q_total) {
    const auto general = [&]() -> Real {
        const compensated<Real> scale = p_total / q_total;
        compensated<Real> sum;
        for (std::size_t i = 0; i < ps.size(); ++i) {
            const Real p = to<Real>(ps[i]);
            sum += -minus_deviance(p, expect(p, scale, to<Real>(qs[i]))).value;
        }
        return sum.value();
    };
    const auto in_lanes = [&](auto sum) { return across_cells::categorical_divergence(ps, sum, qs, q_total); };
    return in_lanes_or<Weights>(p_total, 0, in_lanes, general) / p_total.hi;
}

/// The same for two coins, where 1 - p and 1 - q are rounded but their difference is not.
template <class Real> Real bernoulli_divergence(const Real& p, const Real& q) {
    return negated<Real>(log_saddle_pair<saddle::mass, Real>(p, 1 - p, Real(1), unit_point<Real>::at(q), p - q).value);
}

} // namespace conjugate::detail
