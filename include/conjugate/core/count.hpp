/// @file
/// Whole-number arguments.
#pragma once

#include <conjugate/core/real.hpp>

#include <cstdint>

namespace conjugate {

/// An integer argument of any type but `bool`. It keeps the sign, so that -1 is not mistaken for 2^64 - 1.
class count {
public:
    /// The largest count or total: 2^63 - 1.
    static constexpr std::int64_t max = (std::numeric_limits<std::int64_t>::max)();

    /// Takes any value. The function that is given the count checks it.
    template <integer Integer>
    requires(sizeof(Integer) <= sizeof(std::int64_t)) constexpr count(Integer value)
        : bits_(static_cast<std::uint64_t>(value)),
          negative_(std::is_signed_v<Integer> && static_cast<std::int64_t>(value) < 0) {}

    /// A real number does not compile, since it would have to be rounded.
    template <std::floating_point Real>
    count(Real) = delete; // a count is an integer: write 1'000'000 for 1e6, or round with std::llround

    /// Whether the value is below 0.
    [[nodiscard]] constexpr bool negative() const { return negative_; }

    /// Whether 0 <= value <= last.
    [[nodiscard]] constexpr bool within(std::int64_t last) const { return bits_ <= static_cast<std::uint64_t>(last); }

    /// The value, unless it is past `max`.
    [[nodiscard]] constexpr std::int64_t value() const { return static_cast<std::int64_t>(bits_); }

private:
    std::uint64_t bits_;
    bool negative_;
};

} // namespace conjugate
