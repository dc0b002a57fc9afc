// Uniform and normal variates from any standard engine. The standard distributions' algorithms differ between
// libraries, so with them a seed would not mean the same draws everywhere.
#pragma once

#include <conjugate/core/real.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace conjugate {

/// std::uniform_random_bit_generator, without the cost of including <random>.
template <class Engine>
concept random_engine = requires(Engine& engine) {
    { engine() } -> std::unsigned_integral;
    Engine::min() < Engine::max();
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// 64 random bits. Of an engine whose range is no power of 2, only the largest such part is used.
template <class Engine> std::uint64_t random_bits(Engine& engine) {
    constexpr auto span = static_cast<std::uint64_t>(Engine::max() - Engine::min());
    if constexpr (span == ~std::uint64_t{0}) {
        return engine();
    } else {
        constexpr int width = 63 - std::countl_zero(span + 1);
        std::uint64_t bits = 0;
        for (int filled = 0; filled < 64;) {
            const auto draw = static_cast<std::uint64_t>(engine() - Engine::min());
            if (draw >> width != 0) continue;
            bits = bits << width | draw;
            filled += width;
        }
        return bits;
    }
}

/// Uniform on (0, 1), with every digit of Real random but the last, which keeps it from either end.
template <class Real, class Engine> Real uniform(Engine& engine) {
    Real u(0.5);
    for (int left = std::numeric_limits<Real>::digits - 1; left > 0; left -= 52) {
        const int taken = std::min(left, 52);
        const auto digits = static_cast<std::int64_t>(random_bits(engine) >> (64 - taken));
        u = (u + to<Real>(digits)) / to<Real>(std::int64_t{1} << taken);
    }
    return u;
}

/// Standard normal, by Marsaglia's polar method.
template <class Real, class Engine> Real normal(Engine& engine) {
    for (;;) {
        const Real x = 2 * uniform<Real>(engine) - 1;
        const Real y = 2 * uniform<Real>(engine) - 1;
        const Real square = x * x + y * y;
        if (square < 1) return x * sqrt(-2 * log(square) / square);
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
