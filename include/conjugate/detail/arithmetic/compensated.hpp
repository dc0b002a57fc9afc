// Sums that keep their rounding errors.
#pragma once

#include <conjugate/detail/arithmetic/rounding_errors.hpp>

namespace conjugate::detail {

#include <conjugate/detail/arithmetic/compensated.ipp>

/// The sum of a list, with hi correctly rounded.
template <class Real, class Range> compensated<Real> exact_sum(const Range& values) {
    compensated<Real> sum;
    for (const auto& value : values) sum += to<Real>(value);
    const Real rounded = sum.value();
    return {rounded, is_finite(rounded) ? sum.without(rounded) : Real(0)};
}

} // namespace conjugate::detail
