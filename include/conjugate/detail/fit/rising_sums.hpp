// The derivatives of a column's log rising factorials, sum log(alpha (alpha + 1) ... (alpha + c - 1)), in log alpha.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/solvers/condensed_counts.hpp>

namespace conjugate::detail {

/// Sums of r = alpha / (alpha + i) over some i.
template <class Real> struct rising_sums {
    Real score = 0;       ///< of r: the derivative in log alpha
    Real complement = 0;  ///< of 1 - r, which keeps its digits where alpha dwarfs i and the score does not
    Real information = 0; ///< of r^2, to three digits, which is enough for a Newton step
};

/// alpha (e(x) - e(x + length)), for x of 16 or more. In a double, only the leading 1 / 2x needs care.
template <class Real> inline Real fall_over_stretch(const Real& alpha, const Real& x, const Real& length) {
    if constexpr (std::same_as<Real, double>) {
        if (x + length <= largest_fitted)
            return alpha * (length / (2 * x * (x + length)) + (digamma_excess(x) - digamma_excess(x + length)));
    }
    return digamma_remainder_fall(alpha, x, length);
}

/// Over i = begin, ..., end - 1. Past the first few, the ends need not be whole.
template <class Real>
CONJUGATE_INLINE rising_sums<Real> rising_sums_between(const Real& alpha, const Real& begin, const Real& end) {
    constexpr int first_few = 16; // from this i on, r^2 is nearly its integral
    rising_sums<Real> sums;
    Real i = begin;
    for (; i < end && (i < first_few || end - i == 1); i += 1) {
        const Real inverse = 1 / (alpha + i);
        sums.score += alpha * inverse;
        sums.complement += i * inverse;
        sums.information += (alpha * inverse) * (alpha * inverse);
    }
    if (i >= end) return sums;

    // The rest at once, by digamma(x + length) - digamma(x) = log(1 + length / x) + e(x) - e(x + length).
    const Real x = alpha + i;
    const Real length = end - i;
    const Real growth = log_one_plus<Real>(length / x);
    const Real fall = fall_over_stretch(alpha, x, length);
    const Real deviance =
        length > 2 * x ? Real(length - x * growth) : -minus_deviance<Real>(x, {x + length, 1, -length}).value;
    sums.score += alpha * growth + fall;
    sums.complement += i * growth + deviance - fall;
    sums.information += alpha * alpha * length / ((x - 0.5) * (x + length - 0.5));
    return sums;
}

/// Over each count c of a column, and i < c. The terms between two counts belong to every count above them.
template <class Real>
rising_sums<Real> rising_sums_of(const std::vector<weighted_class<Real>>& column, const Real& alpha) {
    compensated<Real> score;
    compensated<Real> complement;
    Real information = 0;
    compensated<Real> counts_above;
    for (std::size_t left = column.size(); left > 0; --left) {
        const Real begin = left > 1 ? column[left - 2].times : Real(0);
        const rising_sums<Real> part = rising_sums_between(alpha, begin, column[left - 1].times);
        counts_above += column[left - 1].categories;
        score += counts_above.value() * part.score;
        complement += counts_above.value() * part.complement;
        information += counts_above.value() * part.information;
    }
    return {score.value(), complement.value(), information};
}

} // namespace conjugate::detail
