// The rates of all the groups, band by band. Groups with the same counts are worked out once. Among those with the
// same successes the answer is a smooth function of the failures, so most are interpolated. That is what makes rare
// successes quick: there each exact answer is costly, but nearly every group has 0, 1 or 2 successes.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/detail/shrink/group_posterior.hpp>
#include <conjugate/detail/shrink/size_bands.hpp>

namespace conjugate::detail {

/// For distinct groups, in rising order of successes and then of failures.
template <class Groups> std::vector<logit_estimate> logit_estimates(const Groups& groups, double tail) {
    // Groups with no trials come first. They are kept out of everything else, so that they change no other answer.
    const auto tried = std::span(groups).subspan(groups[0].counts.total() == 0 ? 1 : 0);
    auto rows = prior_grid(tried).rows();
    std::vector<logit_estimate> estimates;
    if (tried.size() < groups.size()) estimates.push_back(group_posterior(rows, {}, tail).estimate({}));
    for (auto first = tried.begin(), past = first; first != tried.end(); first = past) {
        while (past != tried.end() && past->counts.successes() == first->counts.successes()) ++past;
        const std::span series(first, past);
        const auto log_failures = [&, least = first->counts.failures()](std::size_t i) { // tells apart even huge counts
            return std::log1p(to<double>(series[i].counts.failures() - least) / (1 + to<double>(least)));
        };
        const auto exact = [&](std::size_t i, const std::optional<logit_estimate>& guess) {
            return group_posterior(rows, series[i].counts, tail).estimate(guess);
        };
        const auto found = interpolated_series<logit_estimate>(series.size(), log_failures, exact);
        estimates.insert(estimates.end(), found.begin(), found.end());
    }
    return estimates;
}

/// A group, and where it stands in the caller's list.
struct placed_group {
    std::int64_t rarer;
    std::int64_t commoner;
    std::size_t place;
};

/// Sets the rates of one band's groups. `is_mirrored` says that the rarer outcome is the failure.
template <class Groups> void shrink_band(Groups groups, double tail, bool is_mirrored, std::vector<estimate>& rates) {
    std::ranges::sort(groups, {}, [](const placed_group& group) { return std::pair(group.rarer, group.commoner); });
    std::vector<repeated_group> distinct;
    for (const placed_group& group : groups) {
        const trials counts(successes(group.rarer), failures(group.commoner));
        if (distinct.empty() || distinct.back().counts != counts) distinct.push_back({counts, 0});
        ++distinct.back().copies;
    }
    const std::vector<logit_estimate> estimates = logit_estimates(distinct, tail);
    const auto rate_at = [&](const tolerant_value& figure) {
        const double logit = is_mirrored ? -figure.value : figure.value;
        return logit < 1 - farthest_logit ? 0 : from_logit(smaller(logit, farthest_logit)).x;
    };
    auto next = groups.begin();
    for (std::size_t i = 0; i < distinct.size(); ++i) {
        const double value = rate_at(estimates[i][0]);
        // The interval is stretched to reach the mean.
        const auto [lower, upper] = std::minmax({value, rate_at(estimates[i][1]), rate_at(estimates[i][2])});
        for (std::int64_t copy = 0; copy < distinct[i].copies; ++copy, ++next)
            rates[next->place] = {value, lower, upper};
    }
}

/// `tail` is the chance on each side of an interval.
template <class Groups> std::vector<estimate> shrink(const Groups& groups, double tail) {
    if (groups.empty()) return {};
    // The model treats successes and failures alike, so the rarer of the two are called the successes.
    double lead_of_successes = 0;
    for (const trials& group : groups) lead_of_successes += to<double>(group.successes() - group.failures());
    const bool is_mirrored = lead_of_successes > 0;
    const auto rarer_of = [&](const trials& group) { return is_mirrored ? group.failures() : group.successes(); };

    std::map<std::int64_t, group_moments> by_size;
    for (const trials& group : groups) {
        if (group.total() == 0) continue;
        const double rate = to<double>(rarer_of(group)) / to<double>(group.total());
        by_size[group.total()].add({1, rate, 0, rate * (1 - rate)});
    }
    const std::vector<size_band> bands = size_bands(by_size);
    std::vector<std::vector<placed_group>> members(bands.size());
    for (std::size_t place = 0; place < groups.size(); ++place) {
        const trials& group = groups[place];
        members[band_of(bands, group.total())].push_back({rarer_of(group), group.total() - rarer_of(group), place});
    }
    std::vector<estimate> rates(groups.size());
    for (auto& band : members) shrink_band(std::move(band), tail, is_mirrored, rates);
    return rates;
}

} // namespace conjugate::detail
