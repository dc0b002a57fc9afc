// Sums of a smooth function over very many integers, in a time that grows with the log of their number.
#pragma once

#include <conjugate/detail/solvers/quadrature.hpp>

#include <numbers>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Each end of a sum is blended into an integral over this many terms, by a normal cdf of deviation 1.5. By Poisson's
/// formula, what is blended in sums to its integral within exp(-2 pi^2 1.5^2) = 5e-20, however steep the terms are.
inline constexpr int blended_terms = 26;

inline double blend(position from_end) {
    if (from_end >= blended_terms) return 1;
    return std::erfc((blended_terms / 2.0 - static_cast<double>(from_end)) / (1.5 * std::numbers::sqrt2)) / 2;
}

/// log sum exp(log_term(m)) over m = first, ..., last. The terms rise to `peak` and then fall, and bend over a few
/// integers at the least. `noise` is the rounding error of log_term, less that of its own size.
template <class LogTerm> double log_smooth_sum(double first, double last, double peak, double noise, LogTerm log_term) {
    peak = std::clamp(peak, first, last);
    const double top = std::max(log_term(peak), log_term(std::min(peak + 1, last)));
    if (!is_finite(top)) return top;
    const auto term = [&](position m) { return exp(log_term(static_cast<double>(m)) - top); };

    double sum = 0;
    if (last - first < 3 * blended_terms) {
        for (int i = 0; i <= last - first; ++i) sum += term(first + i);
        return top + log(sum);
    }
    for (int i = 0; i < blended_terms; ++i) sum += (term(first + i) + term(last - i)) * (1 - blend(i));

    std::vector<position> breaks{first, position{first} + blended_terms, peak, position{last} - blended_terms, last};
    for (position distance = 16; peak - distance > first || peak + distance < last; distance *= 4)
        for (const position m : {peak - distance, peak + distance})
            if (m > first && m < last) breaks.push_back(m);
    std::sort(breaks.begin(), breaks.end());
    std::vector<panel> panels;
    for (std::size_t i = 1; i < breaks.size(); ++i) {
        const double highest = term(breaks[i] <= peak ? breaks[i] : breaks[i - 1]);
        if (highest * (breaks[i] - breaks[i - 1]) > 1e-20) panels.push_back({breaks[i - 1], breaks[i]});
    }
    const double tolerance = 1e-10 + noise + 16 * epsilon<double>() * abs(top);
    sum += integrate(panels, 1, tolerance, [&](position m, std::span<double> value) {
        value[0] = term(m) * blend(m - first) * blend(last - m);
    })[0];
    return top + log(sum);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
