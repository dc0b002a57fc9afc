// Logs of long products, in a form whose sums cancel without error.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/simd/double_pair.hpp>

#include <bit>
#include <numbers>

namespace conjugate::detail {

/// exponent log(2) + fraction. The exponent has few enough digits to add exactly, and the fraction is about 1 at most.
struct split_log {
    double_pair parts{}; // the exponent, then the fraction

    friend split_log operator+(split_log x, split_log y) { return {x.parts + y.parts}; }
    friend split_log operator-(split_log x, split_log y) { return {x.parts - y.parts}; }
    friend split_log operator*(double n, split_log x) { return {n * x.parts}; }

    /// The log of a probability, which rounding must not carry past 0.
    [[nodiscard]] double log_probability() const { return -abs(parts[0] * std::numbers::ln2 + parts[1]); }
};

/// A positive product to twice the precision, with its power of 2 kept apart so that it cannot overflow.
struct scaled_product {
    compensated<double> mantissa{1};
    double exponent = 0;

    void multiply(const compensated<double>& factor) {
        constexpr int fraction_bits = 52;
        constexpr std::int64_t bias = 1023;
        mantissa = mantissa * factor;
        // As frexp, to a mantissa in [0.75, 1.5), but with no call and no branch.
        const std::int64_t rounded_up =
            std::bit_cast<std::int64_t>(mantissa.hi) + (std::int64_t{1} << (fraction_bits - 1));
        const std::int64_t power = (rounded_up >> fraction_bits) - bias;
        const auto scale = std::bit_cast<double>((bias - power) << fraction_bits);
        mantissa = {mantissa.hi * scale, mantissa.lo * scale};
        exponent += static_cast<double>(power);
    }

    [[nodiscard]] split_log log() const {
        return {double_pair{exponent, std::log(mantissa.hi) + mantissa.lo / mantissa.hi}};
    }
};

/// log x, so finely split that multiples up to 2^20 keep their accuracy: it is the log of x^(2^20), over 2^20.
inline split_log finely_split_log(const compensated<double>& x) {
    constexpr int squarings = 20;
    scaled_product power;
    power.multiply(x);
    for (int squaring = 0; squaring < squarings; ++squaring) {
        power.exponent *= 2;
        power.multiply(power.mantissa);
    }
    return 1.0 / (1 << squarings) * power.log();
}

} // namespace conjugate::detail
