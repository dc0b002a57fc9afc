// The one way in to the kernels. Their source is compiled once for each instruction set, over the few operations that
// differ between them.
#pragma once

#include <conjugate/detail/simd/instruction_sets.hpp>
#include <conjugate/detail/simd/kernels/arguments.hpp>
#include <conjugate/detail/simd/kernels/avx2.hpp>
#include <conjugate/detail/simd/kernels/avx512.hpp>
#include <conjugate/detail/simd/kernels/portable.hpp>
#include <conjugate/detail/simd/kernels/quiet_exceptions.hpp>

namespace conjugate::detail {

/// Calls use(kernels), whose type leads argument-dependent lookup to that instruction set's kernels.
/// For isa::scalar it does nothing.
template <class Use> void with_kernels(isa set, [[maybe_unused]] Use use) {
    if (set == isa::scalar) return;
#if CONJUGATE_SIMD
    const quiet_exceptions quiet;
    if (set == isa::portable) use(portable::kernels{});
#endif
#if CONJUGATE_WIDE_SIMD
    if (set == isa::avx2) use(avx2::kernels{});
    if (set == isa::avx512) use(avx512::kernels{});
#endif
}

} // namespace conjugate::detail
