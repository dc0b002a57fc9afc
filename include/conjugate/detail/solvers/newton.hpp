// Newton's method inside a bracket. Boost's newton_raphson_iterate stops on the root's relative digits, which says
// nothing of a root near 0; this stops on the function's value.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::detail {

struct tangent {
    double value;
    double slope;
};

/// Where f falls through 0 in [low, high]: one step on from a point where |f| <= tolerance. f gives a tangent, whose
/// slope may be rough. The bracket is halved in place of a step that would leave it, or that follows a poor one.
template <class Function> double newton_root(Function f, double guess, double low, double high, double tolerance) {
    constexpr int most_steps = 200; // over twice what halving alone needs
    double x = smaller(larger(guess, low), high);
    double last_size = infinity<double>();
    for (int step = 0; step < most_steps; ++step) {
        const tangent here = f(x);
        if (here.value > 0)
            low = x;
        else
            high = x;
        const double size = abs(here.value);
        const bool stays_inside = size < -here.slope * (high - low);
        const double stepped = stays_inside ? x - here.value / guarded(here.slope) : x;
        if (size <= tolerance) return stepped;
        const bool is_converging = stays_inside && 2 * size < last_size;
        last_size = is_converging ? size : infinity<double>();
        const double next = is_converging ? stepped : low + (high - low) / 2;
        if (next == x) break;
        x = next;
    }
    return x;
}

} // namespace conjugate::detail
