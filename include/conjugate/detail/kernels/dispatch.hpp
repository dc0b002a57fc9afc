// The one way in to the array kernels. Their source is compiled once for each instruction set.
#pragma once

#include <conjugate/detail/gamma/lanes.hpp>
#include <conjugate/detail/gamma/stirling.hpp>
#include <conjugate/detail/simd/avx2.hpp>
#include <conjugate/detail/simd/avx512.hpp>
#include <conjugate/detail/simd/portable.hpp>
#include <conjugate/detail/simd/quiet_exceptions.hpp>

namespace conjugate::detail {

/// Eight xoshiro256++ generators (Blackman and Vigna 2021), as word[w][lane]. There are eight on every instruction
/// set, so that a seed means the same stream.
struct lane_generators {
    static constexpr std::size_t lanes = 8;
    std::array<std::array<std::uint64_t, lanes>, 4> word;
};

/// With more columns, the plain sum in dirichlet_kernel would lose digits.
inline constexpr std::size_t most_kernel_columns = 32;

// NOLINTBEGIN(readability-duplicate-include)
#if CONJUGATE_SIMD
namespace portable::inline CONJUGATE_TARGET {
#include <conjugate/detail/kernels/all.ipp>
} // namespace portable::inline CONJUGATE_TARGET
#endif

#if CONJUGATE_WIDE_SIMD
CONJUGATE_BEGIN_AVX2
namespace avx2 {
#include <conjugate/detail/kernels/all.ipp>
} // namespace avx2
CONJUGATE_END_TARGET

CONJUGATE_BEGIN_AVX512
namespace avx512 {
#include <conjugate/detail/kernels/all.ipp>
} // namespace avx512
CONJUGATE_END_TARGET
#endif
// NOLINTEND(readability-duplicate-include)

/// Calls use(kernels), whose members are that instruction set's kernels. For isa::scalar it does nothing.
template <class Use, class Unused = void> void with_kernels(isa set, [[maybe_unused]] Use use) {
    if (set == isa::scalar) return;
#if CONJUGATE_SIMD
    const quiet_exceptions quiet;
    if (set == isa::portable) use(portable::kernels<Unused>{});
#endif
#if CONJUGATE_WIDE_SIMD
    if (set == isa::avx2) use(avx2::kernels<Unused>{});
    if (set == isa::avx512) use(avx512::kernels<Unused>{});
#endif
}

} // namespace conjugate::detail
