// The distributions of the difference and of the ratio of two arms.
#pragma once

#include <conjugate/detail/compare/arm_integral.hpp>
#include <conjugate/detail/compare/bell_integral.hpp>
#include <conjugate/detail/compare/stepwise.hpp>
#include <conjugate/detail/solvers/root.hpp>

namespace conjugate::detail {

/// The integrand of the chance that `other` is on side s of `arm`, while `arm` is within its window.
inline auto density_times_tail(const windowed_arm& arm, const windowed_arm& other, side s) {
    return [&arm, &other, s](const logistic& at, std::span<double> value) {
        const double density = exp(arm.log_density_at(at));
        value[0] = density > 0 ? density * other.tails_at(at).probability(s) : 0;
    };
}

/// P(A > B) for any two arms, on their windows' common scale.
inline double chance_among_any(const std::array<windowed_arm, 2>& arms) {
    const double contested = integrate_over_arms(arms, 1, density_times_tail(arms[1], arms[0], side::upper))[0];
    return smaller(contested + arms[1].mass_outside(side::lower), 1.0);
}

/// The same for two bells. It takes the chance of an upset, whose integrand peaks where
/// the product of the densities does, and integrates over the narrower arm, which needs fewer nodes.
inline std::optional<double> chance_among_bells(const std::array<windowed_arm, 2>& arms) {
    const unit_point<double> peak = joint_peak(arms);
    const std::array slopes{arms[0].log_slope_at(peak), arms[1].log_slope_at(peak)};
    const std::size_t narrower = slopes[0].slope < slopes[1].slope ? 0 : 1;
    const std::size_t wider = 1 - narrower;
    const std::size_t leader = slopes[wider].value > 0 ? wider : narrower; // the other slope is mostly the peak's error
    const side upsetting = narrower == leader ? side::upper : side::lower;
    auto integrand = density_times_tail(arms[narrower], arms[wider], upsetting);
    // A window that cuts an arm in two leaves half a normal curve, which is more skewed in t than any whole Beta.
    constexpr double allowance_for_cut = 32;
    const double curvature = allowance_for_cut - (slopes[0].slope + slopes[1].slope);
    const auto contested = integrate_bells(peak, curvature, 1, integrand);
    if (!contested) return std::nullopt;
    const double upset = contested->front() + arms[narrower].mass_outside(opposite(upsetting));
    return leader == 0 ? 1 - upset : upset;
}

/// The same, by the faster of those. On each side, at most one arm reaches outside its window.
inline double chance_in_windows(const windowed_arm& a, const windowed_arm& b) {
    const std::array arms{a, b};
    if (are_bells(arms)) {
        if (const std::optional<double> chance = chance_among_bells(arms)) return *chance;
    }
    return chance_among_any(arms);
}

/// P(A > B + margin)
inline double chance_above(const beta_density<double>& a, const beta_density<double>& b, double margin) {
    if (abs(margin) >= 1) return margin < 0 ? 1 : 0;
    if (const std::optional<double> chance = margin == 0 ? chance_by_sum(a, b) : std::nullopt) return *chance;
    const double lead = larger(margin, 0.0);
    const double lag = larger(-margin, 0.0);
    return chance_in_windows(windowed_arm(a, lead, lag), windowed_arm(b, lag, lead));
}

/// P(A > (1 + lift) B)
inline double chance_of_lift(const beta_density<double>& a, const beta_density<double>& b, double lift) {
    if (lift <= -1 || !is_finite(lift)) return lift < 0 ? 1 : 0;
    if (lift < 0) return chance_in_windows(windowed_arm(a, 0, -lift), windowed_arm(b));
    return chance_in_windows(windowed_arm(a), windowed_arm::lifted(b, lift));
}

/// Where a falling chance passes through `tail`, in [least, most].
template <class Chance> double point_with_tail(Chance chance, double tail, double least, double most) {
    // On this scale, a normal tail is nearly a straight line.
    const auto straightened = [](double p) { return sqrt(-log(larger(p, least_normal<double>()))); };
    const auto excess = [&](double point) { return straightened(tail) - straightened(chance(point)); };
    constexpr double share_of_bracket = 1e-13; // the noise of the integrals
    constexpr int most_steps = 100;
    return falling_root(excess, least, most, share_of_bracket * (most - least), most_steps).root;
}

/// Equal arms have a median difference of exactly 0, which a search would find only to within its noise.
inline bool is_median_of_equals(const beta_density<double>& a, const beta_density<double>& b, double tail) {
    return 2 * tail == 1 && a.a == b.a && a.b == b.b;
}

/// The margin that A - B exceeds with probability `tail`, for tail <= 1/2.
inline double upper_difference(const beta_density<double>& a, const beta_density<double>& b, double tail) {
    if (tail == 0) return 1;
    if (is_median_of_equals(a, b, tail)) return 0;
    const auto apart = [&](double p) {
        return difference_of(beta_quantile(a, side::upper, p), beta_quantile(b, side::lower, p));
    };
    // Both arms are past their sqrt(tail) quantiles with chance `tail`; one is past its tail / 2 with no more.
    return point_with_tail([&](double margin) { return chance_above(a, b, margin); }, tail, apart(sqrt(tail)),
                           apart(tail / 2));
}

/// The same for log(A / B). Past 700 either way, it is infinite.
inline double upper_log_ratio(const beta_density<double>& a, const beta_density<double>& b, double tail) {
    if (tail == 0) return infinity<double>();
    if (is_median_of_equals(a, b, tail)) return 0;
    constexpr double farthest = 700;
    const auto apart = [&](double p, double if_underflowed) {
        const unit_point<double> high = beta_quantile(a, side::upper, p);
        const unit_point<double> low = beta_quantile(b, side::lower, p);
        if (!is_normal(high.x) || !is_normal(low.x)) return if_underflowed;
        const double lead = difference_of(high, low);
        const double size = smaller(log_growth<double>(abs(lead), smaller(high.x, low.x)), farthest);
        return lead < 0 ? -size : size;
    };
    const auto chance = [&](double log_ratio) {
        return chance_in_windows(windowed_arm::lifted(a, std::expm1(larger(-log_ratio, 0.0))),
                                 windowed_arm::lifted(b, std::expm1(larger(log_ratio, 0.0))));
    };
    const double root = point_with_tail(chance, tail, apart(sqrt(tail), -farthest), apart(tail / 2, farthest));
    return abs(root) < farthest ? root : root * infinity<double>();
}

} // namespace conjugate::detail
