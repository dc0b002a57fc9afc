// Signs that the rarest categories were removed from a census, as sequencing pipelines remove them.
#pragma once

#include <conjugate/detail/rows/weighted_scores.hpp>
#include <conjugate/detail/unseen/survey.hpp>

namespace conjugate::detail {

/// Categories seen up to this many times count as rare, and no filter is looked for above it.
inline constexpr int most_rare_count = 20;

/// Whether the rarest classes are far emptier than any population would leave them, as after a sharp cut.
/// In every mixture of Poissons (j + 1) f(j + 1) / f(j) rises with j, so the classes from j up give a floor for
/// f(j - 1).
CONJUGATE_ON_DEMAND inline bool has_sharp_cut(const frequencies& census) {
    constexpr int pooled_classes = 4;
    double rarer = 0;
    for (int times = 2; times <= most_rare_count; ++times) {
        rarer += to<double>(census[times - 1]);
        double categories = 0;
        double next_draws = times + 1.0; // as if there were one more, so that it is never 0
        for (int j = times; j < times + pooled_classes; ++j) {
            categories += to<double>(census[j]);
            next_draws += (j + 1) * to<double>(census[j + 1]);
        }
        const double fewest = times * to<double>(census[times]) * categories / next_draws;
        if (rarer < fewest / 3 && rarer < fewest - 2 * std::sqrt(fewest)) return true;
    }
    return false;
}

/// Whether an uneven census has many rare categories and next to no singletons. A denoiser such as DADA2 leaves this
/// pattern: it drops all the singletons, and thins the next classes too gradually to show a sharp cut.
CONJUGATE_ON_DEMAND inline bool has_tail_without_singletons(const frequencies& census) {
    // Under Fisher's log-series 28% of the rare categories are singletons, so eight hold none 7% of the time.
    constexpr double least_rare = 8;
    constexpr double most_share_of_singletons = 0.02; // merging paired reads can leave a stray one
    // A population that is even, or whose rare categories are a thin edge of it, may truly have no singletons.
    constexpr double least_spread = 0.9;
    constexpr double least_share_of_rare = 0.15;
    double rare = 0;
    for (int times = 1; times <= most_rare_count; ++times) rare += to<double>(census[times]);
    if (rare < least_rare || to<double>(census[1]) > most_share_of_singletons * rare) return false;
    if (rare < least_share_of_rare * to<double>(census.observed())) return false;
    weighted_scores logs; // of the counts
    for (const auto [times, categories] : condensed<double>(census)) logs.push_back({std::log(times), categories});
    return variance_of(logs) >= least_spread * least_spread;
}

CONJUGATE_ON_DEMAND inline bool lacks_rare_categories(const frequencies& census) {
    return has_sharp_cut(census) || has_tail_without_singletons(census);
}

/// Presence in plots is not filtered so. A sample of a table truly has no singletons if it holds much of the table, and
/// each value has a few rows.
CONJUGATE_ON_DEMAND inline bool sample_seems_filtered(const frequencies& census, const survey& data) {
    constexpr double least_unsampled = 0.9;
    return data.of_draws && data.share_unsampled() >= least_unsampled && lacks_rare_categories(census);
}

} // namespace conjugate::detail
