// What the library asks of the compiler, and how it keeps files built for different CPUs apart.
#pragma once

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||  \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "conjugate needs IEEE arithmetic, which -ffast-math and its parts break: add -fno-fast-math for this file"
#elif defined(__clang__)
// Clang has no macro for the parts of -ffast-math, but refuses this pragma under them.
// clang-format off
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // conjugate needs IEEE arithmetic: add -fno-fast-math for this file
#pragma float_control(pop)
#pragma clang diagnostic pop
// clang-format on
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "conjugate needs doubles rounded as doubles, which x87 arithmetic does not do: add -msse2 -mfpmath=sse"
#endif

#if !defined(CONJUGATE_NO_SIMD) && defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
#define CONJUGATE_SIMD 1
#else
#define CONJUGATE_SIMD 0
#endif

// The linker keeps one copy of an inline function. Were that the copy from a -march=native file, a plain file would
// run it on CPUs that cannot. So functions carry the compile flags in their symbols. Data and distributions do
// not, and can be passed between such files.
#if defined(__AVX512F__)
#define CONJUGATE_CPU avx512
#elif defined(__AVX2__)
#define CONJUGATE_CPU avx2
#elif defined(__AVX__)
#define CONJUGATE_CPU avx
#elif defined(__SSE3__)
#define CONJUGATE_CPU sse3
#elif defined(__ARM_FEATURE_SVE)
#define CONJUGATE_CPU sve
#else
#define CONJUGATE_CPU baseline
#endif

#define CONJUGATE_PASTE(cpu, simd) for_##cpu##_simd##simd
#define CONJUGATE_TARGET_NAME(cpu, simd) CONJUGATE_PASTE(cpu, simd)
#define CONJUGATE_QUOTE(name) #name
#define CONJUGATE_STRING(name) CONJUGATE_QUOTE(name)

/// The inline namespace of free functions.
#define CONJUGATE_TARGET CONJUGATE_TARGET_NAME(CONJUGATE_CPU, CONJUGATE_SIMD)

/// The same for a member function that computes.
#if defined(__GNUC__)
#define CONJUGATE_PER_TARGET [[gnu::abi_tag(CONJUGATE_STRING(CONJUGATE_TARGET))]]
#else
#define CONJUGATE_PER_TARGET
#endif

/// The same for the copies and moves of a class that owns memory.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CONJUGATE_COPIES_PER_TARGET(Class)                                                                             \
    CONJUGATE_PER_TARGET Class(const Class&) = default;                                                                \
    CONJUGATE_PER_TARGET Class(Class&&) noexcept = default;                                                            \
    CONJUGATE_PER_TARGET Class& operator=(const Class&) = default;                                                     \
    CONJUGATE_PER_TARGET Class& operator=(Class&&) noexcept = default;                                                 \
    CONJUGATE_PER_TARGET ~Class() = default
// NOLINTEND(bugprone-macro-parentheses)
