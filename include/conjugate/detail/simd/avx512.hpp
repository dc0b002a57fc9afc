// Vectors of 512 bits, for arrays. Under plain -O2 they are the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#if CONJUGATE_WIDE_SIMD
#define CONJUGATE_BEGIN_AVX512 CONJUGATE_BEGIN_TARGET(CONJUGATE_AVX512_FEATURES)

CONJUGATE_BEGIN_AVX512
namespace conjugate::detail::avx512 {

using vec [[gnu::vector_size(64)]] = double;
#include <conjugate/detail/simd/wide.ipp>

} // namespace conjugate::detail::avx512
CONJUGATE_END_TARGET
#endif
