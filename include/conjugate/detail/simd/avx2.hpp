// Vectors of 256 bits, for arrays. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#if CONJUGATE_WIDE_SIMD
#define CONJUGATE_BEGIN_AVX2 CONJUGATE_BEGIN_TARGET("avx2,fma")

CONJUGATE_BEGIN_AVX2
namespace conjugate::detail::avx2 {

using vec [[gnu::vector_size(32)]] = double;
inline constexpr bool has_fma = true;

#if CONJUGATE_ELEMENTWISE_BUILTINS
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return __builtin_elementwise_fma(a, b, c); }
CONJUGATE_INLINE vec square_root(vec x) { return __builtin_elementwise_sqrt(x); }
#else
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return __builtin_ia32_vfmaddpd256(a, b, c); }
CONJUGATE_INLINE vec square_root(vec x) { return __builtin_ia32_sqrtpd256(x); }
#endif

CONJUGATE_INLINE bool any_nan(vec x) {
    constexpr int unordered = 3;
    return __builtin_ia32_movmskpd256(__builtin_ia32_cmppd256(x, x, unordered)) != 0;
}

#include <conjugate/detail/simd/arrays.ipp>

} // namespace conjugate::detail::avx2
CONJUGATE_END_TARGET
#endif
