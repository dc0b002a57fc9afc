// The one function that throws, and the messages that it builds.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#if !defined(__cpp_exceptions)
#if __has_include(<boost/throw_exception.hpp>)
#include <boost/throw_exception.hpp>
#else // Boost.Math alone does not declare the handler.
namespace boost {
[[noreturn]] void throw_exception(const std::exception& error);
}
#endif
#endif

namespace conjugate::detail {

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

/// With as few digits as give the value back. std::to_chars would need macOS 13.3.
template <std::floating_point Real> std::string short_text(Real value) {
    if (std::isnan(value)) return "nan";
    std::array<char, 64> text{};
    for (int digits = std::numeric_limits<Real>::digits10; digits <= std::numeric_limits<Real>::max_digits10;
         ++digits) {
        std::snprintf(text.data(), text.size(), "%.*Lg", digits, static_cast<long double>(value));
        if (static_cast<Real>(std::strtold(text.data(), nullptr)) == value) break;
    }
    return text.data();
}

inline void append(std::string& message, const char* text) { message += text; }

template <number T> void append(std::string& message, const T& value) {
    if constexpr (integer<T>)
        message += std::to_string(+value);
    else if constexpr (std::floating_point<T>)
        message += short_text(value);
    else
        message += short_text(static_cast<double>(to<common_real<T>>(value)));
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
template <class... Parts> [[noreturn]] CONJUGATE_RARELY_CALLED void fail(const char* function, Parts... parts) {
    std::string message = "conjugate::";
    message += function;
    message += ": ";
    (append(message, parts), ...);
#if defined(__cpp_exceptions)
    throw std::domain_error(message);
#else
    boost::throw_exception(std::domain_error(message));
#endif
}

/// What an iteration does when it runs out of steps. It never returns its last guess.
[[noreturn]] CONJUGATE_RARELY_CALLED inline void fail_to_converge(const char* method) {
    fail(method, "the method did not converge; please report the call and its arguments");
}

} // namespace conjugate::detail
