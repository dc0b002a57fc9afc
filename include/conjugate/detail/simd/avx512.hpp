// Vectors of 512 bits, for arrays. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#if CONJUGATE_WIDE_SIMD
#define CONJUGATE_BEGIN_AVX512 CONJUGATE_BEGIN_TARGET(CONJUGATE_AVX512_FEATURES)

CONJUGATE_BEGIN_AVX512
namespace conjugate::detail::avx512 {

using vec [[gnu::vector_size(64)]] = double;
inline constexpr bool has_fma = true;
inline constexpr unsigned char all_lanes = 0xff;
inline constexpr int usual_rounding = 4;

#if CONJUGATE_ELEMENTWISE_BUILTINS
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return __builtin_elementwise_fma(a, b, c); }
CONJUGATE_INLINE vec square_root(vec x) { return __builtin_elementwise_sqrt(x); }
#else
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) {
    return __builtin_ia32_vfmaddpd512_mask(a, b, c, all_lanes, usual_rounding);
}
#if defined(__clang__)
CONJUGATE_INLINE vec square_root(vec x) { return __builtin_ia32_sqrtpd512(x, usual_rounding); }
#else
CONJUGATE_INLINE vec square_root(vec x) { return __builtin_ia32_sqrtpd512_mask(x, x, -1, usual_rounding); }
#endif
#endif

CONJUGATE_INLINE bool any_nan(vec x) {
    constexpr int unordered = 3;
    return __builtin_ia32_cmppd512_mask(x, x, unordered, all_lanes, usual_rounding) != 0;
}

#include <conjugate/detail/simd/arrays.ipp>

} // namespace conjugate::detail::avx512
CONJUGATE_END_TARGET
#endif
