// The kernels on 512 bits. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/kernels/arguments.hpp>

#if CONJUGATE_WIDE_SIMD
#include <immintrin.h>

CONJUGATE_BEGIN_TARGET("avx2,fma,avx512f,avx512dq")
namespace conjugate::detail::avx512 {

using vec [[gnu::vector_size(64)]] = double;
inline constexpr bool has_fma = true;
CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) { return _mm512_fmadd_pd(a, b, c); }
// A mask of all lanes, since GCC warns inside the unmasked form.
CONJUGATE_INLINE vec square_root(vec x) { return _mm512_maskz_sqrt_pd(0xff, x); }
CONJUGATE_INLINE bool any_nan(vec x) { return _mm512_cmp_pd_mask(x, x, _CMP_UNORD_Q) != 0; }
#include <conjugate/detail/simd/kernels/all.ipp>

} // namespace conjugate::detail::avx512
CONJUGATE_END_TARGET
#endif
