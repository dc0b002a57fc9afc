/// @file
/// How often each score came up.
#pragma once

#include <conjugate/detail/support/access.hpp>
#include <conjugate/detail/support/checks.hpp>

#include <map>

namespace conjugate {

/// One item's stars, or the amounts spent on one arm. Memory follows the number of distinct scores.
///
/// It is a range of {score, times}, in rising order of score. A score with a count of 0 is on the scale: it has not
/// come up, but it could. A value that was moved from is empty.
class score_counts {
public:
    /// No scores.
    score_counts() = default;

    /// From pairs of {score, times}, in any order, as if by observe().
    CONJUGATE_ON_DEMAND score_counts(std::initializer_list<std::pair<double, count>> scores) {
        for (const auto& [score, times] : scores) observe(score, times);
    }

    /// Records that score that many more times. A count of 0 only puts it on the scale.
    /// @throws std::domain_error unless the score is 0 or of a size from 1e-100 to 1e100; or if the count is negative,
    /// or the total would pass 2^63 - 1. Nothing then changes.
    /// @cost The log of the number of distinct scores.
    CONJUGATE_ON_DEMAND void observe(double score, count times = 1) {
        constexpr const char* function = "score_counts::observe";
        detail::check_score(function, "score", score);
        const std::int64_t added = detail::checked_count(function, "times", times);
        const std::int64_t total = detail::checked_sum(function, state_.total, added);
        state_.times[score == 0 ? 0.0 : score] += added; // -0 is 0
        state_.total = total;
    }

    /// Adds the other's observations, and its scale.
    /// @throws std::domain_error if the total would pass 2^63 - 1. Nothing then changes.
    CONJUGATE_ON_DEMAND score_counts& operator+=(const score_counts& more) {
        const std::int64_t total = detail::checked_sum("score_counts::operator+=", state_.total, more.state_.total);
        for (const auto& [score, times] : more.state_.times) state_.times[score] += times;
        state_.total = total;
        return *this;
    }

    /// The observations of both.
    friend score_counts operator+(score_counts first, const score_counts& second) { return std::move(first += second); }

    /// The number of observations.
    [[nodiscard]] std::int64_t total() const { return state_.total; }

    /// The number of scores on the scale.
    [[nodiscard]] std::size_t size() const { return state_.times.size(); }

    /// The start of the range: a bidirectional iterator.
    [[nodiscard]] auto begin() const { return state_.times.begin(); }

    /// The end of the range.
    [[nodiscard]] auto end() const { return state_.times.end(); }

    /// Whether the scales and the counts agree.
    bool operator==(const score_counts& other) const { return state_.times == other.state_.times; }

private:
    struct state {
        std::map<double, std::int64_t> times;
        std::int64_t total;
    };
    detail::emptied_by_move<state> state_{};
};

/// The mean of the observations.
/// @throws std::domain_error if there are none.
/// @cost Linear in the distinct scores.
CONJUGATE_ON_DEMAND [[nodiscard]] inline double mean(const score_counts& data) {
    if (data.total() == 0) detail::fail("mean", "data must have at least one observation, but has none");
    auto commonest = data.begin(); // As the origin, it keeps the mean of equal scores exact.
    for (auto each = data.begin(); each != data.end(); ++each)
        if (each->second > commonest->second) commonest = each;
    double sum = 0;
    for (const auto& [score, times] : data) sum += detail::to<double>(times) * (score - commonest->first);
    return commonest->first + sum / detail::to<double>(data.total());
}

/// A list of `score_counts`, one for each arm or item.
template <class Range>
concept score_group_list = any_list<Range> && detail::is_true<std::derived_from<element_of<Range>, score_counts>>;

} // namespace conjugate
