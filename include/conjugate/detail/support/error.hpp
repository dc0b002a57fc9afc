// The one function that throws, and the checks built on it.
#pragma once

#include <conjugate/core/real.hpp>

#include <boost/throw_exception.hpp>

#include <array>
#include <charconv>
#include <cstddef>
#include <stdexcept>
#include <string>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// An argument's name in a message: `alpha`, `alphas[3]` or `table[3][1]`.
struct argument {
    static constexpr std::size_t none = static_cast<std::size_t>(-1);

    argument(const char* called, std::size_t first = none, std::size_t second = none)
        : name(called), indices{first, second} {}

    /// The name of an element of this.
    argument operator[](std::size_t i) const {
        return indices[0] == none ? argument(name, i) : argument(name, indices[0], i);
    }

    const char* name;
    std::array<std::size_t, 2> indices;
};

inline void append(std::string& message, const char* text) { message += text; }

template <number T> void append(std::string& message, const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        std::array<char, 64> digits{};
        message.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    } else {
        append(message, static_cast<double>(value));
    }
}

inline void append(std::string& message, const argument& what) {
    message += what.name;
    for (const std::size_t index : what.indices) {
        if (index == argument::none) break;
        message += '[';
        append(message, index);
        message += ']';
    }
}

/// Throws std::domain_error, or calls Boost's handler under -fno-exceptions.
template <class... Parts> [[noreturn]] void fail(const char* function, Parts... parts) {
    std::string message = "conjugate::";
    message += function;
    message += ": ";
    (append(message, parts), ...);
    boost::throw_exception(std::domain_error(message));
}

// Each test is written so that NaN fails it.

template <class Real> void check_number(const char* function, const argument& what, const Real& x) {
    if (is_nan(x)) fail(function, what, " must be a number, but is ", x);
}

template <class Real> void check_shape(const char* function, const argument& what, const Real& x) {
    if (!(x > 0 && x <= largest<Real>())) fail(function, what, " must be positive and finite, but is ", x);
}

template <class Real> void check_probability(const char* function, const argument& what, const Real& x) {
    if (!(x >= 0 && x <= 1)) fail(function, what, " must lie in [0, 1], but is ", x);
}

inline void check_size(const char* function, const char* name, std::size_t size, std::size_t expected) {
    if (size != expected) fail(function, name, " must have size ", expected, ", but has size ", size);
}

inline void check_not_empty(const char* function, const char* name, std::size_t size) {
    if (size == 0) fail(function, name, " must have at least one element, but is empty");
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
