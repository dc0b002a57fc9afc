// Interpolation by the polynomial through the nearest few points. Boost's interpolators are each built for one fixed
// set of points and one function; here points keep arriving, and one set of weights serves several functions.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <array>

namespace conjugate::detail {

/// Lagrange's weights for a value at x, which lies between the points `below` and `below + 1`.
class local_polynomial {
public:
    static constexpr std::size_t most_points = 6;

    /// `place_of(i)` is the ith of `size` distinct places, in rising order.
    template <class Places>
    local_polynomial(Places place_of, std::size_t size, std::size_t below, double x)
        : points_(smaller(size, most_points)),
          first_(smaller(below + 1 - smaller(below + 1, most_points / 2), size - points_)) {
        for (std::size_t i = 0; i < points_; ++i) {
            double numerator = 1;
            double denominator = 1;
            for (std::size_t j = 0; j < points_; ++j) {
                if (j == i) continue;
                numerator *= x - place_of(first_ + j);
                denominator *= place_of(first_ + i) - place_of(first_ + j);
            }
            weights_[i] = numerator / denominator;
        }
    }

    /// The value at x of the function that is `value_of(i)` at the ith place.
    template <class Values> [[nodiscard]] double of(Values value_of) const {
        double sum = 0;
        for (std::size_t i = 0; i < points_; ++i) sum += weights_[i] * value_of(first_ + i);
        return sum;
    }

private:
    std::size_t points_;
    std::size_t first_;
    std::array<double, most_points> weights_{};
};

} // namespace conjugate::detail
