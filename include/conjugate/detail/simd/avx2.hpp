// Vectors of 256 bits, for arrays. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#if CONJUGATE_WIDE_SIMD
#define CONJUGATE_BEGIN_AVX2 CONJUGATE_BEGIN_TARGET("avx2,fma")

CONJUGATE_BEGIN_AVX2
namespace conjugate::detail::avx2 {

using vec [[gnu::vector_size(32)]] = double;
#include <conjugate/detail/simd/wide.ipp>

} // namespace conjugate::detail::avx2
CONJUGATE_END_TARGET
#endif
