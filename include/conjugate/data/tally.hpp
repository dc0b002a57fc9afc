#pragma once

#include <conjugate/core/config.hpp>

#include <algorithm>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace conjugate::inline CONJUGATE_TARGET::detail {

struct repeated_count {
    std::int64_t value;
    std::int64_t times;
};

/// Groups equal counts, so that later work follows the number of distinct values.
class tally {
public:
    void add(std::int64_t value) {
        const auto index = static_cast<std::size_t>(value);
        if (index >= small_.size() && index < small_limit) small_.resize(index + 1);
        ++(index < small_.size() ? small_[index] : large_[value]);
    }

    /// In rising order, without the zeros.
    [[nodiscard]] std::vector<repeated_count> nonzero() const {
        std::vector<repeated_count> groups;
        for (std::size_t value = 1; value < small_.size(); ++value)
            if (small_[value] != 0) groups.push_back({static_cast<std::int64_t>(value), small_[value]});
        for (const auto& [value, times] : large_) groups.push_back({value, times});
        std::sort(groups.begin(), groups.end(), [](const auto& x, const auto& y) { return x.value < y.value; });
        return groups;
    }

private:
    static constexpr std::size_t small_limit = 64;

    std::vector<std::int64_t> small_;
    std::unordered_map<std::int64_t, std::int64_t> large_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
