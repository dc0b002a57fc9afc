// The lanewise functions on a pair of doubles. A Beta has two cells, so even a scalar call can do both at once, and
// without branches that the CPU would have to guess.
#pragma once

#include <conjugate/detail/arithmetic/log_sum.hpp>
#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

// Within these bounds no product in a lanewise formula overflows or underflows, and every count is exact.
inline constexpr double least_in_lane = 1e-50;
inline constexpr double most_in_lane = 4e15;

} // namespace conjugate::inline CONJUGATE_TARGET::detail

#if CONJUGATE_SIMD

// A call would spill the vector registers, so functions and lambdas on vectors are always inlined.
#define CONJUGATE_INLINED __attribute__((always_inline))
#define CONJUGATE_LANEWISE CONJUGATE_INLINED inline

namespace conjugate::inline CONJUGATE_TARGET::detail::paired {
using vec = double_pair;
inline constexpr bool has_fma = false;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }
#include <conjugate/detail/simd/lanewise.ipp>
} // namespace conjugate::inline CONJUGATE_TARGET::detail::paired

#endif
