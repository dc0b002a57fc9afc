// Uniform variates from any engine. The standard distributions' algorithms differ between libraries, so
// with them a seed would not mean the same draws everywhere.
#pragma once

#include <conjugate/core/random_engine.hpp>
#include <conjugate/detail/support/error.hpp>

#include <bit>
#include <cstdint>

namespace conjugate::detail {

/// Each rejection method accepts half of its attempts or more, so a random engine never needs this many.
inline constexpr int most_attempts = 1000;

[[noreturn]] inline void refuse_engine() {
    fail("sample", "the engine is not random: ", most_attempts, " attempts in a row were rejected");
}

/// The `width` random bits of an engine whose range holds 2^width values or more.
template <class Engine> std::uint64_t bits_of_one_draw(Engine& engine, int width) {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const auto draw = static_cast<std::uint64_t>(engine() - (Engine::min)());
        if (draw >> width == 0) return draw;
    }
    refuse_engine();
}

/// 64 random bits. Of an engine whose range is no power of 2, only the largest such part is used.
template <class Engine> inline std::uint64_t random_bits(Engine& engine) {
    const auto span = static_cast<std::uint64_t>((Engine::max)() - (Engine::min)());
    if (span == ~std::uint64_t{0}) return static_cast<std::uint64_t>(engine());
    const int width = larger(63 - std::countl_zero(span + 1), 1);
    std::uint64_t bits = 0;
    for (int filled = 0; filled < 64; filled += width) bits = bits << width | bits_of_one_draw(engine, width);
    return bits;
}

/// Uniform on (0, 1), with every digit of Real random but the last, which keeps it from either end.
template <class Real, class Engine> inline Real uniform(Engine& engine) {
    constexpr int bits_at_a_time = 52; // what every real type converts exactly
    Real u(0.5);
    for (int left = std::numeric_limits<Real>::digits - 1; left > 0; left -= bits_at_a_time) {
        const int taken = smaller(left, bits_at_a_time);
        const auto digits = static_cast<std::int64_t>(random_bits(engine) >> (64 - taken));
        u = (u + to<Real>(digits)) / to<Real>(std::int64_t{1} << taken);
    }
    return u;
}

} // namespace conjugate::detail
