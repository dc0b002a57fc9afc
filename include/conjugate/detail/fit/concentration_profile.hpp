// The profile likelihood of a Dirichlet-multinomial: its maximum over the mean, for each concentration A = sum(alpha).
//
// Write alpha_j = A m_j, where the shares m_j sum to 1. The log-likelihood is the sum of the log rising factorials of
// each column's counts under alpha_j, less that of the row totals under A. A column's *gradient* is the derivative of
// its sum in log alpha_j; see rising_sums.hpp. For a fixed A the log-likelihood is concave in the shares, with a
// diagonal Hessian, so Newton's method finds the best shares in time linear in the columns. At those shares, the
// profile's slope in log A is the sum of the columns' gradients less the gradient of the totals.
//
// A column may pool the counts of several categories that are *tied* to one shape. They then split its share evenly.
#pragma once

#include <conjugate/detail/fit/rising_sums.hpp>
#include <conjugate/detail/rows/count_grouper.hpp>
#include <conjugate/detail/solvers/root.hpp>
#include <conjugate/detail/support/lists.hpp>

#include <optional>

namespace conjugate::detail {

/// The profile's slope, computed in the number type Real.
template <class Real> class profile_in {
public:
    /// The derivative of the profile log-likelihood in log A, and how far it may be off.
    struct bounded_slope {
        Real value;
        Real error;
        bool is_settled; // whether the shares have converged, to the precision of Real
    };

    profile_in(const std::vector<grouped_counts>& columns, const grouped_counts& totals, double tied)
        : columns_(tabulate<column>(columns.size(), [&](std::size_t j) { return condensed<Real>(columns[j]); })),
          totals_(condensed<Real>(totals)), tied_(tied), sums_(columns.size()) {}

    /// Sets the shares that Newton's method starts from.
    void start_from(const std::vector<double>& shares) {
        shares_ = to_vector<Real>(shares);
        normalise_shares();
    }

    /// The shares that the last call of slope() reached.
    [[nodiscard]] const std::vector<Real>& shares() const { return shares_; }

    /// Takes Newton steps in the shares until they converge, or until the slope is known to that relative error.
    bounded_slope slope(double log_concentration, double allowed_error = 0) {
        constexpr int most_steps = 100;
        const Real total = exp(log_concentration);
        const rising_sums<Real> whole = rising_sums_of(totals_, total);
        bounded_slope result = slope_after_step(total, whole);
        for (int step = 1; !result.is_settled; ++step) {
            if (result.error < allowed_error * abs(result.value)) break;
            if (step == most_steps) fail_to_converge("concentration_profile");
            result = slope_after_step(total, whole);
        }
        return result;
    }

private:
    using column = std::vector<weighted_class<Real>>;

    /// What one Newton step did. The gradients were computed before it, so they need correcting for it.
    struct newton_move {
        Real largest = 0;            // the greatest relative change in a share
        Real added_to_gradients = 0; // the change in the sum of the gradients, to first order
        Real bound_on_gradients = 0; // a bound on that change: a gradient's relative change is at most its shape's
    };

    /// Takes one Newton step, and returns the slope at the new shares. `whole` holds the sums for the row totals.
    bounded_slope slope_after_step(const Real& total, const rising_sums<Real>& whole) {
        // The Hessian is right to three digits, so a step this small leaves the shares a thousand times closer still.
        constexpr double settled_move = std::same_as<Real, double> ? 1e-10 : 1e-20;
        constexpr double error_in_epsilons = 8;
        const newton_move move = move_shares(total);
        // A gradient and its complement add up to the number of draws, and the columns hold the same draws as the
        // totals. So the slope is also a difference of complements. The form with the smaller terms loses fewer digits.
        const bool by_gradient = whole.gradient < whole.complement;
        compensated<Real> sum{by_gradient ? -whole.gradient : whole.complement};
        for (const auto& sums : sums_) sum += by_gradient ? sums.gradient : -sums.complement;
        const Real value = sum.value() + move.added_to_gradients;

        const bool is_settled = move.largest < settled_move;
        const Real magnitude = 2 * smaller(whole.gradient, whole.complement) + abs(value);
        // The steps to come add up to a share of this one: about its own size, by Newton's square law, plus the
        // Hessian's error.
        constexpr double hessian_error = 0.01; // ten times over
        const Real share_to_come = 2 * smaller<Real>(2 * move.largest + hessian_error, 1);
        const Real unsettled = is_settled ? Real(0) : share_to_come * move.bound_on_gradients;
        return {value, magnitude * error_in_epsilons * epsilon<Real>() + unsettled, is_settled};
    }

    /// One Newton step. By Lagrange's condition, share / gradient has the same value in every column at the best
    /// shares: call it the level. That ratio is nearly linear in the share, with slope information / gradient^2. So
    /// each share moves along its tangent to a common level, which is chosen so that the shares still sum to 1.
    newton_move move_shares(const Real& total) {
        constexpr double largest_fall = -0.9; // keeps a share positive
        const Real shape_per_share = total / tied_;
        compensated<Real> weights;
        compensated<Real> weighted_levels;
        for (std::size_t j = 0; j < sums_.size(); ++j) {
            sums_[j] = rising_sums_of<Real>(columns_[j], shape_per_share * shares_[j]);
            const Real gain = sums_[j].gradient / sums_[j].information;
            weights += sums_[j].gradient * gain;
            weighted_levels += shares_[j] * gain;
        }
        const Real level = weighted_levels.value() / weights.value();
        newton_move result;
        for (std::size_t j = 0; j < sums_.size(); ++j) {
            const auto& [gradient, complement, information] = sums_[j];
            const Real move =
                larger<Real>((level * gradient / shares_[j] - 1) * (gradient / information), largest_fall);
            shares_[j] *= 1 + move;
            result.added_to_gradients += smaller<Real>(gradient - information, complement) * move;
            result.bound_on_gradients += smaller(gradient, complement) * abs(move);
            result.largest = larger(result.largest, abs(move));
        }
        normalise_shares();
        return result;
    }

    /// The slope is only as exact as the shares' sum is 1.
    void normalise_shares() {
        const Real sum = exact_sum<Real>(shares_).hi;
        for (Real& share : shares_) share /= sum;
    }

    std::vector<column> columns_;
    column totals_;
    double tied_; // the categories in each column
    std::vector<Real> shares_;
    std::vector<rising_sums<Real>> sums_;
};

/// Finds where the profile rises, and its maxima. The slope is a small difference of terms as large as the counts. It
/// is computed in double, and again in double_double only where rounding leaves its sign uncertain.
class concentration_profile {
public:
    CONJUGATE_ON_DEMAND concentration_profile(const std::vector<grouped_counts>& columns, const grouped_counts& totals,
                                              double tied, const std::vector<double>& shares)
        : columns_(columns), totals_(totals), tied_(tied), quick_(columns, totals, tied) {
        quick_.start_from(shares);
    }

