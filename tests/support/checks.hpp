// The measures of error, and the checks that the tests share.
#pragma once

#include "support/catch.hpp"
#include "support/inputs.hpp"

#include <conjugate/core/real.hpp>

#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

namespace cj = conjugate;

inline constexpr double inf = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// The error of a log: absolute near 0, relative far from it.
inline double log_error(double got, double want) {
    return got == want ? 0 : std::abs(got - want) / (1 + std::abs(want));
}

inline double relative_error(double got, double want) { return got == want ? 0 : std::abs(got / want - 1); }

/// The message of the std::domain_error that f throws.
template <class Function> std::string message_of(Function f) {
    try {
        f();
    } catch (const std::domain_error& error) {
        return error.what();
    }
    return "no error";
}

#define CHECK_CLOSE(got, want, tolerance)                                                                              \
    do {                                                                                                               \
        const double got_value = (got);                                                                                \
        const double wanted_value = (want);                                                                            \
        INFO(#got " = " << got_value << ", against " << wanted_value);                                                 \
        CHECK(relative_error(got_value, wanted_value) <= (tolerance));                                                 \
    } while (false)

/// The expression must throw a std::domain_error whose message has that text.
#define CHECK_REFUSED(text, ...)                                                                                       \
    do {                                                                                                               \
        const std::string message = message_of([&] { static_cast<void>(__VA_ARGS__); });                               \
        INFO(#__VA_ARGS__ " gave: " << message);                                                                       \
        CHECK(message.find(text) != std::string::npos);                                                                \
    } while (false)
