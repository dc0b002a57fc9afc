/// @file
/// A range of values.
#pragma once

#include <conjugate/detail/platform/config.hpp>

namespace conjugate {

/// The values from `lower` to `upper`, both included.
template <class T> struct interval {
    T lower; ///< The least value.
    T upper; ///< The greatest value.

    /// Whether both ends agree.
    friend bool operator==(const interval&, const interval&) = default;
};

} // namespace conjugate