    /// Whether the likelihood rises with t = log A.
    CONJUGATE_ON_DEMAND bool rises_at(double t) {
        const int sign = certain_sign(t);
        return sign == 0 ? fine_slope(t) > 0 : sign > 0;
    }

    /// The maximum between a t where the likelihood rises and one where it does not. The root is first found in double.
    /// If the signs just beside it are uncertain, it is found again in more digits.
    CONJUGATE_ON_DEMAND found_root<double> maximum_between(double from, double until, std::int64_t max_iterations) {
        constexpr double promised_error = 1e-9; // a tenth of what the manual states
        constexpr double tolerance = promised_error / 10;
        constexpr double quick_tolerance = 1e-12; // where doubles can give these digits, they cost one more step
        const auto quick_slope = [&](double t) { return quick_.slope(t, one_digit).value; };
        const found_root<double> rough = try_falling_root(quick_slope, from, until, quick_tolerance, max_iterations);
        if (!rough.converged ||
            (certain_sign(rough.root - promised_error) > 0 && certain_sign(rough.root + promised_error) < 0))
            return rough;
        return try_falling_root([&](double t) { return fine_slope(t); }, from, until, tolerance, max_iterations);
    }

    /// The best shares at t = log A.
    CONJUGATE_ON_DEMAND const std::vector<double>& shares_at(double t) {
        quick_.slope(t);
        return quick_.shares();
    }

private:
    static constexpr double one_digit = 0.1; // enough for a root finder

    /// The sign of the slope, or 0 if its rounding error may be as large.
    CONJUGATE_ON_DEMAND int certain_sign(double t) {
        const auto slope = quick_.slope(t, 1);
        if (abs(slope.value) <= slope.error) return 0;
        return slope.value > 0 ? 1 : -1;
    }

    CONJUGATE_ON_DEMAND double fine_slope(double t) {
        if (!fine_) fine_.emplace(columns_, totals_, tied_);
        fine_->start_from(shares_at(t));
        return static_cast<double>(fine_->slope(t, one_digit).value);
    }

    const std::vector<grouped_counts>& columns_;
    const grouped_counts& totals_;
    double tied_;
    profile_in<double> quick_;
    std::optional<profile_in<double_double>> fine_;
};

} // namespace conjugate::detail
