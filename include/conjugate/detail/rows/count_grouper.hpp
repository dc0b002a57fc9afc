// Finds how often each count occurs in a column. Small counts are tallied in an array. Large ones are listed, and
// sorted once at the end.
#pragma once

#include <conjugate/core/frequency_class.hpp>

#include <algorithm>
#include <vector>

namespace conjugate::detail {

/// A column's nonzero counts, in rising order.
using grouped_counts = std::vector<frequency_class>;

class count_grouper {
public:
    CONJUGATE_ON_DEMAND void add(std::int64_t count) {
        const auto slot = static_cast<std::uint64_t>(count);
        if (slot < low_.size()) [[likely]]
            ++low_[static_cast<std::size_t>(slot)];
        else
            add_high(slot);
    }

    /// Returns the grouped counts, and leaves this empty.
    CONJUGATE_ON_DEMAND [[nodiscard]] grouped_counts nonzero() {
        for (const std::uint64_t count : high_)
            if (count < low_.size()) ++low_[static_cast<std::size_t>(count)];
        std::erase_if(high_, [&](std::uint64_t count) { return count < low_.size(); });
        std::sort(high_.begin(), high_.end());

        grouped_counts groups;
        for (std::size_t count = 1; count < low_.size(); ++count)
            if (low_[count] != 0) groups.push_back({static_cast<std::int64_t>(count), low_[count]});
        for (const std::uint64_t count : high_) {
            const auto times = static_cast<std::int64_t>(count);
            if (groups.empty() || groups.back().times != times) groups.push_back({times, 0});
            ++groups.back().categories;
        }
        *this = {};
        return groups;
    }

private:
    /// The array grows to reach a count only if it would then be no longer than the list, so memory stays linear.
    CONJUGATE_ON_DEMAND void add_high(std::uint64_t count) {
        constexpr std::size_t least_slots = 32;
        if (count >= least_slots + high_.size()) return high_.push_back(count);
        low_.resize(static_cast<std::size_t>(count) + 1);
        ++low_.back();
    }

    std::vector<std::int64_t> low_; // how often each small count came
    std::vector<std::uint64_t> high_;
};

} // namespace conjugate::detail
