// Which vector kernels this build has, and which of them this CPU can run.
#pragma once

#include <conjugate/detail/platform/config.hpp>

#include <string_view>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// In rising order: a CPU that runs one runs those before it. `portable` is 128 bits wide: SSE2 or NEON.
enum class isa { scalar, portable, avx2, avx512 };

inline isa best_isa() {
#if CONJUGATE_SIMD && defined(__x86_64__)
    static const isa best = [] {
        __builtin_cpu_init(); // in case this runs before main
        if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return isa::portable;
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") ? isa::avx512 : isa::avx2;
    }();
    return best;
#else
    return CONJUGATE_SIMD ? isa::portable : isa::scalar;
#endif
}

constexpr std::string_view name_of(isa set) {
#if defined(__aarch64__)
    if (set == isa::portable) return "neon";
#endif
    return set == isa::avx512 ? "avx512" : set == isa::avx2 ? "avx2" : set == isa::portable ? "sse2" : "scalar";
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
