// The kernel source. Each instruction set includes it inside its own namespace.

/// The first argument of every kernel.
struct kernels {};

// clang-format off
#include <conjugate/detail/simd/lanewise.ipp>
#include <conjugate/detail/simd/kernels/arrays.ipp>
#include <conjugate/detail/simd/kernels/densities.ipp>
#include <conjugate/detail/simd/kernels/quantiles.ipp>
#include <conjugate/detail/simd/kernels/variates.ipp>
// clang-format on
