/// @file
/// A census as a histogram of its counts.
#pragma once

#include <conjugate/data/counts.hpp>
#include <conjugate/detail/support/access.hpp>
#include <conjugate/detail/support/tally.hpp>

#include <algorithm>
#include <concepts>
#include <utility>

namespace conjugate {

/// How many categories were seen how often: a histogram of counts, which is never expanded.
///
/// It is a forward range of its nonzero `frequency_class`es, in rising order of `times`. Categories seen 0 times are
/// ignored, as the zeros of a `counts` are. A value that was moved from is empty.
class frequencies {
public:
    /// The type of one class.
    using value_type = frequency_class;

    /// No categories.
    frequencies() = default;

    /// From pairs of {times, categories}, in any order, as if by add().
    CONJUGATE_ON_DEMAND frequencies(std::initializer_list<std::pair<count, count>> classes) {
        for (const auto& [times, categories] : classes) add(times, categories);
    }

    /// The histogram of the nonzero counts.
    CONJUGATE_ON_DEMAND explicit frequencies(const counts& data) {
        state_.total = data.total();
        state_.observed = data.observed();
        for (const std::int64_t times : data)
            if (times != 0) state_.classes.add(times);
    }

    /// From the counts in any other list of integers.
    /// @throws std::domain_error if one is negative, or their total is past 2^63 - 1.
    template <other_integer_list List> explicit frequencies(List&& data) {
        const auto& cells = detail::readable(data);
        detail::checked_total("frequencies", "counts", cells);
        for (const count times : cells) add(times);
    }

    /// Adds that many categories, each seen that many times.
    /// @throws std::domain_error if either is negative, or if the total would pass 2^63 - 1. Nothing then changes.
    /// @cost At most the log of the number of classes.
    CONJUGATE_ON_DEMAND void add(count times, count categories = 1) {
        constexpr const char* function = "frequencies::add";
        const std::int64_t each = detail::checked_count(function, "times", times);
        const std::int64_t added = detail::checked_count(function, "categories", categories);
        if (each == 0 || added == 0) return;
        if (each > (count::max - state_.total) / added)
            detail::fail(function, "the total must be at most 2^63 - 1, but ", state_.total, " + ", each, " * ", added,
                         " is past it");
        state_.classes.add(each, added);
        state_.total += each * added;
        state_.observed += added;
    }

    /// Records one more draw, of a category that had been seen that many times. For a new category, that is 0.
    /// @throws std::domain_error if no category was seen that often, or if the total would pass 2^63 - 1. Nothing then
    /// changes.
    /// @cost At most the log of the number of classes.
    CONJUGATE_ON_DEMAND void observe_again(count times_before) {
        constexpr const char* function = "frequencies::observe_again";
        const std::int64_t before = detail::checked_count(function, "times_before", times_before);
        if (before > 0 && state_.classes[before] == 0)
            detail::fail(function, "times_before is ", before, ", but no category has been seen exactly that often");
        const std::int64_t total = detail::checked_sum(function, state_.total, 1);
        state_.classes.add(before + 1);
        if (before > 0)
            state_.classes.remove_one(before);
        else
            ++state_.observed;
        state_.total = total;
    }

    /// The number of categories seen exactly that many times.
    /// @throws std::domain_error if `times` is negative.
    [[nodiscard]] std::int64_t operator[](count times) const {
        return state_.classes[detail::checked_count("frequencies::operator[]", "times", times)];
    }

    /// The number of draws, n.
    [[nodiscard]] std::int64_t total() const { return state_.total; }

    /// The number of categories drawn at least once, k.
    [[nodiscard]] std::int64_t observed() const { return state_.observed; }

    /// The start of the range: a forward iterator.
    [[nodiscard]] auto begin() const { return state_.classes.begin(); }

    /// The end of the range.
    [[nodiscard]] auto end() const { return state_.classes.end(); }

    /// Whether all the classes agree.
    bool operator==(const frequencies& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

private:
    struct state {
        detail::tally classes;
        std::int64_t total;
        std::int64_t observed;
    };
    detail::emptied_by_move<state> state_{};
};

/// The two forms of a census that know their total, and their number of categories.
template <class Census>
concept counts_or_frequencies = std::derived_from<Census, counts> || std::derived_from<Census, frequencies>;

/// How often each category was seen: a `counts`, any other list of integers, or a `frequencies`. As a template
/// parameter it defaults to `counts`, so that a brace list is one of counts.
template <class Census>
concept any_census = counts_or_frequencies<std::remove_cvref_t<Census>> || integer_list<Census>;

} // namespace conjugate
