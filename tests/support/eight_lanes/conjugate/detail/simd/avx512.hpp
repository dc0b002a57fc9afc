// Stands in for the library's header of this name, when its folder comes first on the include path. It has the same
// kernels on the same eight lanes, built for AVX2, so that a CPU without AVX-512 can test them.
#pragma once

#include <conjugate/detail/simd/array_support.hpp>

#define CONJUGATE_TEST_EIGHT_LANES
#define CONJUGATE_BEGIN_AVX512 CONJUGATE_BEGIN_TARGET("avx2,fma")

CONJUGATE_BEGIN_AVX512
namespace conjugate::detail::avx512 {

using vec [[gnu::vector_size(64)]] = double;
inline constexpr bool has_fma = true;

CONJUGATE_INLINE vec multiply_add(vec a, vec b, vec c) {
    for (int lane = 0; lane < 8; ++lane) c[lane] = __builtin_fma(a[lane], b[lane], c[lane]);
    return c;
}

CONJUGATE_INLINE vec square_root(vec x) {
    for (int lane = 0; lane < 8; ++lane) x[lane] = __builtin_sqrt(x[lane]);
    return x;
}

CONJUGATE_INLINE bool any_nan(vec x) {
    bool found = false;
    for (int lane = 0; lane < 8; ++lane) found |= __builtin_isnan(x[lane]) != 0;
    return found;
}

#include <conjugate/detail/simd/arrays.ipp>

} // namespace conjugate::detail::avx512
CONJUGATE_END_TARGET
