/// @file
/// One bar of a histogram of counts.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <cstdint>

namespace conjugate {

/// That many categories were each seen that many times.
struct frequency_class {
    std::int64_t times = 0;      ///< How often each was seen.
    std::int64_t categories = 0; ///< How many there are.

    /// Whether both numbers agree.
    friend bool operator==(const frequency_class&, const frequency_class&) = default;
};

} // namespace conjugate
