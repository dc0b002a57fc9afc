// A check of the model against Good and Toulmin's (1956) estimate, which assumes nothing but reaches only to twice
// the sample. It matters when a large sample is a good part of a finite whole, whose counts vary less than any mixture
// of Poissons does.
#pragma once

#include <conjugate/detail/unseen/rare_classes.hpp>

namespace conjugate::detail {

/// A gap of up to this many variances, when squared, is put down to chance.
inline constexpr double chance_gap = 3;

/// The factor that takes the model's number of new categories, in `effort` <= 1 times the sample, towards
/// -sum (-effort)^j f_j. That series is cut off by Euler's transform (Efron and Thisted 1976): the j-th term is weighed
/// by P(L >= j), where L is binomial with chance 1 / (1 + effort).
inline double good_toulmin_factor(const rare_classes& rare, double effort, double modelled) {
    if (rare.used < rare_class_count || rare.credibility < 1) return 1;
    double at_least = 1;
    double exactly = std::pow(effort / (1 + effort), rare_class_count);
    double power = -1;
    double sum = 0;
    double variance = modelled; // so that a few empty classes do not pass for certainty
    for (std::size_t j = 0; j < rare_class_count; ++j) {
        at_least -= exactly;
        exactly *= to<double>(rare_class_count - j) / to<double>(j + 1) / effort;
        power *= -effort;
        sum += power * at_least * rare.seen[j];
        variance += std::pow(power * at_least, 2) * rare.seen[j];
    }
    const double gap = sum - modelled;
    const double misfit = gap * gap - chance_gap * variance;
    if (misfit <= 0) return 1;
    constexpr double largest_factor = 2;
    return std::clamp(1 + gap / modelled * misfit / (misfit + variance), 1 / largest_factor, largest_factor);
}

} // namespace conjugate::detail
