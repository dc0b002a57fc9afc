// Writing several parts as one field of a stream.
#pragma once

#include <conjugate/core/ranges.hpp>

#include <ostream>
#include <sstream>

namespace conjugate::detail {

template <class Part> void write(std::ostream& out, const Part& part) {
    if constexpr (std::ranges::range<Part> && !std::is_array_v<Part>) {
        const char* separator = "";
        out << '{';
        for (const auto& value : part) {
            write(out << separator, value);
            separator = ", ";
        }
        out << '}';
    } else if constexpr (integer<Part>) {
        out << +part; // an 8-bit count is no character
    } else {
        out << part;
    }
}

/// Writes the parts as one field, so that std::setw applies to the whole.
template <class... Parts> std::ostream& print(std::ostream& out, const Parts&... parts) {
    std::ostringstream text;
    text.flags(out.flags());
    text.precision(out.precision());
    text.imbue(out.getloc());
    (write(text, parts), ...);
    return out << text.str();
}

} // namespace conjugate::detail
