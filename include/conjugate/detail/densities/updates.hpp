// The shapes of a belief that weighs its data, or forgets some of them.
#pragma once

#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

/// `total_shape` is the prior's, and n is the number of draws.
template <class Real>
void check_weight(const char* function, const Real& weight, const working<Real>& total_shape, std::int64_t n) {
    if (!(weight >= 0 && is_finite(weight))) fail(function, "weight must be finite and not negative, but is ", weight);
    if (!is_finite(static_cast<Real>(total_shape + weight * to<working<Real>>(n))))
        fail(function, "weight must leave the shapes a finite sum, but is ", weight, " for each of ", n, " draws");
}

template <class Real> Real updated_shape(const Real& alpha, const Real& weight, std::int64_t c) {
    return static_cast<Real>(alpha + weight * to<working<Real>>(c));
}

/// prior + factor (belief - prior), as a sum of positive terms. It is exact at a factor of 0 or 1.
template <class Real> Real discounted_shape(const Real& belief, const Real& prior, const Real& factor) {
    const auto kept = to<working<Real>>(factor);
    const auto shape = static_cast<Real>(kept * belief + (1 - kept) * prior);
    if constexpr (plain_real<Real>) // rounding must not carry it past either, or a prior would not stay itself
        return smaller(larger(shape, smaller(belief, prior)), larger(belief, prior));
    else
        return shape;
}

} // namespace conjugate::detail
