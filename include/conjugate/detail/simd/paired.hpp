// The lanewise functions on a pair of doubles. A Beta has two cells, so even a scalar call can do both at once, and
// without branches that the CPU would have to guess.
#pragma once

#include <conjugate/detail/simd/double_pair.hpp>
#include <conjugate/detail/simd/lane_support.hpp>

#if CONJUGATE_SIMD
namespace conjugate::detail::paired {

using vec = double_pair;
inline constexpr bool has_fma = false;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }
CONJUGATE_INLINE vec fused_multiply_add(vec a, vec b, vec c) { return multiply_add(a, b, c); } // never called
#include <conjugate/detail/simd/lanewise.ipp>

} // namespace conjugate::detail::paired
#endif
