// Sums of a smooth function over very many integers, in a time that grows with the log of their number.
#pragma once

#include <conjugate/detail/solvers/quadrature.hpp>

#include <algorithm>
#include <numbers>

namespace conjugate::detail {

/// Each end of a sum is blended into an integral over this many terms, by a normal cdf of this deviation. By Poisson's
/// formula, what is blended in sums to its integral within exp(-2 pi^2 1.5^2) = 5e-20, however steep the terms are.
inline constexpr int blended_terms = 26;
inline constexpr double blend_deviation = 1.5;

/// The share of a term that is left to the integral.
inline double blend(double from_end) {
    if (from_end >= blended_terms) return 1;
    return std::erfc((blended_terms / 2.0 - from_end) / (blend_deviation * std::numbers::sqrt2)) / 2;
}

/// The two blended ends, and between them panels that widen fourfold away from the peak.
CONJUGATE_ON_DEMAND inline std::vector<panel> smooth_sum_panels(double first, double last, double peak) {
    constexpr double nearest_break = 16;
    std::vector<double> breaks{peak};
    for (double distance = nearest_break; distance < last - first; distance *= 4) // NOLINT(cert-flp30-c)
        breaks.insert(breaks.end(), {peak - distance, peak + distance});
    std::erase_if(breaks, [&](double m) { return m - first <= blended_terms || last - m <= blended_terms; });
    std::sort(breaks.begin(), breaks.end());

    std::vector<panel> panels{{first, 0, blended_terms}, {last, -blended_terms, 0}};
    panel open{first, blended_terms, 0};
    for (const double m : breaks) {
        panels.push_back({open.origin, open.begin, m - open.origin});
        open = {m, 0, 0};
    }
    panels.push_back({open.origin, open.begin, (last - open.origin) - blended_terms});
    return panels;
}

/// log sum exp(log_term(m)) over m = first, ..., last. The terms rise to `peak` and then fall, and are smooth on the
/// scale of a few integers. `noise` is the rounding error of log_term, less that of its own size.
template <class LogTerm> double log_smooth_sum(double first, double last, double peak, double noise, LogTerm log_term) {
    peak = std::clamp(peak, first, last);
    const double top = larger(log_term(peak), log_term(smaller(peak + 1, last)));
    if (!is_finite(top)) return top;
    const auto term = [&](double m) { return exp(log_term(m) - top); };

    double sum = 0;
    if (last - first < 3 * blended_terms) {
        for (int i = 0; i <= last - first; ++i) sum += term(first + i);
        return top + log(sum);
    }
    for (int i = 0; i < blended_terms; ++i) sum += (term(first + i) + term(last - i)) * (1 - blend(i));

    constexpr double negligible_share = 1e-20; // of the largest term
    std::vector<panel> panels = smooth_sum_panels(first, last, peak);
    std::erase_if(panels, [&](const panel& p) {
        const double highest = term(std::clamp(peak, p.origin + p.begin, p.origin + p.end));
        return highest * (p.end - p.begin) <= negligible_share;
    });
    constexpr double gauss_tolerance = 1e-10; // Kronrod's sum is then right to rounding
    const double tolerance = gauss_tolerance + noise + 16 * epsilon<double>() * abs(top);
    sum += integrate(panels, 1, tolerance, [&](double origin, double offset, std::span<double> value) {
        value[0] = term(origin + offset) * blend((origin - first) + offset) * blend((last - origin) - offset);
    })[0];
    return top + log(sum);
}

} // namespace conjugate::detail
