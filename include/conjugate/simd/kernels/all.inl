// The kernel source. simd/kernels.hpp includes it once for each instruction set, inside that set's namespace.

/// The first argument of every kernel.
struct kernels {};

// clang-format off
#include <conjugate/special/lanewise.inl>
#include <conjugate/simd/kernels/arrays.inl>
#include <conjugate/simd/kernels/densities.inl>
#include <conjugate/simd/kernels/variates.inl>
// clang-format on
