// The derivatives of a column's log rising factorials, sum log(alpha (alpha + 1) ... (alpha + c - 1)), in log alpha.
#pragma once

#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/solvers/condensed_counts.hpp>

#include <span>

namespace conjugate::detail {

/// Each factor alpha + i adds r = alpha / (alpha + i) to the derivative. These are sums over the factors.
template <class Real> struct rising_sums {
    Real gradient = 0;    ///< The sum of r, which is the derivative in log alpha.
    Real complement = 0;  ///< The sum of 1 - r. Where alpha is far above the counts, r rounds to 1 but this does not.
    Real information = 0; ///< The sum of r^2, to three digits, which is enough for a Newton step.
};

/// The factors with i below this are summed one by one, and the rest by formulas. From here on the sum of r^2 is close
/// to its integral, and the formulas also take the fractional counts that `condensed` makes.
inline constexpr int first_few_terms = 16;

/// The sums over i = first_few_terms, ..., c - 1, for each count c. With x = alpha + first_few_terms, the sum of
/// 1 / (alpha + i) is digamma(x + length) - digamma(x) = log(1 + length / x) + e(x) - e(x + length), where
/// e(x) = log x - digamma(x).
template <class Real>
rising_sums<Real> rising_sums_by_formula(std::span<const weighted_class<Real>> classes, const Real& alpha) {
    if (classes.empty()) return {};
    const Real x = alpha + first_few_terms;
    const Real over_x = 1 / x;
    // x is so large that a double's fitted e(x) - 1 / 2x can be subtracted plainly, which is quicker than the series.
    const bool is_fitted = std::same_as<Real, double> && x + classes.back().times <= most_in_lane;
    const double excess = is_fitted ? digamma_excess(static_cast<double>(x)) : 0;
    compensated<Real> gradient;
    compensated<Real> complement;
    Real information = 0;
    for (const auto& [times, weight] : classes) {
        const Real length = times - first_few_terms;
        const Real end = x + length;
        const Real ratio = length * over_x;
        const Real growth = log_one_plus<Real>(ratio);
        const Real fall = is_fitted ? alpha * (ratio / (2 * end) + (excess - digamma_excess(static_cast<double>(end))))
                                    : digamma_remainder_fall(alpha, x, length);
        const Real v = length / (x + end);
        const Real deviance =
            ratio <= 1 ? v * (length - 2 * x * atanh_tail<Real>(v * v)) : length - x * growth; // D(x, end)
        gradient += weight * (alpha * growth + fall);
        complement += weight * (first_few_terms * growth + deviance - fall);
        information += weight * (length / (end - 0.5));
    }
    return {gradient.value(), complement.value(), information * (alpha * alpha / (x - 0.5))};
}

/// The sums over i = 0, ..., c - 1, for each count c of a column. The factor alpha + i occurs once in every count above
/// i, so each of the first few is computed once, and multiplied by the number of such counts.
template <class Real>
rising_sums<Real> rising_sums_of(const std::vector<weighted_class<Real>>& column, const Real& alpha) {
    auto counted = column.end(); // the classes from here on are in counts_above
    compensated<Real> large_counts;
    for (; counted != column.begin() && counted[-1].times > first_few_terms; --counted)
        large_counts += counted[-1].categories;
    const rising_sums<Real> rest = rising_sums_by_formula<Real>({counted, column.end()}, alpha);

    rising_sums<Real> few;
    Real counts_above = large_counts.value();
    const Real largest_count = column.empty() ? Real(0) : column.back().times;
    for (auto i = static_cast<int>(floor_within(largest_count, first_few_terms)) - 1; i >= 0; --i) {
        for (; counted != column.begin() && counted[-1].times > i; --counted) counts_above += counted[-1].categories;
        const Real inverse = 1 / (alpha + i);
        const Real r = alpha * inverse;
        few.gradient += counts_above * r;
        few.complement += counts_above * (i * inverse);
        few.information += counts_above * (r * r);
    }
    return {few.gradient + rest.gradient, few.complement + rest.complement, few.information + rest.information};
}

} // namespace conjugate::detail
