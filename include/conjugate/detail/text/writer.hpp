// Writing the parts of a value's text to a stream.
#pragma once

#include <conjugate/detail/text/descriptions.hpp>

#include <sstream>

namespace conjugate::detail {

/// Lists go in braces. Each real number goes through write_real(out, x).
template <class WriteReal> struct text_writer {
    std::ostream& out;
    WriteReal write_real;

    template <class... Parts> void operator()(const Parts&... parts) { (write_one(parts), ...); }

    template <class Part> void write_one(const Part& part) {
        if constexpr (std::is_convertible_v<Part, const char*>) {
            out << part;
        } else if constexpr (std::ranges::range<Part>) {
            const char* separator = "";
            out << '{';
            for (const auto& value : part) {
                out << separator;
                write_one(value);
                separator = ", ";
            }
            out << '}';
        } else if constexpr (integer<Part>) {
            out << +part; // an 8-bit count is no character
        } else if constexpr (number<Part>) {
            write_real(out, part);
        } else {
            detail::describe(*this, part);
        }
    }
};

/// The whole text of a value, built in a stream that has been given its settings.
template <class T, class WriteReal>
std::string text_of(const T& value, std::ostringstream& text, WriteReal write_real) {
    text_writer<WriteReal> write{text, write_real};
    detail::describe(write, value);
    return text.str();
}

template <class T>
concept described = requires(text_writer<int>& write, const T& value) {
    detail::describe(write, value);
};

} // namespace conjugate::detail
