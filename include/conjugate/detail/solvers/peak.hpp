// The peak of a log-density, and the normal curve of Laplace's approximation there. Boost's Brent search needs a
// bracket, and gives no width.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/support/error.hpp>

#include <algorithm>

namespace conjugate::detail {

struct fitted_peak {
    double place;
    double width;        // the standard deviation of the normal curve that fits it
    double log_mass = 0; // of that curve, up to a constant
};

/// The peak of f uphill of a guess, from parabolas through three points. It is accepted once the middle point is the
/// highest, and the points are about a standard deviation apart.
template <class Function> fitted_peak climb(Function f, const fitted_peak& guess) {
    constexpr int most_steps = 500;
    constexpr double widest = 2; // a little more than the logistic curve's 1.4
    double v = guess.place;
    double step = guess.width;
    double longest_step = widest; // it falls whenever a step spans the peak, so that the search cannot cycle
    double middle = f(v);
    for (int round = 0; round < most_steps; ++round) {
        const double rise = f(v + step) - middle;
        const double fall = middle - f(v - step);
        const double curvature = larger(fall - rise, step * step / (widest * widest)); // in units of the step
        const double shift = (rise + fall) / 2 / curvature;                            // to the parabola's vertex
        const double width = step / sqrt(curvature);
        if (abs(shift) <= 1) {
            if (step <= 2 * width && smaller(width, longest_step) <= 4 * step)
                return {v + shift * step, width, middle + curvature * shift * shift / 2 + log(width)};
            if (step > width) longest_step = step / 2;
        }
        // Go to the best of the vertex and the three points.
        double move = std::clamp(shift * step, -widest, widest);
        double reached = f(v + move);
        if (const double at_neighbour = middle + larger(rise, -fall); reached < larger(middle, at_neighbour)) {
            move = at_neighbour > middle ? std::copysign(step, shift) : 0;
            reached = larger(middle, at_neighbour);
        }
        v += move;
        middle = reached;
        step = smaller(larger(std::clamp(width, step / 8, 4 * step), abs(move) / 2), longest_step);
    }
    fail_to_converge("climb");
}

} // namespace conjugate::detail
