// Which of this build's vector kernels this CPU can run.
#pragma once

#include <conjugate/detail/simd/config.hpp>

#include <string_view>

namespace conjugate::detail {

/// In rising order: a CPU that runs one runs those before it. `portable` is 128 bits wide: SSE2 or NEON.
enum class isa { scalar, portable, avx2, avx512 };

inline isa best_isa() {
#if CONJUGATE_WIDE_SIMD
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
    if (set == isa::avx512) return "avx512";
    if (set == isa::avx2) return "avx2";
    if (set == isa::scalar) return "scalar";
#if defined(__aarch64__)
    return "neon";
#else
    return "sse2";
#endif
}

} // namespace conjugate::detail
