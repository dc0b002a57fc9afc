// The peaks of the posterior along v = logit mu, at a fixed u = log A.
//
// There can be several. At a large A, any cluster of groups may be the ordinary ones, with all the others apart. The
// peaks widen and merge as A falls, so they are found at the largest A and followed downwards.
#pragma once

#include <conjugate/detail/shrink/prior_posterior.hpp>
#include <conjugate/detail/solvers/peak.hpp>

namespace conjugate::detail {

/// The distinct peaks uphill of the guesses.
template <class Posterior>
std::vector<fitted_peak> peaks_from(Posterior& posterior, double u, const std::vector<fitted_peak>& guesses) {
    std::vector<fitted_peak> peaks;
    for (const fitted_peak& guess : guesses) {
        const fitted_peak found = climb([&](double v) { return posterior.log_density(u, v); }, guess);
        const auto is_same = [&](const fitted_peak& known) {
            return abs(known.place - found.place) < smaller(known.width, found.width);
        };
        if (std::ranges::none_of(peaks, is_same)) peaks.push_back(found);
    }
    return peaks;
}

/// Guesses at the largest A: the raw logits of the most precise groups, and of those at evenly spaced ranks. A cluster
/// outweighs the cost of setting all the other groups apart only if it holds a good share of them, and then it holds
/// one of those ranks. The last guess is the wide peak at which every group stands apart.
template <class Groups> std::vector<fitted_peak> likely_peaks(const Groups& groups) {
    constexpr std::size_t most_precise = 4;
    constexpr int ranks = 5;
    std::vector<fitted_peak> raw; // `log_mass` is about what the likelihood gains if mu is these groups' rate
    double total = 0;
    for (const auto& [counts, copies] : groups) {
        const double successes = to<double>(counts.successes()) + 0.5;
        const double failures = to<double>(counts.failures()) + 0.5;
        const double variance = 1 / successes + 1 / failures;
        raw.push_back({log(successes / failures), sqrt(variance), to<double>(copies) * log(1 + 1 / variance)});
        total += raw.back().log_mass;
    }
    std::vector<fitted_peak> guesses(smaller(most_precise, raw.size()));
    std::ranges::partial_sort_copy(raw, guesses, {}, &fitted_peak::width, &fitted_peak::width);
    std::ranges::sort(raw, {}, &fitted_peak::place);
    double passed = 0;
    int rank = 0;
    for (const fitted_peak& each : raw)
        for (passed += each.log_mass; passed * ranks > (rank + 0.5) * total; ++rank) guesses.push_back(each);
    guesses.push_back({0, 1});
    return guesses;
}

} // namespace conjugate::detail
