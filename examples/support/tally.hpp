// How often each score came up: the stars of one item, or the amounts spent on one arm.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace example {

struct scored_count {
    double score;
    double count; ///< It may be a fraction, as of a prior.

    friend auto operator<=>(const scored_count&, const scored_count&) = default;
};

using tally = std::vector<scored_count>;

/// More distinct scores than this are amounts, and not the steps of a scale.
inline constexpr std::size_t longest_scale = 32;

/// Sorts by score, and adds up the counts of equal scores.
inline void tidy(tally& list) {
    std::ranges::sort(list, {}, &scored_count::score);
    std::size_t kept = 0;
    for (const scored_count each : list) {
        if (kept > 0 && list[kept - 1].score == each.score)
            list[kept - 1].count += each.count;
        else
            list[kept++] = each;
    }
    list.resize(kept);
}

/// Each count of `more` is multiplied by the weight. A full list is tidied, so memory follows the distinct scores.
inline void add_to(tally& list, const tally& more, double weight = 1) {
    for (const auto& [score, count] : more) {
        if (count * weight == 0) continue;
        if (list.size() == list.capacity()) {
            tidy(list);
            list.reserve(2 * list.size() + more.size());
        }
        list.push_back({score, count * weight});
    }
}

inline double size_of(const tally& list) {
    double size = 0;
    for (const scored_count& each : list) size += each.count;
    return size;
}

/// It is 0 for an empty list, and exact if there is only one score.
inline double mean_of(const tally& list) {
    if (list.empty()) return 0;
    const double origin = std::ranges::max(list, {}, &scored_count::count).score;
    double sum = 0;
    for (const auto& [score, count] : list) sum += count * (score - origin);
    return origin + sum / size_of(list);
}

/// Of one observation.
inline double variance_of(const tally& list) {
    const double mean = mean_of(list);
    double sum = 0;
    for (const auto& [score, count] : list) sum += count * (score - mean) * (score - mean);
    return list.empty() ? 0 : sum / size_of(list);
}

/// That many observations, shared evenly among the scores.
inline tally spread_over(const std::vector<double>& scores, double observations) {
    tally list;
    for (const double score : scores) list.push_back({score, observations / static_cast<double>(scores.size())});
    return list;
}

/// Tidied, and if it is long, with each run of close scores merged at its mean, since an integral's cost follows the
/// length. A run spans `width` standard deviations, or that share of its distance from the mean if that is more. The
/// mean stays the same, and the variance falls by less than width^2 / 2 of itself.
inline tally coarsened(tally list, double width) {
    tidy(list);
    if (list.size() <= longest_scale) return list;
    const double mean = mean_of(list);
    const double deviation = std::sqrt(variance_of(list));
    tally merged;
    for (auto start = list.begin(); start != list.end();) {
        const double reach = width * std::max(deviation, std::abs(start->score - mean));
        const auto end = std::ranges::upper_bound(start, list.end(), start->score + reach, {}, &scored_count::score);
        const tally run(start, end);
        merged.push_back({mean_of(run), size_of(run)});
        start = end;
    }
    return merged;
}

} // namespace example
