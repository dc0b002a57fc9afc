#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/core/ranges.hpp>

namespace conjugate {

/// How often each category was drawn. A contiguous range of std::int64_t, which only its own members can change.
class counts {
public:
    using value_type = std::int64_t;
    using const_iterator = std::vector<std::int64_t>::const_iterator;

    /// from_frequencies makes at most this many categories (8 GB of them).
    static constexpr std::int64_t max_from_frequencies = 1'000'000'000;

    counts() = default;
    CONJUGATE_PER_TARGET counts(std::initializer_list<count> cells) { fill(cells); }
    template <integer_list List> CONJUGATE_PER_TARGET explicit counts(const List& cells) { fill(cells); }

    /// That many categories, none drawn yet.
    CONJUGATE_PER_TARGET static counts zeros(count categories) {
        counts none;
        none.cells_.resize(static_cast<std::size_t>(categories.checked("counts::zeros", "categories")));
        return none;
    }

    /// frequencies[0] categories seen once, frequencies[1] seen twice, and so on.
    template <integer_list List = std::initializer_list<std::int64_t>>
    CONJUGATE_PER_TARGET static counts from_frequencies(const List& frequencies) {
        constexpr const char* function = "counts::from_frequencies";
        const std::int64_t categories = detail::checked_total(function, "frequencies", frequencies);
        if (categories > max_from_frequencies)
            detail::fail(function, "frequencies must sum to at most ", max_from_frequencies, ", but sum to ",
                         categories);
        counts result;
        result.cells_.reserve(static_cast<std::size_t>(categories));
        std::int64_t times = 0;
        for (const auto frequency : frequencies)
            result.cells_.insert(result.cells_.end(), static_cast<std::size_t>(frequency), ++times);
        result.total_ = detail::checked_total(function, "counts", result.cells_);
        result.observed_ = categories;
        return result;
    }

    [[nodiscard]] std::size_t size() const { return cells_.size(); }
    [[nodiscard]] const std::int64_t* data() const { return cells_.data(); }
    [[nodiscard]] const_iterator begin() const { return cells_.begin(); }
    [[nodiscard]] const_iterator end() const { return cells_.end(); }
    [[nodiscard]] std::int64_t operator[](count category) const {
        return cells_[category.index("counts::operator[]", "category", size())];
    }

    /// The number of draws, n.
    [[nodiscard]] std::int64_t total() const { return total_; }

    /// The number of categories drawn at least once, k.
    [[nodiscard]] std::int64_t observed() const { return observed_; }

    CONJUGATE_PER_TARGET void observe(count category, count times = 1) {
        std::int64_t& cell = cells_[category.index("counts::observe", "category", size())];
        total_ = detail::checked_sum("counts::observe", total_, times.checked("counts::observe", "times"));
        change(cell, times.value());
    }

    CONJUGATE_PER_TARGET counts& operator+=(const counts& more) {
        detail::check_size("counts::operator+=", "the other counts", more.size(), size());
        total_ = detail::checked_sum("counts::operator+=", total_, more.total_);
        for (std::size_t i = 0; i < size(); ++i) change(cells_[i], more.cells_[i]);
        return *this;
    }

    CONJUGATE_PER_TARGET counts& operator-=(const counts& part) {
        detail::check_size("counts::operator-=", "the other counts", part.size(), size());
        for (std::size_t i = 0; i < size(); ++i) {
            if (part.cells_[i] > cells_[i])
                detail::fail("counts::operator-=", "cannot take ", part.cells_[i], " from ",
                             detail::argument("counts", i), " = ", cells_[i]);
        }
        total_ -= part.total_;
        for (std::size_t i = 0; i < size(); ++i) change(cells_[i], -part.cells_[i]);
        return *this;
    }

    friend bool operator==(const counts&, const counts&) = default;

    CONJUGATE_COPIES_PER_TARGET(counts);

private:
    template <class List> CONJUGATE_PER_TARGET void fill(const List& cells) {
        total_ = detail::checked_total("counts", "counts", cells);
        cells_.reserve(detail::size_of(cells));
        for (const count cell : cells) change(cells_.emplace_back(0), cell.value());
    }

    CONJUGATE_PER_TARGET void change(std::int64_t& cell, std::int64_t by) {
        observed_ += static_cast<int>(cell + by != 0) - static_cast<int>(cell != 0);
        cell += by;
    }

    std::vector<std::int64_t> cells_;
    std::int64_t total_ = 0;
    std::int64_t observed_ = 0;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET {

[[nodiscard]] inline counts operator+(counts left, const counts& right) {
    left += right;
    return left;
}

[[nodiscard]] inline counts operator-(counts left, const counts& right) {
    left -= right;
    return left;
}

} // namespace conjugate::inline CONJUGATE_TARGET

namespace conjugate::inline CONJUGATE_TARGET::detail {

inline const counts& cells_of(const counts& data) { return data; }

} // namespace conjugate::inline CONJUGATE_TARGET::detail
