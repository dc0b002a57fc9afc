// Entropy and Kullback-Leibler divergence of Dirichlets, over unchecked shapes. Writing digamma(x) = log x - e(x)
// lets the large terms cancel on paper against Stirling's formula.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// weight * (e(x) - e(x + d)), with e(x) = log x - digamma(x), to full relative accuracy however small d is.
template <class Real> Real digamma_gap_drop(const Real& weight, const Real& start, const Real& d) {
    Real x = start;
    Real steps(0);
    for (; x < asymptotic_from<Real>; x += 1) steps += weight * (d / (x + d)) / x;
    const Real logs = log_growth<Real>((x - start) * (d / (x + d)), start);
    const Real series = d / (x + d) / x / 2 + series_drop(x, d, 2, [](int) { return 1; });
    return steps + weight * (series - logs);
}

/// log B(alpha) - sum (alpha_i - 1) (digamma(alpha_i) - digamma(total))
template <class Real, class Shapes> estimate<Real> dirichlet_entropy(const Shapes& alphas) {
    if (alphas.size() == 1) return Real(0);
    const extended<Real> total = exact_sum<Real>(alphas);
    log_sum<Real> sum;
    add_gamma_residue(sum, -1, total.hi);
    for (const auto& shape : alphas) {
        const Real alpha = to<Real>(shape);
        add_gamma_residue(sum, +1, alpha);
        sum.add_half_log(alpha, total.hi);
        sum.add_half_log(alpha, total.hi);
        sum.add(digamma_gap_drop<Real>(alpha - 1, alpha, total.without(alpha)));
    }
    return sum.total();
}

/// log B(beta) - log B(alpha) + sum (alpha_i - beta_i) (digamma(alpha_i) - digamma(total))
template <class Real, class Shapes> estimate<Real> dirichlet_divergence(const Shapes& alphas, const Shapes& betas) {
    if (alphas.size() == 1 || alphas == betas) return Real(0);
    const extended<Real> alpha_total = exact_sum<Real>(alphas);
    const extended<Real> beta_total = exact_sum<Real>(betas);
    log_sum<Real> sum;
    add_gamma_residue(sum, +1, alpha_total.hi);
    add_gamma_residue(sum, -1, beta_total.hi);
    for (std::size_t i = 0; i < alphas.size(); ++i) {
        const Real alpha = to<Real>(alphas[i]);
        const Real other = to<Real>(betas[i]);
        const extended<Real> share = extended<Real>{alpha} / alpha_total;
        const Real gap = beta_total.taken_from(other, share.hi) - beta_total.hi * share.lo;
        if (is_normal(share.hi)) {
            sum.add(-minus_deviance(other, {beta_total.hi, share.hi, gap}));
        } else { // the same deviance, without the share that underflowed
            sum.add(Real(other * (log_quotient<Real>(other, beta_total.hi) - log(alpha) + log(alpha_total.hi)) - gap));
        }
        add_gamma_residue(sum, +1, other);
        add_gamma_residue(sum, -1, alpha);
        sum.add(digamma_gap_drop<Real>(other - alpha, alpha, alpha_total.without(alpha)));
    }
    return sum.total();
}

template <class Real, class Shapes> Real entropy_of(const Shapes& alphas) {
    return static_cast<Real>(accurately<Real>([&]<class W>(W) { return dirichlet_entropy<W>(alphas); }));
}

template <class Real, class Shapes> Real divergence_of(const Shapes& alphas, const Shapes& betas) {
    const auto divergence = accurately<Real>([&]<class W>(W) { return dirichlet_divergence<W>(alphas, betas); });
    return divergence < 0 ? Real(0) : static_cast<Real>(divergence);
}

/// -sum p log p, at p = weights / sum(weights).
template <class Real, class Weights> Real categorical_entropy(const Weights& weights) {
    const extended<Real> total = exact_sum<Real>(weights);
    extended<Real> sum;
    for (const auto& weight : weights) {
        const Real w = to<Real>(weight);
        if (w > 0) sum += -w * log_share<Real>(w, total.without(w));
    }
    return sum.value() / total.hi;
}

/// sum p log(p / q) = sum D(p, q), whose terms are all positive. Each list is divided by its sum.
template <class Real, class Weights> Real categorical_divergence(const Weights& ps, const Weights& qs) {
    const extended<Real> p_total = exact_sum<Real>(ps);
    const extended<Real> scale = p_total / exact_sum<Real>(qs);
    extended<Real> sum;
    for (std::size_t i = 0; i < ps.size(); ++i)
        sum += -minus_deviance(Real(ps[i]), expect(Real(ps[i]), scale, Real(qs[i]))).value;
    return sum.value() / p_total.hi;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
