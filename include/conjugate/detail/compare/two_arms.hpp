// The distributions of the difference and of the ratio of two arms. A Law is a beta_density or a score_law, and an Arm
// is its form in an integral: a windowed_arm or a score_arm.
#pragma once

#include <conjugate/detail/compare/bell_integral.hpp>
#include <conjugate/detail/compare/score_integral.hpp>
#include <conjugate/detail/compare/stepwise.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

/// The integrand of the chance that `other` is on side s of `arm`, while `arm` is within its window.
template <class Arm> auto density_times_tail(const Arm& arm, const Arm& other, side s) {
    return [&arm, &other, s](const auto& at, std::span<double> value) {
        const double density = exp(arm.log_density_at(at));
        value[0] = density > 0 ? density * other.tails_at(at).probability(s) : 0;
    };
}

/// P(A > B) for any two arms, on their windows' common scale.
template <class Arm> double chance_among_any(const std::array<Arm, 2>& arms) {
    const double contested =
        integrate_over_arms(std::span<const Arm>(arms), 1, density_times_tail(arms[1], arms[0], side::upper))[0];
    return smaller(contested + arms[1].mass_outside(side::lower), 1.0);
}

/// P(A > B) for two bell-shaped arms. It finds the chance of an upset, in which the arm that is behind wins, since that
/// integrand peaks where the product of the densities does. Integrating over the narrower arm needs fewer nodes.
CONJUGATE_ON_DEMAND inline std::optional<double> chance_among_bells(const std::array<windowed_arm, 2>& arms) {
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

/// P(A > B), by the faster of those two. On each side, at most one arm reaches outside its window.
CONJUGATE_ON_DEMAND inline double chance_in_windows(const windowed_arm& a, const windowed_arm& b) {
    const std::array arms{a, b};
    if (are_bells(arms)) {
        if (const std::optional<double> chance = chance_among_bells(arms)) return *chance;
    }
    return chance_among_any(arms);
}

/// P(A > B + margin)
CONJUGATE_ON_DEMAND inline double chance_above(const beta_density<double>& a, const beta_density<double>& b,
                                               double margin) {
    if (abs(margin) >= 1) return margin < 0 ? 1 : 0;
    if (const std::optional<double> chance = margin == 0 ? chance_by_sum(a, b) : std::nullopt) return *chance;
    const double lead = larger(margin, 0.0);
    const double lag = larger(-margin, 0.0);
    return chance_in_windows(windowed_arm(a, lead, lag), windowed_arm(b, lag, lead));
}

/// P(A > (1 + lift) B)
CONJUGATE_ON_DEMAND inline double chance_of_lift(const beta_density<double>& a, const beta_density<double>& b,
                                                 double lift) {
    if (lift <= -1 || !is_finite(lift)) return lift < 0 ? 1 : 0;
    if (lift < 0) return chance_in_windows(windowed_arm(a, 0, -lift), windowed_arm(b));
    return chance_in_windows(windowed_arm(a), windowed_arm::lifted(b, lift));
}

/// P(A > e^log_ratio B)
CONJUGATE_ON_DEMAND inline double chance_of_log_ratio(const beta_density<double>& a, const beta_density<double>& b,
                                                      double log_ratio) {
    return chance_in_windows(windowed_arm::lifted(a, std::expm1(larger(-log_ratio, 0.0))),
                             windowed_arm::lifted(b, std::expm1(larger(log_ratio, 0.0))));
}

// The same three for mean scores.

/// P(A > B), by way of the chance of an upset, which has the smaller error.
template <class Real> Real chance_among_scores(const score_arm<Real>& a, const score_arm<Real>& b) {
    if (a.shapes().end(side::upper) <= b.shapes().end(side::lower)) return 0;
    if (a.shapes().end(side::lower) >= b.shapes().end(side::upper)) return 1;
    if (a.shapes().mean().value() > b.shapes().mean().value()) {
        const Real upset = chance_among_any(std::array{b, a});
        constexpr Real largest_complemented = 0.9; // a rare huge score can give the likely loser the higher mean
        if (upset < largest_complemented) return 1 - upset;
    }
    return chance_among_any(std::array{a, b});
}

/// The score that an arm is gathered near. With no alpha as large as 1 its mass is piled against every score, and a
/// shift could round two of them into one.
template <class Real> Real centre_of(const score_law<Real>& law) {
    return law.heaviest().alpha >= 1 ? law.heaviest().score : 0;
}

template <class Real> Real chance_above(const score_law<Real>& a, const score_law<Real>& b, double margin) {
    if (abs(margin) > 2 * largest_score) return margin < 0 ? 1 : 0;
    constexpr double least_margin = 1e-250; // the nodes between two scores that are closer would be subnormal
    if (margin != 0) margin = std::copysign(larger(abs(margin), least_margin), margin);
    const Real centre = margin == 0 ? 0 : centre_of(a);
    return chance_among_scores<Real>({a, centre}, {b, centre, margin});
}

/// P(A > ratio B). The arms share a ratio that is far from 1, so that no score overflows or underflows.
template <class Real>
Real chance_of_ratio(const score_law<Real>& a, const score_law<Real>& b, const compensated<Real>& ratio) {
    const compensated<Real> for_a{std::ldexp(1.0, -std::ilogb(ratio.hi) / 2)}; // a power of 2, so it is exact
    const compensated<Real> for_b{ratio.hi * for_a.hi, ratio.lo * for_a.hi};
    const Real centre = smaller(for_a.hi * centre_of(a), for_b.hi * centre_of(b));
    return chance_among_scores<Real>({a, centre, 0, for_a}, {b, centre, 0, for_b});
}

template <class Real> Real chance_of_lift(const score_law<Real>& a, const score_law<Real>& b, double lift) {
    if (lift <= -1 || !is_finite(lift)) return lift < 0 ? 1 : 0;
    return chance_of_ratio(a, b, compensated<Real>{1} + lift);
}

template <class Real> Real chance_of_log_ratio(const score_law<Real>& a, const score_law<Real>& b, double log_ratio) {
    return abs(log_ratio) < 1 ? chance_of_lift(a, b, std::expm1(log_ratio)) : chance_of_ratio(a, b, {exp(log_ratio)});
}

inline constexpr double finest_gap = 1e-11; // in normal deviates; a chance itself is no more accurate

/// Where a falling chance passes through `tail`, by secants on its normal deviate, to within `tolerance` of that.
/// apart(p) is the point where A is at its upper p quantile and B at its lower. The root lies between apart(sqrt(tail))
/// and apart(tail / 2). The first guess and slope are those of two normal arms of equal width.
template <class Chance, class Apart> double point_with_tail(Chance chance, Apart apart, double tail, double tolerance) {
    const double wanted = normal_deviate(tail);
    const double most = apart(tail / 2, side::upper);
    std::pair last{most, wanted - std::numbers::sqrt2 * normal_deviate(tail / 2)};
    const auto secant_at = [&](double point) {
        const double gap = wanted - normal_deviate(chance(point));
        const auto [last_point, last_gap] = std::exchange(last, {point, gap});
        return tangent{gap, point == last_point ? 0 : (gap - last_gap) / guarded(point - last_point)};
    };
    const double guess = apart(normal_tail(wanted / std::numbers::sqrt2), side::lower);
    return tail == 0 ? most : newton_root(secant_at, guess, apart(sqrt(tail), side::lower), most, tolerance);
}

/// Equal arms have a median difference of exactly 0, which a search would find only to within its noise.
inline bool are_equal(const beta_density<double>& a, const beta_density<double>& b) { return a.a == b.a && a.b == b.b; }
template <class Real> bool are_equal(const score_law<Real>& a, const score_law<Real>& b) {
    return a.cells() == b.cells();
}

/// The values that A exceeds and B falls short of, each with one chance.
struct opposite_quantiles {
    double high;
    double low;
    double lead; // high - low, without their rounding
};

CONJUGATE_ON_DEMAND inline opposite_quantiles quantiles_of(const beta_density<double>& a, const beta_density<double>& b,
                                                           double chance) {
    if (chance == 0) return {1, 0, 1};
    const unit_point<double> high = beta_quantile(a, side::upper, chance);
    const unit_point<double> low = beta_quantile(b, side::lower, chance);
    return {high.x, low.x, difference_of(high, low)};
}

template <class Real>
opposite_quantiles quantiles_of(const score_law<Real>& a, const score_law<Real>& b, double chance) {
    const Real high = a.quantile(side::upper, chance);
    const Real low = b.quantile(side::lower, chance);
    return {high, low, high - low};
}

/// The margin that A - B exceeds with probability `tail`, for tail <= 1/2.
template <class Law> double upper_difference(const Law& a, const Law& b, double tail, double tolerance = finest_gap) {
    if (2 * tail == 1 && are_equal(a, b)) return 0;
    const auto apart = [&](double p, side /*of_root*/) { return quantiles_of(a, b, p).lead; };
    return point_with_tail([&](double margin) { return chance_above(a, b, margin); }, apart, tail, tolerance);
}

/// The value that log(A / B) exceeds with probability `tail`. Past 700 either way, it is infinite.
template <class Law> double upper_log_ratio(const Law& a, const Law& b, double tail, double tolerance = finest_gap) {
    if (2 * tail == 1 && are_equal(a, b)) return 0;
    constexpr double farthest = 701; // a search may stop just short of it
    const auto apart = [&](double p, side of_root) {
        const auto [high, low, lead] = quantiles_of(a, b, p);
        if (p == 0 && high == 0) return -farthest; // A is always 0
        if (!is_normal(high) || !is_normal(low)) return of_root == side::lower ? -farthest : farthest;
        const double size = smaller(log_growth<double>(abs(lead), smaller(high, low)), farthest);
        return lead < 0 ? -size : size;
    };
    const auto chance = [&](double log_ratio) { return chance_of_log_ratio(a, b, log_ratio); };
    const double root = point_with_tail(chance, apart, tail, tolerance);
    return abs(root) < farthest - 1 ? root : root * infinity<double>();
}

} // namespace conjugate::detail
