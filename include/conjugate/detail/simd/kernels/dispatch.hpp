// Compiles the one kernel source for each instruction set, over the few operations that differ between them.
// Under plain -O2 the result is the same as under -march=native.
#pragma once

#include <conjugate/detail/simd/kernels/arguments.hpp>
#include <conjugate/detail/simd/instruction_sets.hpp>
#include <conjugate/detail/simd/paired.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#if CONJUGATE_SIMD

#if defined(__aarch64__)
#include <arm_neon.h>

namespace conjugate::inline CONJUGATE_TARGET::detail::portable {
using vec = float64x2_t;
inline constexpr bool has_fma = true;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return vfmaq_f64(c, a, b); }
CONJUGATE_LANEWISE vec square_root(vec x) { return vsqrtq_f64(x); }
CONJUGATE_LANEWISE bool any_nan(vec x) { return vminvq_u32(vreinterpretq_u32_u64(vceqq_f64(x, x))) == 0; }
#include <conjugate/detail/simd/kernels/all.ipp>
} // namespace conjugate::inline CONJUGATE_TARGET::detail::portable

#else
#include <immintrin.h>

namespace conjugate::inline CONJUGATE_TARGET::detail::portable {
using vec [[gnu::vector_size(16)]] = double;
#if defined(__FMA__)
inline constexpr bool has_fma = true;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return _mm_fmadd_pd(a, b, c); }
#else
inline constexpr bool has_fma = false;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return a * b + c; }
#endif
CONJUGATE_LANEWISE vec square_root(vec x) { return _mm_sqrt_pd(x); }
CONJUGATE_LANEWISE bool any_nan(vec x) { return _mm_movemask_pd(_mm_cmpunord_pd(x, x)) != 0; }
#include <conjugate/detail/simd/kernels/all.ipp>
} // namespace conjugate::inline CONJUGATE_TARGET::detail::portable

// clang-format off
#if defined(__clang__)
#define CONJUGATE_BEGIN_TARGET(features) \
    _Pragma(CONJUGATE_QUOTE(clang attribute push(__attribute__((target(features))), apply_to = function)))
#define CONJUGATE_END_TARGET _Pragma("clang attribute pop")
#else
#define CONJUGATE_BEGIN_TARGET(features) _Pragma("GCC push_options") _Pragma(CONJUGATE_QUOTE(GCC target(features)))
#define CONJUGATE_END_TARGET _Pragma("GCC pop_options")
#endif
// clang-format on

CONJUGATE_BEGIN_TARGET("avx2,fma")
namespace conjugate::inline CONJUGATE_TARGET::detail::avx2 {
using vec [[gnu::vector_size(32)]] = double;
inline constexpr bool has_fma = true;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return _mm256_fmadd_pd(a, b, c); }
CONJUGATE_LANEWISE vec square_root(vec x) { return _mm256_sqrt_pd(x); }
CONJUGATE_LANEWISE bool any_nan(vec x) { return _mm256_movemask_pd(_mm256_cmp_pd(x, x, _CMP_UNORD_Q)) != 0; }
#include <conjugate/detail/simd/kernels/all.ipp> // NOLINT(readability-duplicate-include)
} // namespace conjugate::inline CONJUGATE_TARGET::detail::avx2
CONJUGATE_END_TARGET

CONJUGATE_BEGIN_TARGET("avx2,fma,avx512f,avx512dq")
namespace conjugate::inline CONJUGATE_TARGET::detail::avx512 {
using vec [[gnu::vector_size(64)]] = double;
inline constexpr bool has_fma = true;
CONJUGATE_LANEWISE vec multiply_add(vec a, vec b, vec c) { return _mm512_fmadd_pd(a, b, c); }
CONJUGATE_LANEWISE vec square_root(vec x) { return _mm512_maskz_sqrt_pd(0xff, x); }
CONJUGATE_LANEWISE bool any_nan(vec x) { return _mm512_cmp_pd_mask(x, x, _CMP_UNORD_Q) != 0; }
#include <conjugate/detail/simd/kernels/all.ipp> // NOLINT(readability-duplicate-include)
} // namespace conjugate::inline CONJUGATE_TARGET::detail::avx512
CONJUGATE_END_TARGET

#undef CONJUGATE_BEGIN_TARGET
#undef CONJUGATE_END_TARGET
#endif
#endif

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Calls use(kernels), whose type leads argument-dependent lookup to that instruction set's kernels.
/// Returns false, with nothing done, for isa::scalar.
template <class Use> bool with_kernels([[maybe_unused]] isa set, [[maybe_unused]] Use use) {
#if CONJUGATE_SIMD && defined(__x86_64__)
    if (set == isa::avx512) return use(avx512::kernels{}), true;
    if (set == isa::avx2) return use(avx2::kernels{}), true;
#endif
#if CONJUGATE_SIMD
    if (set == isa::portable) return use(portable::kernels{}), true;
#endif
    return false;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
