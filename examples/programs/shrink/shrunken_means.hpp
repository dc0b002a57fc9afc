// Each group's mean score, under a Dirichlet prior that is fitted to all the groups.
//
// The prior's concentration A is fitted to the spread of the groups' means. The likeliest Dirichlet would not do: it is
// blind to the order of the scores, so it pulls too hard where groups differ in quality, and it may not exist.
#pragma once

#include "support/mean_score.hpp"

#include <conjugate/core/estimate.hpp>

#include <boost/math/distributions/chi_squared.hpp>

#include <map>

namespace example {

/// The variance of a mean of n scores about the mean of all groups, over that of one score. The correlation is that of
/// two scores of one group, which under a Dirichlet is 1 / (A + 1).
inline double relative_variance(double n, double correlation) { return correlation + (1 - correlation) / n; }

/// Cochran's Q: the sum of the squared distances of the groups' means from their centre, each over its variance.
/// @param means For each group, its mean and its number of scores.
inline double scatter_of(tally means, double variance, double correlation) {
    for (scored_count& each : means) each.count = 1 / relative_variance(each.count, correlation);
    return size_of(means) * variance_of(means) / variance;
}

/// The highest correlation that the means leave plausible (the Q-profile bound of Viechtbauer 2007). With many groups
/// it is close to the best estimate. With few it is well above it, and so the pull is weak.
inline double plausible_correlation(const std::vector<tally>& groups, double variance) {
    constexpr double highest = 1.0 / 3; // A is at least 2, as for the uniform prior of a rate.
    constexpr double chance_of_more = 0.2;
    tally means;
    for (const tally& each : groups)
        if (size_of(each) > 1) means.push_back({mean_of(each), size_of(each)}); // One score shows no correlation.
    if (means.size() < 2 || variance == 0) return highest;

    const auto freedom = static_cast<double>(means.size() - 1);
    const double least_scatter = quantile(boost::math::chi_squared(freedom), chance_of_more);
    double low = 1e-18;
    double high = highest;
    constexpr int halvings = 30;
    for (int i = 0; i < halvings; ++i) {
        const double middle = std::sqrt(low * high);
        // Means that are closer than chance would leave them are a fluke, and count as no closer than that.
        double by_chance = 0;
        for (const scored_count& each : means) by_chance += 1 / (each.count * relative_variance(each.count, middle));
        const double scatter = std::max(scatter_of(means, variance, middle), by_chance * freedom / (freedom + 1));
        (scatter > least_scatter ? low : high) = middle;
    }
    return high;
}

class score_prior {
public:
    /// @param scale Every score that can come up, in rising order.
    score_prior(const std::vector<tally>& groups, const std::vector<double>& scale)
        : range_{scale.front(), scale.back()}, has_amounts_(scale.size() > longest_scale) {
        const double variance = variance_of(mixture(groups, scale, 1));
        correlation_ = plausible_correlation(groups, variance);
        shares_ = mixture(groups, scale, correlation_);
        usual_ = equal_tailed_interval(belief_from({}, worth(concentration())), 0.5);
    }

    [[nodiscard]] double concentration() const { return 1 / correlation_ - 1; }

    [[nodiscard]] conjugate::estimate estimate_for(const tally& seen, double mass) const {
        constexpr double concentration_if_apart = 1;
        tally prior = worth(stands_apart(seen) ? concentration_if_apart : concentration());
        const auto belief = belief_from(seen, prior);
        auto [lower, upper] = equal_tailed_interval(belief, mass);
        if (has_amounts_ && !seen.empty()) { // A few amounts understate their tail, so the largest counts once more.
            prior.push_back({std::ranges::max(seen).score, 1});
            upper = std::max(upper, quantile(belief_from(seen, prior), (1 + mass) / 2));
        }
        return {mean(belief), std::min(lower, mean(belief)), std::max(upper, mean(belief))};
    }

private:
    /// The groups' shares, each weighted by its precision. One more observation is spread over the scale, so that a
    /// score that nobody gave is still possible.
    static tally mixture(const std::vector<tally>& groups, const std::vector<double>& scale, double correlation) {
        constexpr double merged_width = 0.25; // Keeps the prior short, however many amounts there are.
        tally all;
        double observations = 0;
        for (const tally& each : groups) {
            const double n = size_of(each);
            if (n > 0) add_to(all, each, 1 / (n * relative_variance(n, correlation)));
            observations += n;
        }
        add_to(all, spread_over(scale, size_of(all) / observations));
        return coarsened(std::move(all), merged_width);
    }

    [[nodiscard]] tally worth(double observations) const {
        tally prior = shares_;
        const double factor = observations / size_of(shares_);
        for (scored_count& each : prior) each.count *= factor;
        return prior;
    }

    /// Whether the group's own scores all but prove that its mean is outside the middle half of all the means.
    [[nodiscard]] bool stands_apart(const tally& seen) const {
        constexpr double doubt = 0.001;
        constexpr double fewest_deviations = 2.5; // Spares most groups the integral.
        const double own = mean_of(seen);
        const double gap = std::max(own - usual_.upper, usual_.lower - own);
        if (gap <= 0 || size_of(seen) * gap * gap <= fewest_deviations * fewest_deviations * variance_of(seen))
            return false;
        return doubt > (own > usual_.upper ? cdf(range_.at_worst(seen), usual_.upper)
                                           : survival(range_.at_best(seen), usual_.lower));
    }

    score_range range_;
    bool has_amounts_;
    double correlation_ = 0;
    tally shares_;
    conjugate::interval<double> usual_{};
};

/// An estimate for each group, in order. One with no scores gets what to expect of a new group.
inline std::vector<conjugate::estimate> shrunken_means(const std::vector<tally>& groups,
                                                       const std::vector<double>& scale, double mass) {
    const score_prior prior(groups, scale);
    constexpr double largest_common_size = 50; // Small groups often have the same counts, and can share an answer.
    std::map<tally, conjugate::estimate> known;
    std::vector<conjugate::estimate> means;
    for (const tally& each : groups) {
        const bool is_small = size_of(each) <= largest_common_size;
        const auto found = is_small ? known.find(each) : known.end();
        means.push_back(found != known.end() ? found->second : prior.estimate_for(each, mass));
        if (is_small && found == known.end()) known.emplace(each, means.back());
    }
    return means;
}

} // namespace example
