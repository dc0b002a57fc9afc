// The derivatives of a column's log rising factorials, sum log(alpha (alpha + 1) ... (alpha + c - 1)), in log alpha.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/solvers/condensed_counts.hpp>

#include <algorithm>
#include <span>

namespace conjugate::detail {

/// Each factor alpha + i adds r = alpha / (alpha + i) to the derivative. These are sums over the factors.
template <class Real> struct rising_sums {
    Real score = 0;       ///< The sum of r, which is the derivative in log alpha.
    Real complement = 0;  ///< The sum of 1 - r. Where alpha is far above the counts, r rounds to 1 but this does not.
    Real information = 0; ///< The sum of r^2, to three digits, which is enough for a Newton step.
};

/// The factors with i below this are summed one by one, and the rest by formulas. From here on the sum of r^2 is close
/// to its integral, and the formulas also take the fractional counts that `condensed` makes.
inline constexpr int first_few_terms = 16;

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// rising_sums_by_formula, below: the score, its complement and the information.
template <class Classes>
std::array<double, 3> rising_sums_from(const Classes& classes, double alpha, double first_term) {
    const vec x = splat(alpha + first_term);
    compensated<vec> score{};
    compensated<vec> complement{};
    vec information{};
    for (std::size_t first = 0; first < classes.size(); first += lanes) {
        vec length = splat(1);
        vec weight{};
        CONJUGATE_UNROLL(8)
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (first + lane >= classes.size()) break;
            set_lane(length, lane, classes[first + lane].times - first_term);
            set_lane(weight, lane, classes[first + lane].categories);
        }
        const vec growth = 2 * half_log_growth(length, x);
        const vec fall = alpha * remainder_fall_over(x, length);
        const vec deviance = -log_saddle<saddle::mass>(x, x + length, -length).value;
        score += weight * (alpha * growth + fall);
        complement += weight * (first_term * growth + deviance - fall);
        information += weight * (alpha * alpha * length / ((x - 0.5) * (x + length - 0.5)));
    }
    return {sum_of_lanes(score.value()), sum_of_lanes(complement.value()), sum_of_lanes(information)};
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// The sums over i = first_term, ..., c - 1, for each count c. With x = alpha + first_term, the sum of
/// 1 / (alpha + i) is digamma(x + length) - digamma(x) = log(1 + length / x) + e(x) - e(x + length), where
/// e(x) = log x - digamma(x).
template <class Real>
rising_sums<Real> rising_sums_by_formula(std::span<const weighted_class<Real>> classes, const Real& alpha,
                                         int first_term) {
    if (classes.empty()) return {};
    if constexpr (has_lane_form<Real>) {
        if (suit_cell_lanes(alpha, alpha + classes.back().times)) {
            const auto [score, complement, information] = across_cells::rising_sums_from(classes, alpha, first_term);
            return {score, complement, information};
        }
    }
    const Real x = alpha + first_term;
    compensated<Real> score;
    compensated<Real> complement;
    Real information = 0;
    for (const auto& [times, weight] : classes) {
        const Real length = times - first_term;
        const Real growth = log_one_plus<Real>(length / x);
        const Real fall = digamma_remainder_fall(alpha, x, length);
        const Real deviance = -minus_deviance<Real>(x, {x + length, 1, -length}).value;
        score += weight * (alpha * growth + fall);
        complement += weight * (first_term * growth + deviance - fall);
        information += weight * (alpha * alpha * length / ((x - 0.5) * (x + length - 0.5)));
    }
    return {score.value(), complement.value(), information};
}

/// The sums over i = 0, ..., c - 1, for each count c of a column. The factor alpha + i occurs once in every count above
/// i, so each of the first few is computed once, and multiplied by the number of such counts.
template <class Real>
rising_sums<Real> rising_sums_of(const std::vector<weighted_class<Real>>& column, const Real& alpha) {
    if (alpha >= first_few_terms && !column.empty() && column.front().times > first_few_terms)
        return rising_sums_by_formula<Real>(column, alpha, 0); // the formulas hold from the first factor on

    auto counted = column.end(); // the classes from here on are in counts_above
    compensated<Real> large_counts;
    for (; counted != column.begin() && counted[-1].times > first_few_terms; --counted)
        large_counts += counted[-1].categories;
    const rising_sums<Real> rest = rising_sums_by_formula<Real>({counted, column.end()}, alpha, first_few_terms);

    rising_sums<Real> few;
    Real counts_above = large_counts.value();
    const Real largest_count = column.empty() ? Real(0) : column.back().times;
    for (auto i = static_cast<int>(floor_within(largest_count, first_few_terms)) - 1; i >= 0; --i) {
        for (; counted != column.begin() && counted[-1].times > i; --counted) counts_above += counted[-1].categories;
        const Real inverse = 1 / (alpha + i);
        const Real r = alpha * inverse;
        few.score += counts_above * r;
        few.complement += counts_above * (i * inverse);
        few.information += counts_above * (r * r);
    }
    return {few.score + rest.score, few.complement + rest.complement, few.information + rest.information};
}

} // namespace conjugate::detail
