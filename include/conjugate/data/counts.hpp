/// @file
/// The data of a die.
#pragma once

#include <conjugate/detail/support/access.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate {

class counts;

/// A list of integers that is not a `counts`.
template <class List>
concept other_integer_list = integer_list<List> && !std::is_base_of_v<counts, std::remove_cvref_t<List>>;

/// How often each category was drawn: a contiguous range of `std::int64_t`, which only its own members can change.
///
/// A change that is refused leaves the value as it was. A value that was moved from has no categories.
class counts {
public:
    using value_type = std::int64_t;                                  ///< The type of one count.
    using const_iterator = std::vector<std::int64_t>::const_iterator; ///< A contiguous iterator.

    /// from_frequencies() makes at most this many categories (8 GB of them).
    static constexpr std::int64_t max_from_frequencies = 1'000'000'000;

    /// No categories.
    counts() = default;

    /// One category for each number, so `counts{5}` is one category that was seen five times.
    /// @throws std::domain_error if a number is negative, or the total is past 2^63 - 1.
    counts(std::initializer_list<count> cells) { fill(cells); }

    /// From any list of integers.
    template <other_integer_list List> explicit counts(List&& cells) { fill(detail::readable(cells)); }

    /// A list of reals does not compile.
    template <real_list List> explicit counts(List&&) = delete; // counts are integers: round each with std::llround

    /// That many categories, none drawn yet.
    /// @throws std::domain_error if the number is negative, or too large for an array.
    static counts zeros(count categories) {
        counts none;
        none.state_.cells.resize(detail::checked_length<value_type>("counts::zeros", "categories", categories));
        return none;
    }

    /// frequencies[0] categories seen once, frequencies[1] seen twice, and so on.
    /// @throws std::domain_error if one is negative, or they sum to more than `max_from_frequencies`.
    /// @cost Linear in the number of categories. The class `frequencies` holds the same without expanding it.
    template <integer_list List = std::initializer_list<std::int64_t>>
    static counts from_frequencies(List&& frequencies) {
        constexpr const char* function = "counts::from_frequencies";
        const auto& classes = detail::readable(frequencies);
        const std::int64_t categories = detail::checked_total(function, "frequencies", classes);
        if (categories > max_from_frequencies)
            detail::fail(function, "frequencies must sum to at most ", max_from_frequencies, ", but sum to ",
                         categories);
        counts result;
        result.state_.cells.reserve(detail::checked_length<value_type>(function, "the sum of frequencies", categories));
        std::int64_t times = 0;
        for (const auto frequency : classes) {
            ++times;
            result.state_.cells.insert(result.state_.cells.end(), static_cast<std::size_t>(frequency), times);
        }
        result.state_.total = detail::checked_total(function, "counts", result.state_.cells);
        result.state_.observed = categories;
        return result;
    }

    /// The number of categories, drawn or not.
    [[nodiscard]] std::size_t size() const { return state_.cells.size(); }

    /// The counts as an array.
    [[nodiscard]] const std::int64_t* data() const { return state_.cells.data(); }

    /// The start of the range.
    [[nodiscard]] const_iterator begin() const { return state_.cells.begin(); }

    /// The end of the range.
    [[nodiscard]] const_iterator end() const { return state_.cells.end(); }

    /// The count of a category.
    /// @throws std::domain_error unless 0 <= category < size().
    [[nodiscard]] std::int64_t operator[](count category) const {
        return state_.cells[detail::checked_index("counts::operator[]", "category", category, size())];
    }

    /// The number of draws, n, in constant time.
    [[nodiscard]] std::int64_t total() const { return state_.total; }

    /// The number of categories drawn at least once, k, in constant time.
    [[nodiscard]] std::int64_t observed() const { return state_.observed; }

    /// Appends a category with no draws. Iterators and `data()` from before the call are no longer valid.
    /// @returns Its index.
    /// @cost Constant on average.
    std::size_t add_category() {
        state_.cells.push_back(0);
        return size() - 1;
    }

    /// Records that many draws of a category.
    /// @throws std::domain_error if there is no such category, `times` is negative, or the total would pass 2^63 - 1.
    /// @cost Constant.
    void observe(count category, count times = 1) {
        constexpr const char* function = "counts::observe";
        std::int64_t& cell = state_.cells[detail::checked_index(function, "category", category, size())];
        state_.total = detail::checked_sum(function, state_.total, detail::checked_count(function, "times", times));
        change(cell, times.value());
    }

    /// Takes back that many draws of a category: the opposite of observe().
    /// @throws std::domain_error if there is no such category, or `times` is negative or more than its count.
    /// @cost Constant.
    void forget(count category, count times = 1) {
        constexpr const char* function = "counts::forget";
        const std::size_t i = detail::checked_index(function, "category", category, size());
        check_can_take(function, i, detail::checked_count(function, "times", times));
        state_.total -= times.value();
        change(state_.cells[i], -times.value());
    }

    /// Adds more draws, category by category.
    /// @throws std::domain_error if the sizes differ, or the total would pass 2^63 - 1.
    counts& operator+=(const counts& more) {
        detail::check_size("counts::operator+=", "the other counts", more.size(), size());
        state_.total = detail::checked_sum("counts::operator+=", state_.total, more.state_.total);
        add_multiple(more, 1);
        return *this;
    }

    /// Takes some of the draws away, category by category.
    /// @throws std::domain_error if the sizes differ, or the part has more of a category than this.
    counts& operator-=(const counts& part) {
        detail::check_size("counts::operator-=", "the other counts", part.size(), size());
        for (std::size_t i = 0; i < size(); ++i) check_can_take("counts::operator-=", i, part.state_.cells[i]);
        state_.total -= part.state_.total;
        add_multiple(part, -1);
        return *this;
    }

    /// Adds any other list of integers in the same way.
    template <other_integer_list List> counts& operator+=(List&& more) { return *this += counts(more); }

    /// Takes away any other list of integers in the same way.
    template <other_integer_list List> counts& operator-=(List&& part) { return *this -= counts(part); }

    /// Whether the sizes and all the counts agree.
    friend bool operator==(const counts& x, const counts& y) { return x.state_.cells == y.state_.cells; }

private:
    template <class List> void fill(const List& cells) {
        state_.total = detail::checked_total("counts", "counts", cells);
        state_.cells.reserve(detail::size_of(cells));
        for (const count cell : cells) change(state_.cells.emplace_back(0), cell.value());
    }

    void check_can_take(const char* function, std::size_t i, std::int64_t times) const {
        if (times > state_.cells[i])
            detail::fail(function, "cannot take ", times, " from ", detail::argument("counts", i), " = ",
                         state_.cells[i]);
    }

    void change(std::int64_t& cell, std::int64_t by) {
        state_.observed += static_cast<int>(cell + by != 0) - static_cast<int>(cell != 0);
        cell += by;
    }

    void add_multiple(const counts& other, std::int64_t sign) {
        std::int64_t observed = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            state_.cells[i] += sign * other.state_.cells[i];
            observed += static_cast<int>(state_.cells[i] != 0);
        }
        state_.observed = observed;
    }

    struct state {
        std::vector<std::int64_t> cells;
        std::int64_t total;
        std::int64_t observed;
    };
    detail::emptied_by_move<state> state_{};
};

/// The draws of both, as by `+=`.
template <integer_list List = counts> [[nodiscard]] counts operator+(counts left, List&& right) {
    left += right;
    return left;
}

/// The draws that are left, as by `-=`.
template <integer_list List = counts> [[nodiscard]] counts operator-(counts left, List&& right) {
    left -= right;
    return left;
}

} // namespace conjugate
