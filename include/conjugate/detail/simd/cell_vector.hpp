// The vector in which one call works on several of its cells at once: four lanes on an x86-64 CPU with AVX2, two on
// other CPUs that have vector code, and otherwise a plain double.
#pragma once

#include <conjugate/detail/simd/lane_support.hpp>

CONJUGATE_BEGIN_CELL_TARGET
namespace conjugate::detail::across_cells {

#if CONJUGATE_SIMD
using vec[[gnu::vector_size(CONJUGATE_WIDE_SIMD ? 32 : 16)]] = double;
CONJUGATE_INLINE double lane_of(vec x, std::size_t lane) { return x[lane]; }
CONJUGATE_INLINE void set_lane(vec& x, std::size_t lane, double value) { x[lane] = value; }
#else
using vec = double;
CONJUGATE_INLINE double lane_of(vec x, std::size_t /*lane*/) { return x; }
CONJUGATE_INLINE void set_lane(vec& x, std::size_t /*lane*/, double value) { x = value; }
#endif

#if CONJUGATE_WIDE_SIMD || defined(__aarch64__)
inline constexpr bool has_fma = true;
#else
inline constexpr bool has_fma = false;
#endif

/// The compiler fuses this where it can, but need not.
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }

/// This is always fused. The compiler makes one instruction of it.
CONJUGATE_INLINE vec fused_multiply_add(vec a, vec b, vec c) {
#if CONJUGATE_WIDE_SIMD
    return vec{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1]), __builtin_fma(a[2], b[2], c[2]),
               __builtin_fma(a[3], b[3], c[3])};
#elif CONJUGATE_SIMD
    return vec{__builtin_fma(a[0], b[0], c[0]), __builtin_fma(a[1], b[1], c[1])};
#else
    return std::fma(a, b, c);
#endif
}

#include <conjugate/detail/simd/lanewise.ipp>

CONJUGATE_INLINE compensated<vec> splat(const compensated_double& x) { return {splat(x.hi), splat(x.lo)}; }

} // namespace conjugate::detail::across_cells
CONJUGATE_END_CELL_TARGET
