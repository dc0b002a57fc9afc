// A short bracket for a root, where each value of the function is costly and the range is vast.
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/support/numbers.hpp>

#include <algorithm>

namespace conjugate::detail {

/// Strides from `start`, four times as far each time, until f falls through 0 within the last stride. If it does not
/// within `range`, both ends of the result are that end of the range.
template <class Function>
interval<double> bracket_from(Function f, double start, double stride, const interval<double>& range) {
    const double direction = f(start) > 0 ? 1 : -1;
    for (double from = start;; stride *= 4) { // NOLINT(cert-flp30-c): it stops at an end of the range
        const double next = std::clamp(from + direction * stride, range.lower, range.upper);
        if (next == from || direction * f(next) <= 0) return {smaller(from, next), larger(from, next)};
        from = next;
    }
}

} // namespace conjugate::detail
