/// @file
/// Logs of rising factorials, and of binomial and multinomial coefficients.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate {

/// The log of the rising factorial x (x + 1) ... (x + n - 1).
///
/// It is not computed as lgamma(x + n) - lgamma(x), which loses every digit once x dwarfs n.
/// @param x The first factor.
/// @param n The number of factors.
/// @throws std::domain_error unless x is positive and finite, and n is at least 0.
/// @cost Constant.
template <number X> [[nodiscard]] common_real<X> log_rising_factorial(const X& x, count n) {
    using Real = common_real<X>;
    const Real start = detail::to<Real>(x);
    detail::check_shape("log_rising_factorial", "x", start);
    const std::int64_t steps = detail::checked_count("log_rising_factorial", "n", n);
    return static_cast<Real>(detail::log_rising(detail::to<detail::working<Real>>(start), steps));
}

/// log(n! / (k! (n - k)!)): the log of the number of ways to choose k of n.
/// @throws std::domain_error unless 0 <= k <= n.
/// @cost Constant.
template <real Real = double> [[nodiscard]] Real log_binomial_coefficient(count n, count k) {
    const std::int64_t total = detail::checked_count("log_binomial_coefficient", "n", n);
    const std::int64_t chosen = detail::checked_count("log_binomial_coefficient", "k", k);
    if (chosen > total) detail::fail("log_binomial_coefficient", "k must be at most n = ", total, ", but is ", chosen);
    return static_cast<Real>(detail::log_choose<detail::working<Real>>(total, chosen));
}

/// log((c_1 + ... + c_K)! / (c_1! ... c_K!)): the log of the number of sequences with these counts.
/// @param cells A `counts`, or any other list of integers.
/// @throws std::domain_error if one is negative, or their total is past 2^63 - 1.
/// @cost Linear in the list.
template <real Real = double, integer_list List = std::initializer_list<std::int64_t>>
[[nodiscard]] Real log_multinomial_coefficient(List&& cells) {
    const auto& list = detail::readable(cells);
    const std::int64_t total = detail::checked_total("log_multinomial_coefficient", "counts", list);
    return static_cast<Real>(detail::log_arrangements<detail::working<Real>>(list, total));
}

} // namespace conjugate
