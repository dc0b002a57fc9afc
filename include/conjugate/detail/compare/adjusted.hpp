// One member of a pair as a plain sample: with its rate or mean on the pair's mix of strata, and as precise as that is.
//
// Every bound on such a sample is *guarded*. A claim that it is high must survive one more of the lowest score, and a
// claim that it is low, one more of the highest. For one stratum of rates, that gives Clopper and Pearson's interval
// and Fisher's exact test. For amounts, it credits a small arm with the large one that it has had no time to see.
#pragma once

#include <conjugate/detail/compare/strata.hpp>

namespace conjugate::detail {

struct adjusted_rate {
    double rate;
    double miss_rate; // 1 - rate, with its own digits
    double size;

    /// The laws of the rate after one more failure, and after one more success.
    [[nodiscard]] std::array<beta_density<double>, 2> guarded_laws() const {
        const double won = larger(rate * size, least_arm_shape);
        const double lost = larger(miss_rate * size, least_arm_shape);
        return {{{won, lost + 1}, {won + 1, lost}}};
    }
};

CONJUGATE_ON_DEMAND inline adjusted_rate adjusted(const arm_pair<trials>& pair, std::size_t member) {
    const auto share = [&](std::int64_t (trials::*outcome)() const) {
        return pair.average(
            [&](const auto& each) { return to<double>((each.samples[member]->*outcome)()) / each.size(member); });
    };
    const double rate = share(&trials::successes);
    const double miss_rate = share(&trials::failures);
    const double size = pair.effective_size(member);

    // Strata whose rates differ make the mean more precise than that. The gain is the ratio of two sums of squares, in
    // which each trial has its weight w / n: about the mean rate, and about each stratum's own. A stratum's sum has one
    // more trial at the mean rate, and both sums one more event of the greatest weight, so few events show no gain.
    const double variance = rate * miss_rate;
    double overall = 0;
    double within = 0;
    double one_event = 0;
    for (const auto& each : pair.strata) {
        const trials& data = *each.samples[member];
        const double n = each.size(member);
        const double squared_weight = each.weight / n * (each.weight / n);
        overall += squared_weight * n * variance * (1 + 1 / size);
        within += squared_weight * (to<double>(data.successes()) * to<double>(data.failures()) / n + variance);
        one_event = larger(one_event, squared_weight);
    }
    return {rate, miss_rate, smaller(size * (overall + one_event) / (within + one_event), largest_effective_size)};
}

struct adjusted_scores {
    weighted_scores scores; // with the whole scale, so some weights may be 0
    double size;            // the sum of the weights

    CONJUGATE_ON_DEMAND [[nodiscard]] double mean() const { return mean_of(scores); }

    /// The scores that came up, with close amounts merged.
    CONJUGATE_ON_DEMAND [[nodiscard]] weighted_scores seen() const {
        constexpr double merged_width = 0.1; // lowers the variance by less than 0.5%, and usually by 0.1%
        weighted_scores list = scores;
        std::erase_if(list, [](const weighted_score& each) { return each.weight == 0; });
        return merged(std::move(list), merged_width);
    }

    /// The laws of the mean after one more of the lowest score, and after one more of the highest.
    CONJUGATE_ON_DEMAND [[nodiscard]] std::array<score_law<double>, 2> guarded_laws() const {
        const auto [lowest, highest] = std::ranges::minmax(scores, {}, &weighted_score::score);
        const weighted_scores list = seen();
        return {cache(mean_score_of(list, {{lowest.score, 1}})).law,
                cache(mean_score_of(list, {{highest.score, 1}})).law};
    }

    void resize(double new_size) {
        for (weighted_score& each : scores) each.weight *= new_size / size;
        size = new_size;
    }
};

CONJUGATE_ON_DEMAND inline adjusted_scores adjusted(const arm_pair<score_sample>& pair, std::size_t member) {
    // Each stratum is moved to one common level, so that the differences between their levels are no longer noise.
    const auto pooled_mean = [](const auto& each) {
        return std::lerp(each.samples[0]->mean, each.samples[1]->mean, each.size(1) / (each.size(0) + each.size(1)));
    };
    const double common_level = pair.average(pooled_mean);
    adjusted_scores arm{{}, 1};
    std::vector<double> weights; // of one observation, for each score
    double all = 0;
    for (const auto& each : pair.strata) {
        const double shift = common_level - pooled_mean(each);
        const double weight = each.weight / pair.weight / each.size(member);
        for (const double end : {each.scale.lower, each.scale.upper}) arm.scores.push_back({end + shift, 0});
        for (const auto& [score, times] : each.samples[member]->scores)
            arm.scores.push_back({score + shift, times * weight});
        weights.resize(arm.scores.size(), weight);
        all += each.size(0) + each.size(1);
    }

    // Taking a level from its own N scores leaves them (N - 1) / N of their variance. That is put back, but for the
    // share that one plain sample would lose too.
    const double kept = pair.average([](const auto& each) { return 1 - 1 / (each.size(0) + each.size(1)); });
    const double stretch = sqrt((1 - 1 / all) / kept);
    const double mean = arm.mean();
    double variance_of_mean = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        auto& [score, weight] = arm.scores[i];
        score += (stretch - 1) * (score - mean);
        variance_of_mean += weights[i] * weight * (score - mean) * (score - mean);
    }

    // Where the heavily weighted scores vary the most, the mean is less precise than the weights alone say.
    double size = smaller(pair.effective_size(member), largest_effective_size);
    const double variance = variance_of(arm.scores);
    if (variance_of_mean * size > variance && variance > 0) size = variance / variance_of_mean;
    arm.resize(size);
    return arm;
}

} // namespace conjugate::detail
