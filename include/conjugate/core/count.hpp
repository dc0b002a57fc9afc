#pragma once

#include <conjugate/detail/support/error.hpp>

#include <cstdint>

namespace conjugate {

/// An integer argument of any type but bool. It keeps the sign, so that -1 cannot pass for 2^64 - 1.
class count {
public:
    static constexpr std::int64_t max = std::numeric_limits<std::int64_t>::max();

    template <integer Integer>
    requires(sizeof(Integer) <= sizeof(std::int64_t)) constexpr count(Integer value)
        : bits_(static_cast<std::uint64_t>(value)),
          negative_(std::is_signed_v<Integer> && value < Integer(1) && value != Integer(0)) {}

    [[nodiscard]] constexpr bool negative() const { return negative_; }

    /// Whether 0 <= value <= last.
    [[nodiscard]] constexpr bool within(std::int64_t last) const { return bits_ <= static_cast<std::uint64_t>(last); }

    /// The value, once `within` has vouched for it.
    [[nodiscard]] constexpr std::int64_t value() const { return static_cast<std::int64_t>(bits_); }

    /// The value, or an error unless it lies in [0, 2^63 - 1].
    CONJUGATE_PER_TARGET std::int64_t checked(const char* function, const detail::argument& what) const {
        if (negative_) detail::fail(function, what, " must not be negative, but is ", value());
        if (!within(max)) detail::fail(function, what, " must be at most 2^63 - 1, but is ", bits_);
        return value();
    }

    /// The value, or an error unless it indexes a list of that size.
    CONJUGATE_PER_TARGET std::size_t index(const char* function, const char* name, std::size_t size) const {
        const auto position = static_cast<std::size_t>(checked(function, name));
        if (position >= size) detail::fail(function, name, " must be below ", size, ", but is ", position);
        return position;
    }

private:
    std::uint64_t bits_;
    bool negative_;
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

inline std::int64_t checked_sum(const char* function, std::int64_t total, std::int64_t more) {
    if (more > count::max - total)
        fail(function, "the total must be at most 2^63 - 1, but ", total, " + ", more, " is past it");
    return total + more;
}

/// The sum of a list of counts, or an error that names the bad one.
template <class Cells> std::int64_t checked_total(const char* function, const argument& what, const Cells& cells) {
    std::int64_t total = 0;
    std::size_t i = 0;
    for (const count cell : cells) total = checked_sum(function, total, cell.checked(function, what[i++]));
    return total;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
