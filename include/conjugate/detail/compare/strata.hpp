// The trials of each arm within each stratum, such as a day.
#pragma once

#include <conjugate/detail/compare/lead.hpp>

namespace conjugate::detail {

class strata_table {
public:
    explicit strata_table(const char* function) : function_(function) {}

    template <class Groups> void add_stratum(const char* name, Groups&& groups) {
        const std::size_t before = cells_.size();
        for (const trials& group : groups) cells_.push_back(group);
        if (before == 0) arms_ = cells_.size();
        check_not_empty(function_, name, arms_);
        check_size(function_, name, cells_.size() - before, arms_);
    }

    template <class Strata> static strata_table of(const char* function, Strata&& strata) {
        strata_table table(function);
        for (auto&& groups : strata) table.add_stratum("every stratum", readable(groups));
        check_not_empty(function, "strata", table.arms_);
        return table;
    }

    [[nodiscard]] std::size_t arms() const { return arms_; }
    [[nodiscard]] std::size_t strata() const { return cells_.size() / arms_; }
    [[nodiscard]] std::span<const trials> stratum(std::size_t k) const { return {&cells_[k * arms_], arms_}; }

    [[nodiscard]] lead lead_of(std::size_t arm, std::size_t rival) const {
        lead ahead;
        for (std::size_t k = 0; k < strata(); ++k) ahead.add_stratum(stratum(k)[arm], stratum(k)[rival]);
        return ahead;
    }

private:
    const char* function_;
    std::size_t arms_ = 0;
    std::vector<trials> cells_;
};

/// An arm's rate as a mean of its rates in the strata, under any weights, and how many trials that mean is worth.
class weighted_rate {
public:
    CONJUGATE_ON_DEMAND void add(double weight, const trials& group) { parts_.push_back({weight, group}); }

    /// The trials that have this rate, and its variance.
    [[nodiscard]] trials as_trials() const {
        if (parts_.size() == 1) return parts_.front().group;
        const double rate = mean_of([](double, double s, double n) { return s / n; });
        const double miss_rate = mean_of([](double, double s, double n) { return (n - s) / n; });
        // The variance of the mean, in units of one trial's: if the strata share a rate, and as their rates were seen.
        // In the second, each stratum gets one more trial at the mean rate, so that none has a variance of 0.
        double variance = mean_of([](double weight, double, double n) { return weight / n; });
        if (rate > 0 && miss_rate > 0)
            variance = larger(variance, mean_of([&](double weight, double s, double n) {
                                  return weight / n * (s / rate + 1) * ((n - s) / miss_rate + 1) / ((n + 1) * (n + 1));
                              }));

        // The rarer outcome is rounded first, and the total is then made to keep the rate.
        const double rarer_rate = smaller(rate, miss_rate);
        const std::int64_t rarer = floor_within(rarer_rate / variance + 0.5, count::max);
        const double size = rarer > 0 ? to<double>(rarer) / rarer_rate : 1 / variance;
        const std::int64_t total = floor_within(size + 0.5, count::max);
        return {successes(rate <= miss_rate ? rarer : total - rarer), out_of(total)};
    }

private:
    struct part {
        double weight;
        trials group;
    };

    /// The weighted mean of f(share of the weight, successes, trials).
    template <class Function> [[nodiscard]] double mean_of(Function f) const {
        double total_weight = 0;
        for (const part& each : parts_) total_weight += each.weight;
        double mean = 0;
        for (const auto& [weight, group] : parts_) {
            const double share = weight / total_weight;
            mean += share * f(share, to<double>(group.successes()), to<double>(group.total()));
        }
        return mean;
    }

    std::vector<part> parts_;
};

/// Each stratum that has every arm weighs as much as it has trials in all.
CONJUGATE_ON_DEMAND inline std::vector<trials> standardised(const char* function, const strata_table& table) {
    std::vector<weighted_rate> rates(table.arms());
    bool some_stratum_has_all = false;
    for (std::size_t k = 0; k < table.strata(); ++k) {
        const std::span<const trials> groups = table.stratum(k);
        if (std::any_of(groups.begin(), groups.end(), [](const trials& group) { return group.total() == 0; })) continue;
        some_stratum_has_all = true;
        double size = 0;
        for (const trials& group : groups) size += to<double>(group.total());
        for (std::size_t i = 0; i < groups.size(); ++i) rates[i].add(size, groups[i]);
    }
    if (!some_stratum_has_all) fail(function, "some stratum must have trials of every arm, but none has");
    return tabulate<trials>(rates.size(), [&](std::size_t i) { return rates[i].as_trials(); });
}

} // namespace conjugate::detail
