// What a Beta distribution works out once, and its log-density by the quickest formula that is right.
#pragma once

#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

namespace conjugate::detail {

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// Below this, the logs in the lanewise log_beta_at_mean would cancel.
inline constexpr double least_unshifted_shape = 0.01;

/// beta_density::log_at_mean. With S = a + b and g(x) = x log(1 + 1/x) + delta(x + 1), it is
/// g(S) - g(a) - g(b) + 1 + log(S^2 (S + 1) / (2 pi (a + 1) (b + 1))) / 2. Each of those logs has a lane.
inline double log_beta_at_mean(double a, double b) {
    const double both = a + b;
    if (lanes == 1 && detail::smaller(a, b) >= least_unshifted_shape)
        return lane_of(log_beta_at_mean(splat(a), splat(b), splat(both)).value, 0);
    const double above = both * both * (both + 1);
    const double below = two_pi_over_e_squared * ((a + 1) * (b + 1));
    const auto term = [=](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const auto load = [at](const std::array<double, 4>& values)
                              CONJUGATE_INLINE_LAMBDA { return at.load(values, 0); };
        const vec logs =
            half_log(load({both + 1, a + 1, b + 1, above}), load({both, a, b, below}), load({1, 1, 1, above - below}));
        const vec remainders = load({1, -1, -1, 0}) * stirling_remainder(load({both + 1, a + 1, b + 1, 1}));
        return tracked<vec>(multiply_add(load({2 * both, -2 * a, -2 * b, 1}), logs, remainders));
    };
    return sum_over_cells<whole_term::none>(4, term).value;
}

/// The log-density at x, less that at the mean.
inline tracked_double log_beta_over_mean(double a, double b, compensated_double total, double x) {
    const vec of_successes = splat(total).residual(splat(a), splat(x));
    return sum_over_two_cells([=](cell_picker pick) CONJUGATE_INLINE_LAMBDA {
        return log_saddle<saddle::density>(pick(a, b), total.hi * pick(x, 1 - x), of_successes * pick(1, -1));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// Whether the terms of the plain formulas, such as (a - 1) log x + (b - 1) log(1 - x) - log B, cannot cancel much.
/// Within these bounds |log B| is below 12.
inline bool suit_plain_formulas(double a, double b) {
    constexpr double largest_total = 24;
    constexpr double largest_product = 75;
    constexpr double least_shape = 1e-4;
    return a + b <= largest_total && a * b <= largest_product && smaller(a, b) >= least_shape;
}

/// The constant term of the log-density: log B for the plain formula, or else the value at the mean.
/// A Beta that is only asked for its mean, say, never pays for this.
CONJUGATE_SKIPPED_IF_UNUSED inline double beta_constant(double a, double b, bool wants_log_b) {
    if (wants_log_b) return log_beta_of(a, b);
    if (suit_cell_lanes(smaller(a, b), a + b)) return across_cells::log_beta_at_mean(a, b);
    return beta_density<double>(a, b).log_at_mean().value;
}

/// Out of line and by value, so that a temporary distribution need not be stored, nor its normaliser worked out.
template <class Real> CONJUGATE_NOINLINE beta_density<Real> density_of(Real a, Real b) { return {a, b}; }

template <class Real> struct fixed_beta : shape_pair<Real> {
    bool is_plain = false;
    double kept_constant = 0; // for doubles, whichever of the two below is the more often needed

    CONJUGATE_INLINE fixed_beta(const Real& first, const Real& second) : shape_pair<Real>(first, second) {
        if constexpr (std::same_as<Real, double>) {
            is_plain = suit_plain_formulas(first, second);
            kept_constant = beta_constant(first, second, has_log_b());
        }
    }

    /// Without vectors, the evidence as a difference of log Bs is so much the quicker that it is tried for any shapes.
    [[nodiscard]] bool has_log_b() const { return is_plain || across_cells::lanes == 1; }
    [[nodiscard]] double log_b() const { return kept_constant; }
    [[nodiscard]] double log_at_mean() const {
        return has_log_b() ? beta_constant(this->a, this->b, false) : kept_constant;
    }

    /// The form that the tails and quantiles need.
    [[nodiscard]] CONJUGATE_INLINE beta_density<Real> density() const { return density_of(this->a, this->b); }
};

/// The log-density at any number x, in saddle-point form.
template <class Real> Real log_saddle_beta_density(const fixed_beta<Real>& beta, const Real& x) {
    const auto general = [&beta, x]() -> Real {
        if (x < 0 || x > 1) return -infinity<Real>();
        return accurately<Real>(
            [&]<class T>(T) { return beta_density<T>(beta.a, beta.b).log_at(unit_point<T>::at(T(x))); });
    };
    if (smaller<Real>(smaller(beta.a, beta.b), smaller<Real>(x, 1 - x)) < least_in_lane) return out_of_line(general);
    const auto in_lanes = [&]<class T>(const compensated<T>& sum) {
        const fixed_beta<T>& shapes = beta;
        return across_cells::log_beta_over_mean(shapes.a, shapes.b, sum, x) + shapes.log_at_mean();
    };
    return in_lanes_or(beta.total, 0, in_lanes, general);
}

/// The log-density at any number x: by the plain formula for small shapes, and otherwise in saddle-point form.
template <class Real> CONJUGATE_INLINE Real log_beta_density(const fixed_beta<Real>& beta, const Real& x) {
    if constexpr (std::same_as<Real, double>) {
        if (beta.is_plain && x > 0 && x < 1) return (beta.a - 1) * log(x) + (beta.b - 1) * log(1 - x) - beta.log_b();
    }
    return log_saddle_beta_density(beta, x);
}

} // namespace conjugate::detail
