// The kernel source. Each instruction set includes it inside its own namespace.

/// The first argument of every kernel.
struct kernels {};

CONJUGATE_INLINE vec fused_multiply_add(vec a, vec b, vec c) { return multiply_add(a, b, c); }

// clang-format off
#include <conjugate/detail/simd/lanewise.ipp>
#include <conjugate/detail/simd/kernels/arrays.ipp>
#include <conjugate/detail/simd/kernels/densities.ipp>
#include <conjugate/detail/simd/kernels/quantiles.ipp>
#include <conjugate/detail/simd/kernels/variates.ipp>
// clang-format on
