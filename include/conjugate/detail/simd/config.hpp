// Which vector code this build has.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#if !defined(CONJUGATE_NO_SIMD) && defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
#define CONJUGATE_SIMD 1
#else
#define CONJUGATE_SIMD 0
#endif

// On Windows, GCC misaligns the wider vectors when it passes or spills them (its bug 54412).
#if CONJUGATE_SIMD && defined(__x86_64__) && (defined(__clang__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define CONJUGATE_WIDE_SIMD 1
#else
#define CONJUGATE_WIDE_SIMD 0
#endif

// The 128-bit kernels are other code where the compile flags allow fused multiply-adds, so they get another name.
#if defined(__FMA__) || defined(__aarch64__)
#define CONJUGATE_TARGET fused
#else
#define CONJUGATE_TARGET unfused
#endif

// A call would spill the vector registers, so lambdas on vectors are always inlined, as the functions are.
#if defined(__GNUC__)
#define CONJUGATE_INLINE_LAMBDA __attribute__((always_inline))
#else
#define CONJUGATE_INLINE_LAMBDA
#endif

// Between these two, functions are compiled for the named CPU features, whatever the compile flags.
// clang-format off
#define CONJUGATE_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define CONJUGATE_BEGIN_TARGET(features) \
    CONJUGATE_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define CONJUGATE_END_TARGET CONJUGATE_PRAGMA(clang attribute pop)
#else
#define CONJUGATE_BEGIN_TARGET(features) CONJUGATE_PRAGMA(GCC push_options) CONJUGATE_PRAGMA(GCC target(features))
#define CONJUGATE_END_TARGET CONJUGATE_PRAGMA(GCC pop_options)
#endif
// clang-format on

// The same for the formulas over one call's cells, in simd/cells.hpp.
#if CONJUGATE_WIDE_SIMD
#define CONJUGATE_BEGIN_CELL_TARGET CONJUGATE_BEGIN_TARGET("avx2,fma")
#define CONJUGATE_END_CELL_TARGET CONJUGATE_END_TARGET
#else
#define CONJUGATE_BEGIN_CELL_TARGET
#define CONJUGATE_END_CELL_TARGET
#endif

// Clang 18 to 21 count 512-bit registers as a feature of their own, which some drivers turn off.
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define CONJUGATE_AVX512_FEATURES "avx2,fma,avx512f,avx512dq,evex512"
#else
#define CONJUGATE_AVX512_FEATURES "avx2,fma,avx512f,avx512dq"
#endif

// Before a short loop, such as one over a vector's lanes.
#if defined(__GNUC__) && !defined(__CUDACC__)
#define CONJUGATE_UNROLL(times) CONJUGATE_PRAGMA(GCC unroll times)
#else
#define CONJUGATE_UNROLL(times)
#endif
