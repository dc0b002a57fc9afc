// Standard normal variates.
#pragma once

#include <conjugate/detail/samplers/uniform.hpp>

#include <array>
#include <numbers>

namespace conjugate::detail {

/// The ziggurat of Marsaglia and Tsang (2000): layers of equal area that cover exp(-x^2 / 2). The lowest has the tail.
class ziggurat {
public:
    static const ziggurat& instance() {
        static const ziggurat table;
        return table;
    }

    /// Nearly always one draw of the engine: its last bits choose a layer, and its first a point across it.
    template <class Engine> CONJUGATE_INLINE double draw(Engine& engine) const {
        for (int attempt = 0; attempt < most_attempts; ++attempt) {
            const std::uint64_t bits = random_bits(engine);
            const auto layer = static_cast<std::size_t>(bits % layers);
            const double across = (static_cast<double>(static_cast<std::int64_t>(bits) >> 11) + 0.5) * 0x1p-52;
            const double x = across * widths_[layer];
            if (abs(x) < widths_[layer + 1]) [[likely]]
                return x;
            if (layer == 0) return std::copysign(draw_tail(engine), x);
            if (is_under_curve(layer, x, engine)) return x;
        }
        refuse_engine();
    }

private:
    static constexpr std::size_t layers = 256;
    static constexpr double tail_from = 3.6541528853610088; // at which that many layers just reach the top

    static double height(double x) { return exp(-x * x / 2); }

    ziggurat() {
        const double tail_area = sqrt(std::numbers::pi / 2) * std::erfc(tail_from / std::numbers::sqrt2);
        const double area = tail_from * height(tail_from) + tail_area;
        widths_[0] = area / height(tail_from);
        widths_[1] = tail_from;
        for (std::size_t i = 1; i + 1 < layers; ++i)
            widths_[i + 1] = sqrt(-2 * log(height(widths_[i]) + area / widths_[i]));
    }

    template <class Engine> CONJUGATE_NOINLINE bool is_under_curve(std::size_t layer, double x, Engine& engine) const {
        const double bottom = height(widths_[layer]);
        return bottom + uniform<double>(engine) * (height(widths_[layer + 1]) - bottom) < height(x);
    }

    /// Marsaglia's (1964) rejection from an exponential.
    template <class Engine> CONJUGATE_NOINLINE static double draw_tail(Engine& engine) {
        for (int attempt = 0; attempt < most_attempts; ++attempt) {
            const double excess = -log(uniform<double>(engine)) / tail_from;
            const double level = -log(uniform<double>(engine));
            if (2 * level > excess * excess) return tail_from + excess;
        }
        refuse_engine();
    }

    std::array<double, layers + 1> widths_{}; // the half-width of each layer, and a last 0
};

} // namespace conjugate::detail
