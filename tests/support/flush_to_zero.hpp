// The CPU mode in which subnormal numbers are read and written as 0. Linking with -ffast-math sets it.
#pragma once

#include <cstdint>
#include <limits>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

inline bool has_subnormals() {
    const volatile double least_normal = std::numeric_limits<double>::min();
    const volatile double half = least_normal / 2;
    return half > 0;
}

/// Sets the mode for as long as it lives, on x86 and Arm.
class flush_to_zero {
public:
    flush_to_zero() { write(saved_ | mode_bits); }
    ~flush_to_zero() { write(saved_); }
    flush_to_zero(const flush_to_zero&) = delete;
    flush_to_zero& operator=(const flush_to_zero&) = delete;

private:
#if defined(__SSE2__)
    static constexpr std::uint32_t mode_bits = 0x8040;
    static std::uint32_t read() { return _mm_getcsr(); }
    static void write(std::uint32_t control) { _mm_setcsr(control); }
#elif defined(__aarch64__) && !defined(__clang__)
    static constexpr std::uint32_t mode_bits = 1U << 24;
    static std::uint32_t read() { return __builtin_aarch64_get_fpcr(); }
    static void write(std::uint32_t control) { __builtin_aarch64_set_fpcr(control); }
#elif defined(__arm__)
    static constexpr std::uint32_t mode_bits = 1U << 24;
    static std::uint32_t read() { return __builtin_arm_get_fpscr(); }
    static void write(std::uint32_t control) { __builtin_arm_set_fpscr(control); }
#else
    static constexpr std::uint32_t mode_bits = 0;
    static std::uint32_t read() { return 0; }
    static void write(std::uint32_t /*control*/) {}
#endif

    std::uint32_t saved_ = read();
};
