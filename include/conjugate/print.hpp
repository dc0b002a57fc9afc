/// @file
/// Printing with `<<`. For `std::format`, see format.hpp.
#pragma once

#include <conjugate/detail/text/writer.hpp>

#include <ostream>

namespace conjugate {

/// The library's data types, distributions, results and enumerations.
template <class T>
concept printable = detail::described<T>;

/// Data and distributions print in the form that would construct them, such as `beta_distribution(2, 3)`. An interval
/// prints as `[0.25, 0.75]`, an estimate as `120 [104, 150]`, and any other result with the names of its parts.
///
/// Numbers follow the stream's own settings, and `std::setw` applies to the whole value.
template <printable T> std::ostream& operator<<(std::ostream& out, const T& value) {
    std::ostringstream text;
    text.flags(out.flags());
    text.precision(out.precision());
    text.imbue(out.getloc());
    return out << detail::text_of(value, text, [](std::ostream& to, const auto& x) { to << x; });
}

} // namespace conjugate
