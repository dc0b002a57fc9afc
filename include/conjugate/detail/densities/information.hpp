// Entropy and Kullback-Leibler divergence, over unchecked shapes. Writing digamma(x) = log x - e(x) lets the large
// terms cancel on paper against Stirling's formula.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/simd/cells/lanes.hpp>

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

// Below, each list comes with its sum.

template <class Real, class Shapes> Real dirichlet_entropy(const Shapes& alphas, const compensated<Real>& total) {
    if (alphas.size() == 1) return Real(0);
    return in_lanes_or<has_lane_form<Real, Shapes>>(
        total.hi, total.hi, [&](auto lanes) { return dirichlet_entropy(lanes, alphas, total.hi); },
        [&] { return accurately<Real>([&]<class T>(T) { return tracked_dirichlet_entropy<T>(alphas); }); });
}

template <class Real, class Shapes>
Real dirichlet_divergence(const Shapes& alphas, const compensated<Real>& alpha_total, const Shapes& betas,
                          const compensated<Real>& beta_total) {
    if (alphas.size() == 1 || alphas == betas) return Real(0);
    const auto [least, most] = in_order(alpha_total.hi, beta_total.hi);
    const Real divergence = in_lanes_or<has_lane_form<Real, Shapes>>(
        least, most, [&](auto lanes) { return dirichlet_divergence(lanes, alphas, alpha_total, betas, beta_total); },
        [&] { return accurately<Real>([&]<class T>(T) { return tracked_dirichlet_divergence<T>(alphas, betas); }); });
    return larger(divergence, Real(0));
}

/// sum counts[i] log(weights[i] / total), where 0 log 0 is 0. The counts need not be whole.
template <class Real, class Counts, class Weights>
Real log_sequence_chance(const Counts& counts, const Weights& weights, const compensated<Real>& total) {
    const auto by_cell = [&]() -> Real {
        compensated<Real> sum;
        auto weight = weights.begin();
        for (const auto& c : counts) {
            const Real w = to<Real>(*weight);
            if (c > 0) sum += to<Real>(c) * log_share<Real>(w, total.without(w));
            ++weight;
        }
        return sum.value();
    };
    return in_lanes_or<has_lane_form<Real, Counts, Weights>>(
        total.hi, total.hi, [&](auto lanes) { return log_sequence_chance(lanes, counts, weights, total); }, by_cell);
}

/// -sum p log p, at p = weights / total.
template <class Real, class Weights> Real categorical_entropy(const Weights& weights, const compensated<Real>& total) {
    return negated<Real>(log_sequence_chance(weights, weights, total)) / total.hi;
}

/// sum p log(p / q) = sum D(p, q), whose terms are all positive. Each list is divided by its sum, which is near 1.
template <class Real, class Weights>
Real categorical_divergence(const Weights& ps, const compensated<Real>& p_total, const Weights& qs,
                            const compensated<Real>& q_total) {
    const auto by_cell = [&]() -> Real {
        const compensated<Real> scale = p_total / q_total;
        compensated<Real> sum;
        for (std::size_t i = 0; i < ps.size(); ++i) {
            const Real p = to<Real>(ps[i]);
            sum += -minus_deviance(p, expect(p, scale, to<Real>(qs[i]))).value;
        }
        return sum.value();
    };
    const auto in_lanes = [&](auto lanes) { return categorical_divergence(lanes, ps, p_total, qs, q_total); };
    return in_lanes_or<has_lane_form<Real, Weights>>(p_total.hi, p_total.hi, in_lanes, by_cell) / p_total.hi;
}

/// The same for two coins, where 1 - p and 1 - q are rounded but their difference is not.
template <class Real> Real bernoulli_divergence(const Real& p, const Real& q) {
    return negated<Real>(log_saddle_pair<saddle::mass, Real>(p, 1 - p, Real(1), unit_point<Real>::at(q), p - q).value);
}

} // namespace conjugate::detail
