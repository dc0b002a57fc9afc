// Scores with real weights, such as the observations of a `score_counts` together with a prior's.
#pragma once

#include <conjugate/data/score_counts.hpp>
#include <conjugate/distributions/mean_score.hpp>

namespace conjugate::detail {

struct weighted_score {
    double score;
    double weight; // how many observations it is worth

    friend auto operator<=>(const weighted_score&, const weighted_score&) = default;
};

using weighted_scores = std::vector<weighted_score>;

/// The scores that came up, in rising order.
CONJUGATE_ON_DEMAND inline weighted_scores observed_scores(const score_counts& data) {
    weighted_scores list;
    list.reserve(data.size());
    for (const auto& [score, times] : data)
        if (times > 0) list.push_back({score, to<double>(times)});
    return list;
}

inline double weight_of(std::span<const weighted_score> list) {
    double total = 0;
    for (const weighted_score& each : list) total += each.weight;
    return total;
}

/// It is 0 for an empty list, and exact if all the scores are equal.
CONJUGATE_ON_DEMAND inline double mean_of(std::span<const weighted_score> list) {
    if (list.empty()) return 0;
    const double origin = (std::ranges::max)(list, {}, &weighted_score::weight).score;
    double sum = 0;
    for (const auto& [score, weight] : list) sum += weight * (score - origin);
    return origin + sum / weight_of(list);
}

/// The variance of one observation, with no correction for the sample's size.
CONJUGATE_ON_DEMAND inline double variance_of(std::span<const weighted_score> list) {
    const double mean = mean_of(list);
    double sum = 0;
    for (const auto& [score, weight] : list) sum += weight * (score - mean) * (score - mean);
    return list.empty() ? 0 : sum / weight_of(list);
}

/// A list with more distinct scores than this is one of amounts, and not of the steps of a scale.
inline constexpr std::size_t longest_scale = 32;

/// Sorted, and with equal scores added up. In a list of amounts, each run of close ones is also merged at its mean,
/// since an integral's cost follows the length. A run spans `width` standard deviations, or that share of its distance
/// from the mean if that is more. The mean stays the same, and the variance falls by less than width^2 / 2 of itself.
CONJUGATE_ON_DEMAND inline weighted_scores merged(weighted_scores list, double width) {
    if (!std::ranges::is_sorted(list, {}, &weighted_score::score)) std::ranges::sort(list, {}, &weighted_score::score);
    const auto in_runs = [&](auto reach_from) {
        weighted_scores runs;
        for (auto start = list.begin(), end = start; start != list.end(); start = end) {
            const double last = start->score + reach_from(start->score);
            end = std::find_if(start, list.end(), [&](const weighted_score& each) { return each.score > last; });
            runs.push_back({mean_of({start, end}), weight_of({start, end})});
        }
        return runs;
    };
    list = in_runs([](double) { return 0.0; });
    if (list.size() <= longest_scale) return list;
    const double mean = mean_of(list);
    const double deviation = sqrt(variance_of(list));
    return in_runs([&](double score) { return width * larger(deviation, abs(score - mean)); });
}

/// The mean score of a die whose Dirichlet has the weights of both lists as its alphas.
CONJUGATE_ON_DEMAND inline mean_score_distribution<double> mean_score_of(const weighted_scores& seen,
                                                                         const weighted_scores& added) {
    std::vector<double> alphas;
    std::vector<double> scores;
    double greatest = 0;
    for (const weighted_scores* list : {&seen, &added}) {
        for (const auto& [score, weight] : *list) {
            alphas.push_back(weight);
            scores.push_back(std::clamp(score, -largest_score, largest_score)); // a derived score may lie past that
            greatest = larger(greatest, abs(scores.back()));
        }
    }
    constexpr double negligible_share = 1e-29; // the integrals take no score that is much smaller, unless it is 0
    for (double& score : scores)
        if (abs(score) < larger(least_score, negligible_share * greatest)) score = 0;
    return {dirichlet_distribution<double>(std::move(alphas)), scores};
}

} // namespace conjugate::detail
