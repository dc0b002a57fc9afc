// Stops the build under flags that would give wrong answers: compensated sums need each operation as written, and the
// edges of a density need infinities and NaN.
#pragma once

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||  \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "conjugate needs IEEE arithmetic, which -ffast-math and its parts break: add -fno-fast-math for this file"
#elif defined(__clang__)
// Clang has no macro for the parts of -ffast-math. On x86 it refuses this pragma under most of them.
// clang-format off
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // conjugate needs IEEE arithmetic: add -fno-fast-math for this file
#pragma float_control(pop)
#pragma clang diagnostic pop
// clang-format on

#if __has_attribute(error)
namespace conjugate::detail {

__attribute__((error("conjugate needs IEEE arithmetic, which -ffast-math and its parts, such as -fno-honor-nans, "
                     "break: add -fno-fast-math for this file"))) void
refuse_unsafe_arithmetic();

/// The other parts show in what the optimiser claims to know of an unknown x. Under IEEE rules it knows none of this,
/// and the calls are dropped.
[[gnu::used]] static void probe_the_optimiser(double x) {
    if (__builtin_constant_p(__builtin_isnan(x))) refuse_unsafe_arithmetic();
    if (__builtin_constant_p(__builtin_isinf(x + 1))) refuse_unsafe_arithmetic();
    if (__builtin_constant_p((x + 1) - x)) refuse_unsafe_arithmetic();
    if (__builtin_constant_p(__builtin_bit_cast(long long, x / 3) ^ __builtin_bit_cast(long long, x*(1.0 / 3))))
        refuse_unsafe_arithmetic();
}

} // namespace conjugate::detail
#endif
#endif

#if defined(__FLT_EVAL_METHOD__) && __FLT_EVAL_METHOD__ == 2
#error "conjugate needs doubles rounded as doubles, which x87 arithmetic does not do: add -msse2 -mfpmath=sse"
#endif
