// From a tally of scores to a belief about their true mean.
#pragma once

#include "tally.hpp"

#include <conjugate/distributions/mean_score.hpp>

namespace example {

using score_belief = conjugate::mean_score_distribution<double>;

/// The posterior of the mean, under a Dirichlet prior that is worth the observations in `prior`.
inline score_belief belief_from(const tally& seen, const tally& prior) {
    std::vector<double> alphas;
    std::vector<double> scores;
    for (const tally* list : {&seen, &prior}) {
        for (const auto& [score, count] : *list) {
            alphas.push_back(count);
            scores.push_back(score);
        }
    }
    return {conjugate::dirichlet_distribution<double>(std::move(alphas)), scores};
}

/// The ends of a scale. A claim that a mean is high must survive one more of the lowest score, and a claim that it is
/// low, one more of the highest. For scores of 0 and 1, that gives Clopper and Pearson's interval and Fisher's test.
struct score_range {
    double lowest;
    double highest;

    [[nodiscard]] score_belief at_worst(const tally& seen) const { return belief_from(seen, {{lowest, 1}}); }
    [[nodiscard]] score_belief at_best(const tally& seen) const { return belief_from(seen, {{highest, 1}}); }

    [[nodiscard]] conjugate::interval<double> interval_of(const tally& seen, double mass) const {
        return {quantile(at_worst(seen), (1 - mass) / 2), quantile(at_best(seen), (1 + mass) / 2)};
    }
};

} // namespace example
