// Values that know when their terms have cancelled, and the retry in more digits that this allows.
// A formula is a generic lambda, whose argument only names the type to compute in.
#pragma once

#include <conjugate/detail/arithmetic/double_double.hpp>

namespace conjugate::detail {

/// Terms may be this many times 1 + |result| before a double result risks an error of 1e-14.
inline constexpr double tolerated_cancellation = 16;

#include <conjugate/detail/arithmetic/tracked.ipp>

/// Kept out of line, so that the usual path stays short.
template <class Real, class Formula> CONJUGATE_RARELY_CALLED Real in_more_digits(Formula formula) {
    return static_cast<Real>(formula(wider<Real>()).value);
}

/// The first attempt's value or, if its terms have cancelled, the formula's in more digits.
template <class Real, class Formula>
inline Real retried_if_cancelled(const tracked<Real>& first, Formula formula,
                                 [[maybe_unused]] double cancellation = tolerated_cancellation) {
    if constexpr (!std::same_as<wider<Real>, Real>) {
        if (first.magnitude > first.tolerated(cancellation)) return in_more_digits<Real>(formula);
    }
    return first.value;
}

/// The formula's value in Real, or in more digits if its terms cancel or its counts do not fit.
template <class Real, class Formula>
inline Real accurately(Formula formula, std::int64_t largest_count = 0, double cancellation = tolerated_cancellation) {
    if (!holds_exactly<Real>(largest_count)) return in_more_digits<Real>(formula);
    return retried_if_cancelled(formula(Real()), formula, cancellation);
}

} // namespace conjugate::detail
