// The data of each arm within each stratum, such as a day, and the one rule by which two arms are paired.
//
// Two arms are compared only in the strata where both have data. Each of those has the weight w = n1 n2 / (n1 + n2),
// which is the precision of its difference (Mantel and Haenszel 1959). So three stray visitors count as three.
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/data/experiment.hpp>
#include <conjugate/detail/rows/weighted_scores.hpp>

#include <optional>

namespace conjugate::detail {

// A Sample is one arm's data in one stratum: a `trials`, or a `score_sample`.

struct score_sample {
    weighted_scores scores; // with the whole scale, so some weights may be 0
    std::int64_t observations;
    double mean;

    [[nodiscard]] std::int64_t total() const { return observations; }
};

inline trials sample_of(const trials& group) { return group; }

CONJUGATE_ON_DEMAND inline score_sample sample_of(const score_counts& group) {
    weighted_scores scores;
    for (const auto& [score, times] : group) scores.push_back({score, to<double>(times)});
    return {std::move(scores), group.total(), group.total() > 0 ? mean(group) : 0};
}

inline double level_of(const trials& sample) { return to<double>(sample.successes()) / to<double>(sample.total()); }
inline double level_of(const score_sample& sample) { return sample.mean; }

/// The first's level, less the second's. Rates near 1 keep their digits.
inline double gap_between(const trials& first, const trials& second) {
    return (to<double>(first.successes()) * to<double>(second.failures()) -
            to<double>(second.successes()) * to<double>(first.failures())) /
           (to<double>(first.total()) * to<double>(second.total()));
}

inline double gap_between(const score_sample& first, const score_sample& second) { return first.mean - second.mean; }

inline void widen(interval<double>& scale, const trials&) { scale = {0, 1}; }

inline void widen(interval<double>& scale, const score_counts& group) {
    if (group.size() == 0) return;
    scale = {smaller(scale.lower, group.begin()->first), larger(scale.upper, std::prev(group.end())->first)};
}

/// Two arms, in the strata that they share. A `member` is 0 for the arm, and 1 for its rival.
template <class Sample> struct arm_pair {
    struct stratum {
        std::array<const Sample*, 2> samples;
        interval<double> scale; // of all the arms in this stratum
        double weight;

        [[nodiscard]] double size(std::size_t member) const { return to<double>(samples[member]->total()); }
    };

    std::vector<stratum> strata;
    double weight = 0; // of them all

    /// The weighted mean of f(stratum).
    template <class Function> [[nodiscard]] double average(Function f) const {
        double sum = 0;
        for (const stratum& each : strata) sum += each.weight / weight * f(each);
        return sum;
    }

    /// The arm's rate or mean, less the rival's. It is 0 if they share no stratum.
    [[nodiscard]] double difference() const {
        return average([](const stratum& each) { return gap_between(*each.samples[0], *each.samples[1]); });
    }

    /// The plain sample whose mean is as precise as a member's weighted one, if the strata vary alike (Kish 1965).
    [[nodiscard]] double effective_size(std::size_t member) const {
        return 1 / average([&](const stratum& each) { return each.weight / weight / each.size(member); });
    }
};

/// However many strata there are, an arm counts for no more than this, which keeps its shapes fit for the integrals.
inline constexpr double largest_effective_size = 1e19;

template <class Sample> class strata_table {
public:
    /// @param only If given, just these two arms are kept, in rising order. The others still count for the scales.
    template <class Experiment>
    strata_table(const char* function, const Experiment& data, std::optional<std::array<std::size_t, 2>> only)
        : function_(function), only_(only) {
        if constexpr (strata_list<Experiment>) {
            for (auto&& groups : data) add_stratum("every stratum", readable(groups));
            check_not_empty(function, "strata", arms_);
        } else {
            add_stratum("groups", data);
        }
    }

    /// The public function, for messages.
    [[nodiscard]] const char* function() const { return function_; }
    [[nodiscard]] std::size_t arms() const { return arms_; }
    [[nodiscard]] std::size_t strata() const { return scales_.size(); }
    [[nodiscard]] const interval<double>& scale(std::size_t stratum) const { return scales_[stratum]; }

    [[nodiscard]] const Sample& at(std::size_t stratum, std::size_t arm) const {
        return only_ ? samples_[2 * stratum + (arm == (std::ranges::max)(*only_))] : samples_[stratum * arms_ + arm];
    }

    /// An arm's observations in all the strata.
    [[nodiscard]] double size_of_arm(std::size_t arm) const {
        double size = 0;
        for (std::size_t k = 0; k < strata(); ++k) size += to<double>(at(k, arm).total());
        return size;
    }

    [[nodiscard]] arm_pair<Sample> pair(std::size_t arm, std::size_t rival) const {
        arm_pair<Sample> both;
        for (std::size_t k = 0; k < strata(); ++k) {
            const double own = to<double>(at(k, arm).total());
            const double other = to<double>(at(k, rival).total());
            if (own == 0 || other == 0) continue;
            both.strata.push_back({{&at(k, arm), &at(k, rival)}, scales_[k], own * other / (own + other)});
            both.weight += both.strata.back().weight;
        }
        return both;
    }

    /// The same, for a pair that must be compared.
    [[nodiscard]] arm_pair<Sample> checked_pair(std::size_t arm, std::size_t rival) const {
        arm_pair<Sample> both = pair(arm, rival);
        if (both.strata.empty())
            fail(function_, "arms ", arm, " and ", rival, " cannot be compared, since ",
                 strata() == 1 ? "one of them has no data" : "no stratum has data of both");
        return both;
    }

private:
    template <class Groups> void add_stratum(const char* name, const Groups& groups) {
        if (scales_.empty()) arms_ = size_of(groups);
        check_not_empty(function_, name, arms_);
        check_size(function_, name, size_of(groups), arms_);
        interval<double>& scale = scales_.emplace_back(interval<double>{infinity<double>(), -infinity<double>()});
        std::size_t arm = 0;
        for (const auto& group : groups) {
            widen(scale, group);
            if (!only_ || arm == (*only_)[0] || arm == (*only_)[1]) samples_.push_back(sample_of(group));
            ++arm;
        }
    }

    const char* function_;
    std::optional<std::array<std::size_t, 2>> only_;
    std::size_t arms_ = 0;
    std::vector<Sample> samples_;
    std::vector<interval<double>> scales_; // from the lowest score to the highest
};

template <class Experiment>
auto table_of(const char* function, Experiment& data, std::optional<std::array<std::size_t, 2>> only = {}) {
    using Sample = std::conditional_t<score_experiment<Experiment>, score_sample, trials>;
    return strata_table<Sample>(function, readable(data), only);
}

} // namespace conjugate::detail
