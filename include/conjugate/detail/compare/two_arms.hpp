// The distribution of the difference of two arms.
#pragma once

#include <conjugate/detail/compare/arm_integral.hpp>
#include <conjugate/detail/solvers/root.hpp>

namespace conjugate::detail {

/// P(A > B + margin): the integral of B's density times A's survival, over the rates that both can take.
inline double chance_above(const beta_density<double>& a, const beta_density<double>& b, double margin) {
    if (abs(margin) >= 1) return margin < 0 ? 1 : 0;
    const double lead = larger(margin, 0.0);
    const double lag = larger(-margin, 0.0);
    const std::array arms{windowed_arm(a, lead, lag), windowed_arm(b, lag, lead)};
    const double contested = integrate_over_arms(arms, 1, [&](const logistic& at, std::span<double> value) {
        const double density = exp(arms[1].log_density_at(at));
        value[0] = density > 0 ? density * arms[0].tails_at(at).probability(side::upper) : 0;
    })[0];
    return smaller(contested + beta_tails(b, lag).probability(side::lower), 1.0);
}

/// The margin that A - B exceeds with probability `tail`, for tail <= 1/2.
inline double upper_difference(const beta_density<double>& a, const beta_density<double>& b, double tail) {
    if (tail == 0) return 1;
    const auto apart = [&](double p) {
        return beta_quantile(a, side::upper, p).x - beta_quantile(b, side::lower, p).x;
    };
    // Both arms are past their sqrt(tail) quantiles with chance `tail`; one is past its tail / 2 with no more.
    const double least = apart(sqrt(tail));
    const double most = apart(tail / 2);
    // The square root of a tail is nearer a straight line.
    const auto excess = [&](double margin) { return sqrt(chance_above(a, b, margin)) - sqrt(tail); };
    constexpr double share_of_bracket = 1e-13; // the noise of the integrals
    constexpr int most_steps = 100;
    return falling_root(excess, least, most, share_of_bracket * (most - least), most_steps).root;
}

} // namespace conjugate::detail
