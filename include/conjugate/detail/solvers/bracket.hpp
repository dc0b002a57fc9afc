// A short bracket for a root, where each value of the function is costly and the range is vast.
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/support/numbers.hpp>

#include <algorithm>

namespace conjugate::detail {

/// Strides from a point, four times as far each time, until f falls through 0 within the last stride. If it does not
/// within `range`, both ends of the result are that end of the range.
template <class Real, class Function>
interval<Real> bracket_from(Function f, Real from, std::type_identity_t<Real> stride, const interval<Real>& range) {
    const int direction = f(from) > 0 ? 1 : -1;
    for (;; stride *= 4) { // it stops at an end of the range
        const Real next = std::clamp<Real>(from + direction * stride, range.lower, range.upper);
        if (next == from || direction * f(next) <= 0) return {smaller(from, next), larger(from, next)};
        from = next;
    }
}

} // namespace conjugate::detail
