/// @file
/// A value with its interval.
#pragma once

#include <conjugate/detail/platform/config.hpp>

namespace conjugate {

/// A best guess, and an equal-tailed interval around it: lower <= value <= upper.
///
/// The function that returns it takes the interval's `mass`, which is 0.95 by default.
struct estimate {
    double value; ///< The figure to quote.
    double lower; ///< The truth is below this with a chance of about (1 - mass) / 2, or less.
    double upper; ///< The truth is above this with the same chance. It may be +inf.

    /// Whether all three numbers agree.
    friend bool operator==(const estimate&, const estimate&) = default;
};

} // namespace conjugate
