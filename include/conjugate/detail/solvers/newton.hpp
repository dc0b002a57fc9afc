// Newton's method inside a bracket. Boost's newton_raphson_iterate stops on the root's relative digits, which says
// nothing of a root near 0; this stops on the function's value.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/support/error.hpp>

namespace conjugate::detail {

struct tangent {
    double value;
    double slope;
};

/// Where f falls through 0 in [low, high]: one step on from a point where |f| <= tolerance. f gives a tangent, whose
/// slope may be rough. The bracket is halved in place of a step that would leave it, or that follows a poor one.
/// Where f jumps over 0, or has no root in the bracket, the bracket closes on the jump or on the end.
template <class Function> double newton_root(Function f, double guess, double low, double high, double tolerance) {
    constexpr int most_steps = 400; // over three times what halving alone needs
    const double narrowest = epsilon<double>() * epsilon<double>() * (high - low); // for a bracket that closes on 0
    double x = smaller(larger(guess, low), high);
    double last_size = infinity<double>();
    for (int step = 0; step < most_steps; ++step) {
        const tangent here = f(x);
        if (is_nan(here.value)) break;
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
        if (next == x || high - low <= narrowest + epsilon<double>() * abs(x)) return x;
        x = next;
    }
    fail_to_converge("newton_root");
}

} // namespace conjugate::detail
