// The kernel source. simd/kernels.hpp includes it once for each instruction set, inside that set's namespace.

/// The first argument of every kernel.
struct kernels {};

// clang-format off
#include <conjugate/simd/kernels/lanes.inl>
#include <conjugate/simd/kernels/functions.inl>
#include <conjugate/simd/kernels/densities.inl>
#include <conjugate/simd/kernels/variates.inl>
// clang-format on
