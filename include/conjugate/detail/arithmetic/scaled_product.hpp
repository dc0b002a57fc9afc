// A product that would overflow a double.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <bit>
#include <numbers>

namespace conjugate::detail {

/// fraction 2^power. It works on the bits, as std::frexp and std::ldexp are calls.
struct scaled_product {
    static constexpr int fraction_bits = 52;
    static constexpr std::int64_t exponent_bias = 1023;

    double fraction = 1; // from 0.75 to 1.5
    std::int64_t power = 0;

    static double two_to(std::int64_t exponent) {
        return std::bit_cast<double>((exponent + exponent_bias) << fraction_bits);
    }
    static scaled_product from_log(double log_value) {
        scaled_product result{1, static_cast<std::int64_t>(log_value / std::numbers::ln2)};
        result.multiply(exp(log_value - to<double>(result.power) * std::numbers::ln2));
        return result;
    }
    [[nodiscard]] double log_value() const { return log(fraction) + to<double>(power) * std::numbers::ln2; }

    /// For a positive factor within 2^1000 of 1.
    void multiply(double factor) {
        constexpr std::int64_t half_step = std::int64_t{1} << (fraction_bits - 1);
        const std::int64_t bits = std::bit_cast<std::int64_t>(fraction * factor);
        const std::int64_t shift = ((bits + half_step) >> fraction_bits) - exponent_bias;
        fraction = std::bit_cast<double>(bits - (shift << fraction_bits));
        power += shift;
    }
};

} // namespace conjugate::detail
