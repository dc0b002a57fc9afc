// The kernels on 256 bits. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/kernels/arguments.hpp>

#if CONJUGATE_WIDE_SIMD
#include <immintrin.h>

CONJUGATE_BEGIN_TARGET("avx2,fma")
namespace conjugate::detail::avx2 {

using vec [[gnu::vector_size(32)]] = double;
inline constexpr bool has_fma = true;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return _mm256_fmadd_pd(a, b, c); }
CONJUGATE_INLINE vec square_root(vec x) { return _mm256_sqrt_pd(x); }
CONJUGATE_INLINE bool any_nan(vec x) { return _mm256_movemask_pd(_mm256_cmp_pd(x, x, _CMP_UNORD_Q)) != 0; }
#include <conjugate/detail/simd/kernels/all.ipp>

} // namespace conjugate::detail::avx2
CONJUGATE_END_TARGET
#endif
