// Vectors of 128 bits, for arrays, which every x86-64 and AArch64 CPU has.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#if CONJUGATE_SIMD

#if defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__FMA__)
#include <immintrin.h>
#else
#include <emmintrin.h>
#endif

namespace conjugate::detail::portable::inline CONJUGATE_TARGET {

#if defined(__aarch64__)
using vec = float64x2_t;
inline constexpr bool has_fma = true;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return vfmaq_f64(c, a, b); }
CONJUGATE_INLINE vec square_root(vec x) { return vsqrtq_f64(x); }
CONJUGATE_INLINE bool any_nan(vec x) { return vminvq_u32(vreinterpretq_u32_u64(vceqq_f64(x, x))) == 0; }
#else
using vec [[gnu::vector_size(16)]] = double;
#if defined(__FMA__)
inline constexpr bool has_fma = true;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return _mm_fmadd_pd(a, b, c); }
#else
inline constexpr bool has_fma = false;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }
#endif
CONJUGATE_INLINE vec square_root(vec x) { return _mm_sqrt_pd(x); }
CONJUGATE_INLINE bool any_nan(vec x) { return _mm_movemask_pd(_mm_cmpunord_pd(x, x)) != 0; }
#endif

#include <conjugate/detail/simd/arrays.ipp>

} // namespace conjugate::detail::portable::inline CONJUGATE_TARGET

#endif
