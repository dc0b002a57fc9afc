// The rates of all the groups. Those with the same counts are worked out once. Among those with the same successes the
// answer is a smooth function of the trials, so most are interpolated. That is what makes rare successes quick: there
// the population is poorly known and each exact answer is costly, but nearly every group has 0, 1 or 2 successes.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/detail/shrink/group_posterior.hpp>

namespace conjugate::detail {

/// The estimates of groups with the same successes, in rising order of their trials.
template <class Exact> class series_estimator {
public:
    series_estimator(Exact& exact, std::span<const repeated_group> groups) : exact_(exact), groups_(groups) {}

    /// Each gap between known groups is split at a group that is both predicted and worked out. If the two agree, the
    /// halves are left to interpolation, whose error is some 60 times smaller with that group known.
    void append_to(std::vector<logit_estimate>& estimates) {
        known_.push_back({0, place_of(0), exact_.rate_of(groups_[0].counts), false});
        const std::size_t last = groups_.size() - 1;
        if (last > 0) known_.push_back({last, place_of(last), exact_.rate_of(groups_[last].counts), false});
        for (std::size_t before = 0; before < known_.size();) {
            before = known_.size();
            for (std::size_t gap = 0; gap + 1 < known_.size(); ++gap)
                if (!known_[gap].is_smooth_to_next && known_[gap + 1].index > known_[gap].index + 1) split(gap++);
        }
        for (std::size_t gap = 0; gap < known_.size(); ++gap) {
            estimates.push_back(known_[gap].rate);
            for (std::size_t i = known_[gap].index + 1; i < last && i < known_[gap + 1].index; ++i)
                estimates.push_back(predicted(gap, place_of(i)));
        }
    }

private:
    struct known_group {
        std::size_t index;
        double place;
        logit_estimate rate;
        bool is_smooth_to_next;
    };

    /// The log of the trials over the first group's, which tells apart even huge counts that differ by 1.
    [[nodiscard]] double place_of(std::size_t index) const {
        const std::int64_t least = groups_[0].counts.total();
        return std::log1p(to<double>(groups_[index].counts.total() - least) / (1 + to<double>(least)));
    }

    [[nodiscard]] logit_estimate predicted(std::size_t gap, double place) const {
        const local_polynomial curve([&](std::size_t i) { return known_[i].place; }, known_.size(), gap, place);
        return {curve.of([&](std::size_t i) { return known_[i].rate.mean; }),
                {curve.of([&](std::size_t i) { return known_[i].rate.lower.logit; }), 0},
                {curve.of([&](std::size_t i) { return known_[i].rate.upper.logit; }), 0}};
    }

    void split(std::size_t gap) {
        constexpr double mean_tolerance = 3e-6; // of its logit
        constexpr double tail_tolerance = 5e-4; // of the chance beyond an end, relative to it
        constexpr double least_gap = 1e-12;     // closer places may round to the same number
        const known_group& left = known_[gap];
        const known_group& right = known_[gap + 1];
        std::size_t index = left.index + 1;
        while (index + 1 < right.index && 2 * place_of(index) < left.place + right.place) ++index;
        const double place = place_of(index);
        const bool can_predict = right.place - left.place > least_gap * right.place;
        const logit_estimate guess = can_predict ? predicted(gap, place) : left.rate;
        const logit_estimate rate = exact_.rate_of(groups_[index].counts, guess);

        bool agrees = can_predict && known_.size() >= 3 && abs(rate.mean - guess.mean) < mean_tolerance;
        for (const auto end : {&logit_estimate::lower, &logit_estimate::upper}) {
            const double steepest =
                larger((rate.*end).steepness, larger((left.rate.*end).steepness, (right.rate.*end).steepness));
            agrees = agrees && abs((rate.*end).logit - (guess.*end).logit) * steepest < tail_tolerance;
        }
        known_[gap].is_smooth_to_next = agrees;
        known_.insert(known_.begin() + static_cast<std::ptrdiff_t>(gap) + 1, {index, place, rate, agrees});
    }

    Exact& exact_;
    std::span<const repeated_group> groups_;
    std::vector<known_group> known_; // in rising order
};

/// For distinct groups, in rising order of successes and then of failures.
template <class Groups> std::vector<logit_estimate> logit_estimates(const Groups& groups, double tail) {
    // Groups with no trials come first. They are kept out of everything else, so that they change no other answer.
    const bool has_empty = groups[0].counts.total() == 0;
    const auto tried = std::span(groups).subspan(has_empty ? 1 : 0);
    rate_estimator exact(prior_grid(tried), tail);
    std::vector<logit_estimate> estimates;
    if (has_empty) estimates.push_back(exact.rate_of(groups[0].counts));
    for (std::size_t begin = 0, end = 0; begin < tried.size(); begin = end) {
        while (end < tried.size() && tried[end].counts.successes() == tried[begin].counts.successes()) ++end;
        series_estimator(exact, tried.subspan(begin, end - begin)).append_to(estimates);
    }
    return estimates;
}

/// An interval is stretched to reach the mean. `is_mirrored` says that the logits are of the rate of failure.
inline estimate as_rates(const logit_estimate& logits, bool is_mirrored) {
    const auto rate = [&](double logit) {
        if (is_mirrored) logit = -logit;
        return logit < 1 - farthest_logit ? 0 : from_logit(smaller(logit, farthest_logit)).x;
    };
    const double value = rate(logits.mean);
    const double lower = rate((is_mirrored ? logits.upper : logits.lower).logit);
    const double upper = rate((is_mirrored ? logits.lower : logits.upper).logit);
    return {value, smaller(lower, value), larger(upper, value)};
}

/// `tail` is the chance on each side of an interval.
template <class Groups> std::vector<estimate> shrink(const Groups& groups, double tail) {
    if (groups.empty()) return {};
    // The model treats successes and failures alike, so the rarer of the two are called the successes.
    double lead_of_successes = 0;
    for (const trials& group : groups) lead_of_successes += to<double>(group.successes() - group.failures());
    const bool is_mirrored = lead_of_successes > 0;

    struct placed_group {
        std::int64_t rarer;
        std::int64_t commoner;
        std::size_t place;
    };
    std::vector<placed_group> sorted;
    sorted.reserve(groups.size());
    for (const trials& group : groups) {
        sorted.push_back({group.successes(), group.failures(), sorted.size()});
        if (is_mirrored) std::swap(sorted.back().rarer, sorted.back().commoner);
    }
    std::sort(sorted.begin(), sorted.end(), [](const placed_group& p, const placed_group& q) {
        return p.rarer != q.rarer ? p.rarer < q.rarer : p.commoner < q.commoner;
    });
    std::vector<repeated_group> distinct;
    for (const placed_group& group : sorted) {
        const trials counts(successes(group.rarer), failures(group.commoner));
        if (distinct.empty() || distinct.back().counts != counts) distinct.push_back({counts, 0});
        ++distinct.back().copies;
    }

    const std::vector<logit_estimate> estimates = logit_estimates(distinct, tail);
    std::vector<estimate> rates(groups.size());
    auto next = sorted.begin();
    for (std::size_t i = 0; i < distinct.size(); ++i) {
        const estimate rate = as_rates(estimates[i], is_mirrored);
        for (std::int64_t copy = 0; copy < distinct[i].copies; ++copy, ++next) rates[next->place] = rate;
    }
    return rates;
}

} // namespace conjugate::detail
