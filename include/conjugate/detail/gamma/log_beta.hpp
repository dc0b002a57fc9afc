// log B, for two shapes and for many. Three lgamma calls cancel; log(boost::math::beta) underflows.
#pragma once

#include <conjugate/detail/gamma/lanes.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// log B(a, b), by the formula at the general log_beta_of below. Each of three lanes takes a log and a remainder.
inline double log_beta_of(double a, double b) {
    const double both = a + b + 1;
    const double above = two_pi_over_e_squared * ((a + 1) * (b + 1)) * ((a + b) * (a + b));
    const double below = both * ((a * b) * (a * b));
    if constexpr (lanes == 1) { // All else comes before the logs, so that nothing waits for them.
        const auto [least, most] = in_order(a, b);
        const double excess = least / (most + 1);
        const double rounding = most * (most + 1) * (excess - ((1 + excess) - 1)) / both; // lost in log(1 + excess)
        const vec rest = stirling_remainder(splat(least + 1)) + stirling_remainder(splat(most + 1)) -
                         stirling_remainder(splat(both)) - rounding;
        const double root = log(above / below) / 2;
        return (lane_of(rest, 0) + root) - (least * log(both / (least + 1)) + most * log(1 + excess));
    }
    const auto term = [=](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const auto load = [at](double of_a, double of_b, double of_both) CONJUGATE_INLINE_LAMBDA {
            return at.load(std::array{of_a, of_b, of_both, of_both}, 0);
        };
        const vec logs = half_log(load(both, both, below), load(a + 1, b + 1, above), load(b, a, below - above));
        return tracked<vec>(multiply_add(load(-2 * a, -2 * b, 1), logs, stirling_remainder(load(a + 1, b + 1, both))));
    };
    return sum_over_cells<whole_term::subtracted>(2, term).value;
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// With A = a + 1, B = b + 1 and S = a + b + 1, Stirling's formula gives
///   a log(A/S) + b log(B/S) + log(2 pi (AB/S) (1/a + 1/b)^2) / 2 - 1 + delta(A) + delta(B) - delta(S).
template <class Real> inline Real log_beta_of(const Real& a, const Real& b) {
    const auto [least, most] = in_order(a, b);
    if constexpr (has_lane_form<Real>) {
        if (suit_cell_lanes(least, most)) [[likely]]
            return across_cells::log_beta_of(a, b);
    }
    const Real excess = least / (most + 1); // S / (most + 1) - 1, even where S overflows
    const Real powers = least * log_one_plus<Real>(most / (least + 1)) + times_log_growth<Real>(most, least, most + 1);
    const Real root =
        (log(two_pi<Real>()) + log((least + 1) / (1 + excess))) / 2 + log_one_plus<Real>(least / most) - log(least);
    const Real remainders =
        stirling_remainder<Real>(a + 1) + stirling_remainder<Real>(b + 1) - stirling_remainder<Real>(a + b + 1);
    return (root + (remainders - 1)) - powers;
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// log B in lanes. With A the sum of the shapes, a cell has (alpha - 1/2) log(alpha / A) + delta(alpha) + log(2 pi / A)
/// / 2.
template <class Shapes> tracked_double log_multivariate_beta(const Shapes& alphas, compensated_double total) {
    const vec half_log_scale = half_log(splat(2 * std::numbers::pi), splat(total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded alpha(at.load(alphas, total.hi));
        const vec others = at.others(total, alpha.value);
        const tracked<vec> power((1 - 2 * alpha.value) * half_log_growth(others, alpha.value));
        return alpha.guard(power + stirling_remainder_of_shape(alpha.value) + half_log_scale);
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// `total` is the sum of the shapes.
template <class Real, class Shapes>
Real log_multivariate_beta_of(const Shapes& alphas, const compensated<Real>& total) {
    if (alphas.size() == 1) return Real(0);
    const auto by_pairs = [&]<class T>(T) { // the product over the shapes of B(the sum of those before, alpha)
        compensated<T> before{to<T>(alphas[0])};
        log_sum<T> sum;
        for (std::size_t i = 1; i < alphas.size(); before += to<T>(alphas[i++]))
            sum.add(log_beta_of<T>(before.value(), to<T>(alphas[i])));
        return sum.total();
    };
    const auto in_lanes = [&](auto sum) { return across_cells::log_multivariate_beta(alphas, sum); };
    return in_lanes_or<Shapes>(total, 0, in_lanes, [&] { return accurately<Real>(by_pairs); });
}

} // namespace conjugate::detail
