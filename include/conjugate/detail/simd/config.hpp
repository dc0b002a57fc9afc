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
#if CONJUGATE_SIMD
#define CONJUGATE_INLINE_LAMBDA __attribute__((always_inline))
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
