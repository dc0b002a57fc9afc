// The fast way to integrate over arms: the trapezoid rule in t = logit s. Products of bell-shaped arms' densities and
// tails are analytic and have one peak, so a few dozen evenly spaced nodes reach rounding error.
#pragma once

#include <conjugate/detail/compare/windowed_arm.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace conjugate::detail {

/// Whether the rule is valid. From shapes of 1 up, every density and tail is log-concave in s. Up to 1e12, one double
/// can place their peak.
inline bool are_bells(std::span<const windowed_arm> arms) {
    constexpr double largest_total = 1e12;
    return std::all_of(arms.begin(), arms.end(), [](const windowed_arm& arm) {
        return smaller(arm.shapes().a, arm.shapes().b) >= 1 && arm.shapes().total.hi <= largest_total;
    });
}

/// Where the product of the bells' densities peaks, to a small part of its width.
CONJUGATE_ON_DEMAND inline unit_point<double> joint_peak(std::span<const windowed_arm> arms) {
    const auto deviations_short = [&](double t) {
        const unit_point<double> s = from_odds(exp(t), 1.0);
        tangent sum{0, 0};
        for (const windowed_arm& arm : arms) {
            const tangent part = arm.log_slope_at(s);
            sum = {sum.value + part.value, sum.slope + part.slope};
        }
        const double root_curvature = sqrt(-sum.slope);
        return tangent{sum.value / root_curvature, -root_curvature};
    };
    double successes = 0;
    double failures = 0;
    for (const windowed_arm& arm : arms) {
        successes += arm.shapes().a;
        failures += arm.shapes().b;
    }
    constexpr double farthest_logit = 30; // past that of 1 in 1e12
    constexpr double tolerance = 0.05;
    const double t =
        newton_root(deviations_short, log(successes / failures), -farthest_logit, farthest_logit, tolerance);
    return from_odds(exp(t), 1.0);
}

/// The point with those odds, weighted for an integral over t.
inline logistic logistic_at_odds(const compensated<double>& odds) {
    const compensated<double> complement = compensated<double>{1} / (odds + 1);
    const compensated<double> s = odds * complement;
    return {s, complement, {log(s.value()), log(complement.value())}, log_integrand_scale};
}

/// The integrals over t of f(logistic, values), walking both ways from `start` until every term is negligible.
/// Each integrand has one peak, and the second derivative of its log is no larger in size than `curvature`.
/// There is no result if one has underflowed at the start, or is so wide that the adaptive rule is as quick.
template <class Integrands>
std::optional<std::vector<double>> integrate_bells(const unit_point<double>& start, double curvature, std::size_t size,
                                                   Integrands& f) {
    constexpr double log_accuracy = 32;
    constexpr double negligible_share = 1e-14;
    constexpr double least_start = 1e-280; // so that no term that matters has underflowed
    constexpr int most_nodes_each_way = 300;

    std::vector<double> sums(size);
    const compensated<double> start_odds{start.x / start.y};
    f(logistic_at_odds(start_odds), std::span(sums));
    if (*std::min_element(sums.begin(), sums.end()) < least_start) return std::nullopt;

    const compensated<double> growth{exp(trapezoid_step(curvature, log_accuracy))};
    std::vector<double> terms(size);
    for (const compensated<double>& factor : {growth, compensated<double>{1} / growth}) {
        compensated<double> odds = start_odds;
        bool some_term_matters = true;
        for (int node = 0; some_term_matters; ++node) {
            if (node == most_nodes_each_way) return std::nullopt;
            odds = odds * factor;
            f(logistic_at_odds(odds), std::span(terms));
            some_term_matters = false;
            for (std::size_t i = 0; i < size; ++i) {
                sums[i] += terms[i];
                if (terms[i] > negligible_share * sums[i]) some_term_matters = true;
            }
        }
    }
    const double weight = log(growth.hi) * exp(-log_integrand_scale);
    for (double& sum : sums) sum *= weight;
    return sums;
}

} // namespace conjugate::detail
