// A costly smooth function, sampled once and interpolated from then on. Boost's chebyshev_transform needs FFTW.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <array>
#include <numbers>

namespace conjugate::detail {

class chebyshev_piece {
public:
    static constexpr std::size_t size = 20;
    using samples = std::array<double, size>;

    /// Where to sample a function on [begin, end].
    static double node(double begin, double end, std::size_t j) {
        return begin + (end - begin) * (1 + cosine(1, j)) / 2;
    }

    chebyshev_piece(double begin, double end, const samples& values) : begin_(begin), end_(end) {
        const double level = values[size / 2]; // taken out first, so that it adds no rounding error
        for (std::size_t n = 0; n < size; ++n)
            for (std::size_t j = 0; j < size; ++j) c_[n] += (values[j] - level) * cosine(n, j) * (2.0 / size);
        c_[0] = c_[0] / 2 + level;
    }

    [[nodiscard]] double end() const { return end_; }

    /// The last coefficients, which bound the error when the series is converging.
    [[nodiscard]] double error() const { return abs(c_[size - 1]) + abs(c_[size - 2]); }

    /// Clenshaw's recurrence.
    double operator()(double x) const {
        const double t = (2 * x - begin_ - end_) / (end_ - begin_);
        double next = 0;
        double after = 0;
        for (std::size_t n = size - 1; n > 0; --n) {
            const double current = (c_[n] - after) + 2 * t * next;
            after = next;
            next = current;
        }
        return c_[0] + (t * next - after);
    }

private:
    /// cos(pi n (j + 1/2) / size)
    static double cosine(std::size_t n, std::size_t j) {
        return std::cos(std::numbers::pi * static_cast<double>(n * (2 * j + 1) % (4 * size)) / (2 * size));
    }

    double begin_;
    double end_;
    samples c_{};
};

} // namespace conjugate::detail
