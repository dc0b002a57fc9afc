// The storage of `frequencies`, without its checks.
#pragma once

#include <conjugate/core/frequency_class.hpp>

#include <cstdint>
#include <iterator>
#include <map>
#include <vector>

namespace conjugate::detail {

/// The low classes are in an array, which is fast, and the rest in a map. Memory follows the number of classes.
class tally {
public:
    /// Runs over the nonzero classes, in rising order of `times`.
    class iterator {
    public:
        using iterator_concept = std::forward_iterator_tag;
        using iterator_category = std::input_iterator_tag;
        using value_type = frequency_class;
        using difference_type = std::ptrdiff_t;
        using reference = frequency_class;
        using pointer = const frequency_class*;

        iterator() = default;
        explicit iterator(const tally& owner) : owner_(&owner), current_(owner.class_after(0)) {}

        reference operator*() const { return current_; }
        pointer operator->() const { return &current_; }

        iterator& operator++() {
            current_ = owner_->class_after(current_.times);
            return *this;
        }

        iterator operator++(int) {
            const iterator before = *this;
            ++*this;
            return before;
        }

        bool operator==(const iterator& other) const { return current_.times == other.current_.times; }

    private:
        const tally* owner_ = nullptr;
        frequency_class current_; // all 0 at the end
    };

    /// Needs times >= 0 and categories >= 1.
    CONJUGATE_ON_DEMAND void add(std::int64_t times, std::int64_t categories = 1) {
        if (times >= std::ssize(low_)) {
            if (times >= least_slots + slots_per_class * classes_) {
                add_to(high_[times], categories);
                return;
            }
            extend_array_to(times);
        }
        add_to(low_[static_cast<std::size_t>(times)], categories);
    }

    /// Takes one category out of a class that has some.
    CONJUGATE_ON_DEMAND void remove_one(std::int64_t times) {
        if (times < std::ssize(low_)) {
            if (--low_[static_cast<std::size_t>(times)] == 0) --classes_;
        } else if (const auto found = high_.find(times); --found->second == 0) {
            high_.erase(found);
            --classes_;
        }
    }

    [[nodiscard]] std::int64_t operator[](std::int64_t times) const {
        if (times < std::ssize(low_)) return low_[static_cast<std::size_t>(times)];
        const auto found = high_.find(times);
        return found == high_.end() ? 0 : found->second;
    }

    [[nodiscard]] iterator begin() const { return iterator(*this); }
    [[nodiscard]] iterator end() const { return {}; }

private:
    // A node of the map is as large as 8 slots, so the array at most doubles the memory.
    static constexpr std::int64_t slots_per_class = 8;
    static constexpr std::int64_t least_slots = 64;

    void add_to(std::int64_t& slot, std::int64_t categories) {
        if (slot == 0) ++classes_;
        slot += categories;
    }

    CONJUGATE_ON_DEMAND void extend_array_to(std::int64_t times) {
        low_.resize(static_cast<std::size_t>(times) + 1);
        while (!high_.empty() && high_.begin()->first <= times) {
            low_[static_cast<std::size_t>(high_.begin()->first)] = high_.begin()->second;
            high_.erase(high_.begin());
        }
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] frequency_class class_after(std::int64_t times) const {
        for (auto next = static_cast<std::uint64_t>(times) + 1; next < low_.size(); ++next) {
            const std::int64_t categories = low_[static_cast<std::size_t>(next)];
            if (categories != 0) return {static_cast<std::int64_t>(next), categories};
        }
        const auto next = high_.upper_bound(times);
        return next == high_.end() ? frequency_class{} : frequency_class{next->first, next->second};
    }

    std::vector<std::int64_t> low_;
    std::map<std::int64_t, std::int64_t> high_; // every key is at least low_.size()
    std::int64_t classes_ = 0;
};

} // namespace conjugate::detail
