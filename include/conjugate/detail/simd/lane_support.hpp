// What lanewise.ipp needs to be declared before it.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/arithmetic/tracked.hpp>
#include <conjugate/detail/simd/config.hpp>

#include <bit>
#include <cstdint>
#include <numbers>

namespace conjugate::detail {

// Within these bounds no product in a lanewise formula overflows or underflows, and every count is exact.
inline constexpr double least_in_lane = 1e-50;
inline constexpr double most_in_lane = 4e15;

// Each vector type has a `compensated` and a `tracked` of its own, which hide these.
using compensated_double = compensated<double>;
using tracked_double = tracked<double>;

} // namespace conjugate::detail
