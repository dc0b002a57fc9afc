// What a Beta distribution works out once, and its log-density by the quickest formula that is right.
#pragma once

#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

namespace conjugate::detail {

/// Whether the terms of the plain formulas, such as (a - 1) log x + (b - 1) log(1 - x) - log B, cannot cancel much.
/// Within these bounds |log B| is below 12.
inline bool suit_plain_formulas(double a, double b) {
    constexpr double largest_total = 24;
    constexpr double largest_product = 75;
    constexpr double least_shape = 1e-4;
    return a + b <= largest_total && a * b <= largest_product && smaller(a, b) >= least_shape;
}

/// The constant term of the log-density: -log B in the plain formula, and otherwise the value at the mean.
/// A Beta that is only asked for its mean, say, never pays for this.
CONJUGATE_SKIPPED_IF_UNUSED inline double log_beta_normaliser(double a, double b) {
    if (suit_plain_formulas(a, b)) return -log_beta_of(a, b);
#if CONJUGATE_SIMD
    if (suit_cell_lanes(smaller(a, b), a + b)) return across_cells::log_beta_at_mean({}, a, b);
#endif
    return beta_density<double>(a, b).log_at_mean().value;
}

/// Out of line and by value, so that a temporary distribution need not be stored, nor its normaliser worked out.
template <class Real> CONJUGATE_NOINLINE beta_density<Real> density_of(Real a, Real b) { return {a, b}; }

template <class Real> struct fixed_beta : shape_pair<Real> {
    bool is_plain = false;
    double log_normaliser = 0; // known only for doubles

    CONJUGATE_INLINE fixed_beta(const Real& first, const Real& second) : shape_pair<Real>(first, second) {
        if constexpr (std::same_as<Real, double>) {
            is_plain = suit_plain_formulas(first, second);
            log_normaliser = log_beta_normaliser(first, second);
        }
    }

    /// The form that the tails and quantiles need.
    [[nodiscard]] CONJUGATE_INLINE beta_density<Real> density() const { return density_of(this->a, this->b); }
};

/// The log-density at any number x, in saddle-point form.
template <class Real> Real log_saddle_beta_density(const fixed_beta<Real>& beta, const Real& x) {
    const auto carefully = [&beta, x]() -> Real {
        if (x < 0 || x > 1) return -infinity<Real>();
        return accurately<Real>(
            [&]<class T>(T) { return beta_density<T>(beta.a, beta.b).log_at(unit_point<T>::at(T(x))); });
    };
    return in_lanes_or<has_lane_form<Real>>(
        smaller(smaller(beta.a, beta.b), smaller<Real>(x, 1 - x)), beta.total.hi,
        [&](auto lanes) { return log_beta_over_mean(lanes, beta.a, beta.b, beta.total, x) + beta.log_normaliser; },
        carefully);
}

/// The same, or by the plain formula where that is as good.
template <class Real> CONJUGATE_INLINE Real log_beta_density(const fixed_beta<Real>& beta, const Real& x) {
    if (beta.is_plain && x > 0 && x < 1) return (beta.a - 1) * log(x) + (beta.b - 1) * log(1 - x) + beta.log_normaliser;
    return log_saddle_beta_density(beta, x);
}

} // namespace conjugate::detail
