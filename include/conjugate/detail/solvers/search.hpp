// Searches over whole numbers, which may be integers or doubles as large as 1e300.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <algorithm>

namespace conjugate::detail {

/// Between whole numbers low < high, one of [low, high): the geometric mean if they are doubles of unlike size.
/// Past 2^53 there may be none between, and the result may be `high`.
template <class Point> Point split_point(Point low, Point high) {
    const Point middle = low + (high - low) / 2;
    if constexpr (integer<Point>)
        return middle;
    else
        return floor(high > 4 * (low + 1) ? sqrt(low + 1) * sqrt(high) : middle);
}

/// The least k in [low, high] that passes a monotone test, or high. The cost grows with the log of the guess's error.
template <class Point, class Test> Point least_passing(Point low, Point high, Point guess, Test passes) {
    if (low >= high) return high;
    const auto narrow_at = [&](Point probe) {
        const bool passed = passes(probe);
        if (passed)
            high = probe;
        else
            low = probe + 1;
        return passed;
    };

    // Stride away from the guess until the test's answer changes.
    constexpr int long_stride = 1000; // from here on a double's stride is squared, since the answer can be 1e300 away
    const bool guess_passed = narrow_at(std::clamp<Point>(guess, low, high - 1));
    for (Point stride = 1; stride <= (high - low) / 2; stride *= 2) {
        const bool passed = narrow_at(guess_passed ? high - stride : low + stride - 1);
        if (passed != guess_passed) break;
        if (!integer<Point> && stride > long_stride) stride *= stride;
    }

    constexpr int most_halvings = 80; // enough for the exponent and the digits of a double
    for (int halving = 0; halving < most_halvings && low < high; ++halving) {
        const Point middle = split_point(low, high);
        const Point after_middle = middle + 1;
        const bool none_between = middle == high || after_middle == low;
        if (none_between) break;
        narrow_at(middle);
    }
    return high;
}

} // namespace conjugate::detail
