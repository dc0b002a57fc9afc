/// @file
/// How far one arm is from another.
#pragma once

#include <conjugate/core/estimate.hpp>

#include <optional>

namespace conjugate {

/// An arm's rate or mean score, against that of a rival.
struct contrast {
    estimate difference;          ///< The arm's, less the rival's.
    std::optional<estimate> lift; ///< The same as a share of the rival's. None if that is 0, or a score is negative.

    /// Whether all the numbers agree.
    friend bool operator==(const contrast&, const contrast&) = default;
};

} // namespace conjugate
