// The difference and the lift between two arms. The upper end of each sets the arm at its guarded best against the
// rival at its guarded worst. The lower end does the reverse, as the verdict at one look does.
#pragma once

#include <conjugate/core/contrast.hpp>
#include <conjugate/detail/compare/adjusted.hpp>
#include <conjugate/detail/compare/lead.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

struct normal_guess {
    double mean;
    double deviation;
};

inline normal_guess guess_for(const beta_density<double>& law) {
    const double total = law.total.hi;
    return {law.a / total, sqrt(law.a / total * (law.b / total) / (total + 1))};
}

CONJUGATE_ON_DEMAND inline normal_guess guess_for(const score_law<double>& law) {
    return {law.mean().value(), law.deviation()};
}

/// Where a falling chance passes through `tail`, within [-reach, reach]. As a normal deviate the chance is nearly a
/// straight line, so secants find it to five digits of the interval's width in about three integrals.
template <class Chance> double upper_end(Chance chance, double tail, normal_guess guess, double reach) {
    const double wanted = normal_deviate(tail);
    double last_point = infinity<double>();
    tangent last{0, -1 / guess.deviation};
    const auto shortfall = [&](double point) {
        const double p = std::clamp(chance(point), least_normal<double>(), 1 - epsilon<double>());
        const double value = wanted - normal_deviate(p);
        if (is_finite(last_point)) last.slope = (value - last.value) / guarded(point - last_point);
        last.value = value;
        last_point = point;
        return last;
    };
    constexpr double tolerance = 1e-3; // and one more secant follows
    return newton_root(shortfall, guess.mean + wanted * guess.deviation, -reach, reach, tolerance);
}

/// Whether one of two spreads is nothing beside the other. The other arm's own quantile is then the answer.
inline bool has_a_constant(double one, double other) {
    return smaller(one, other) <= epsilon<double>() * larger(one, other);
}

/// Of A - B.
template <class Law> double most_difference(const Law& a, const Law& b, double tail, double range) {
    const normal_guess x = guess_for(a);
    const normal_guess y = guess_for(b);
    if (tail == 0 || has_a_constant(x.deviation, y.deviation)) return quantiles_of(a, b, tail).lead;
    return upper_end([&](double margin) { return chance_above(a, b, margin); }, tail,
                     {x.mean - y.mean, std::hypot(x.deviation, y.deviation)}, range);
}

/// Of log(A / B). It is infinite if B may well be 0.
template <class Law> double most_log_ratio(const Law& a, const Law& b, double tail) {
    constexpr double farthest = 500; // past the ratio of any two scores
    const normal_guess x = guess_for(a);
    const normal_guess y = guess_for(b);
    const auto [high, low, lead] = quantiles_of(a, b, tail);
    if (low <= 0 || y.mean <= 0) return infinity<double>();
    if (high <= 0 || x.mean <= 0) return -infinity<double>();
    const std::array spreads{x.deviation / x.mean, y.deviation / y.mean};
    if (tail == 0 || has_a_constant(spreads[0], spreads[1])) return log_quotient<double>(high, low);
    const normal_guess guess{log_quotient<double>(x.mean, y.mean), std::hypot(spreads[0], spreads[1])};
    return upper_end([&](double log_ratio) { return chance_of_log_ratio(a, b, log_ratio); }, tail, guess, farthest);
}

inline estimate holding(double value, double lower, double upper) {
    return {value, smaller(lower, value), larger(upper, value)};
}

template <class Sample> contrast contrast_in(const arm_pair<Sample>& pair, double mass) {
    const auto [worst, best] = adjusted(pair, 0).guarded_laws();
    const auto [rivals_worst, rivals_best] = adjusted(pair, 1).guarded_laws();
    const double tail = (1 - mass) / 2;
    const double range = larger(quantiles_of(best, rivals_worst, 0).lead, quantiles_of(rivals_best, worst, 0).lead);
    const double difference = pair.difference();
    contrast result{holding(difference, negated<double>(most_difference(rivals_best, worst, tail, range)),
                            most_difference(best, rivals_worst, tail, range)),
                    std::nullopt};

    const bool is_signed = std::ranges::any_of(pair.strata, [](const auto& each) { return each.scale.lower < 0; });
    const double base = pair.average([](const auto& each) { return level_of(*each.samples[1]); });
    if (!is_signed && base > 0)
        result.lift = holding(larger(difference / base, -1.0),
                              std::expm1(negated<double>(most_log_ratio(rivals_best, worst, tail))),
                              std::expm1(most_log_ratio(best, rivals_worst, tail)));
    return result;
}

} // namespace conjugate::detail
