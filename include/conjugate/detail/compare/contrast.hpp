// The difference and the lift between two arms. The upper end of each sets the arm at its guarded best against the
// rival at its guarded worst. The lower end does the reverse, as the verdict at one look does.
#pragma once

#include <conjugate/core/contrast.hpp>
#include <conjugate/detail/compare/adjusted.hpp>
#include <conjugate/detail/compare/two_arms.hpp>

namespace conjugate::detail {

/// In standard deviations. The secant that follows finds each end to about five digits of the width.
inline constexpr double contrast_tolerance = 1e-3;

// Against a constant, such as a rate with no successes at its worst, the other arm's own quantile is the answer.
inline bool is_constant(const beta_density<double>& law) { return smaller(law.a, law.b) <= least_arm_shape; }
inline bool is_constant(const score_law<double>& law) { return law.is_constant(); }

/// Of A - B.
template <class Law> double most_difference(const Law& a, const Law& b, double tail) {
    return is_constant(a) || is_constant(b) ? quantiles_of(a, b, tail).lead
                                            : upper_difference(a, b, tail, contrast_tolerance);
}

/// Of log(A / B). It is infinite if B may well be 0.
template <class Law> double most_log_ratio(const Law& a, const Law& b, double tail) {
    const auto [high, low, lead] = quantiles_of(a, b, tail);
    if (low <= 0 || high <= 0) return low <= 0 ? infinity<double>() : -infinity<double>();
    return is_constant(a) || is_constant(b) ? log_quotient<double>(high, low)
                                            : upper_log_ratio(a, b, tail, contrast_tolerance);
}

template <class Sample> contrast contrast_in(const arm_pair<Sample>& pair, double mass) {
    const auto [worst, best] = adjusted(pair, 0).guarded_laws();
    const auto [rivals_worst, rivals_best] = adjusted(pair, 1).guarded_laws();
    const double tail = (1 - mass) / 2;
    const double difference = pair.difference();
    contrast result{bounded({difference, negated<double>(most_difference(rivals_best, worst, tail)),
                             most_difference(best, rivals_worst, tail)}),
                    std::nullopt};

    const bool is_signed = std::ranges::any_of(pair.strata, [](const auto& each) { return each.scale.lower < 0; });
    const double base = pair.average([](const auto& each) { return level_of(*each.samples[1]); });
    if (!is_signed && base > 0)
        result.lift = bounded({difference / base, std::expm1(negated<double>(most_log_ratio(rivals_best, worst, tail))),
                               std::expm1(most_log_ratio(best, rivals_worst, tail))},
                              -1);
    return result;
}

} // namespace conjugate::detail
