#pragma once

#include <conjugate/data/counts.hpp>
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
    using value_type = frequency_class;
    using const_iterator = detail::tally::iterator;

    CONJUGATE_PER_TARGET frequencies() = default;

    /// From pairs of {times, categories}, in any order.
    CONJUGATE_PER_TARGET frequencies(std::initializer_list<std::pair<count, count>> classes) {
        for (const auto& [times, categories] : classes) add(times, categories);
    }

    CONJUGATE_PER_TARGET explicit frequencies(const counts& data) : total_(data.total()), observed_(data.observed()) {
        for (const std::int64_t times : data)
            if (times != 0) classes_.add(times);
    }

    /// Adds that many categories, each seen that many times.
    /// @throws std::domain_error if either is negative, or if the total would pass 2^63 - 1. Nothing then changes.
    CONJUGATE_PER_TARGET void add(count times, count categories = 1) {
        constexpr const char* function = "frequencies::add";
        const std::int64_t each = times.checked(function, "times");
        const std::int64_t added = categories.checked(function, "categories");
        if (each == 0 || added == 0) return;
        if (each > (count::max - total_) / added)
            detail::fail(function, "the total must be at most 2^63 - 1, but ", total_, " + ", each, " * ", added,
                         " is past it");
        classes_.add(each, added);
        total_ += each * added;
        observed_ += added;
    }

    /// The number of categories seen exactly that many times.
    [[nodiscard]] CONJUGATE_PER_TARGET std::int64_t operator[](count times) const {
        return classes_[times.checked("frequencies::operator[]", "times")];
    }

    /// The number of draws, n.
    [[nodiscard]] std::int64_t total() const { return total_; }

    /// The number of categories drawn at least once, k.
    [[nodiscard]] std::int64_t observed() const { return observed_; }

    [[nodiscard]] CONJUGATE_PER_TARGET const_iterator begin() const { return classes_.begin(); }
    [[nodiscard]] CONJUGATE_PER_TARGET const_iterator end() const { return classes_.end(); }

    CONJUGATE_PER_TARGET bool operator==(const frequencies& other) const { return std::ranges::equal(*this, other); }

    CONJUGATE_PER_TARGET frequencies(const frequencies&) = default;
    CONJUGATE_PER_TARGET frequencies(frequencies&& other) noexcept { swap(other); }
    CONJUGATE_PER_TARGET frequencies& operator=(frequencies other) noexcept {
        swap(other);
        return *this;
    }
    CONJUGATE_PER_TARGET ~frequencies() = default;

private:
    CONJUGATE_PER_TARGET void swap(frequencies& other) noexcept {
        std::swap(classes_, other.classes_);
        std::swap(total_, other.total_);
        std::swap(observed_, other.observed_);
    }

    detail::tally classes_;
    std::int64_t total_ = 0;
    std::int64_t observed_ = 0;
};

/// A census in either form. As a template parameter it defaults to `counts`, so that a brace list is one of counts.
template <class Census>
concept counts_or_frequencies = std::derived_from<Census, counts> || std::derived_from<Census, frequencies>;

} // namespace conjugate
