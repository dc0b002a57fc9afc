// Logs of rising factorials, and of binomial and multinomial coefficients.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// lgamma(x + n) - lgamma(x), for x > 0 and n >= 0.
template <class Real> estimate<Real> log_rising(const Real& x, const Real& n) {
    log_sum<Real> sum;
    const Real end = x + n;
    add_gamma_residue(sum, +1, end);
    add_gamma_residue(sum, -1, x);
    sum.add(Real(n * log(end)));
    sum.add(Real(x * log_growth<Real>(n, x)));
    sum.add(Real(-n));
    return sum.total();
}

/// log(n! / (c_1! ... c_K!)), where the cells sum to n.
template <class Real, class Cells> estimate<Real> log_arrangements(const Cells& cells, std::int64_t n) {
    log_sum<Real> sum;
    add_factorial_residue(sum, +1, to<Real>(n));
    for (const auto cell : cells) {
        const auto c = static_cast<std::int64_t>(cell);
        if (c == n) return Real(0);
        if (c == 0) continue;
        add_factorial_residue(sum, -1, to<Real>(c));
        sum.add(Real(to<Real>(c) * log_growth<Real>(to<Real>(n - c), to<Real>(c))));
    }
    return n == 0 ? estimate<Real>(Real(0)) : sum.total();
}

template <class Real> estimate<Real> log_choose(std::int64_t n, std::int64_t k) {
    return log_arrangements<Real>(std::array{k, n - k}, n);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// log(x (x + 1) ... (x + n - 1)), for x > 0.
/// Not lgamma(x + n) - lgamma(x), which loses every digit once x dwarfs n.
template <number X> [[nodiscard]] detail::promoted<X> log_rising_factorial(const X& x, count n) {
    using Real = detail::promoted<X>;
    const Real start = detail::to<Real>(x);
    detail::check_shape("log_rising_factorial", "x", start);
    const std::int64_t steps = n.checked("log_rising_factorial", "n");
    if (steps == 0) return Real(0);
    return static_cast<Real>(
        detail::accurately<Real>([&]<class W>(W) { return detail::log_rising(W(start), detail::to<W>(steps)); }));
}

/// log(n! / (k! (n - k)!)), for k <= n.
template <real Real = double> [[nodiscard]] Real log_binomial_coefficient(count n, count k) {
    const std::int64_t total = n.checked("log_binomial_coefficient", "n");
    const std::int64_t chosen = k.checked("log_binomial_coefficient", "k");
    if (chosen > total) detail::fail("log_binomial_coefficient", "k must be at most n = ", total, ", but is ", chosen);
    return static_cast<Real>(detail::log_choose<detail::working<Real>>(total, chosen).value);
}

/// log((c_1 + ... + c_K)! / (c_1! ... c_K!)), for `counts` or any other list of integers.
template <real Real = double, integer_list List = std::initializer_list<std::int64_t>>
[[nodiscard]] Real log_multinomial_coefficient(const List& cells) {
    const std::int64_t total = detail::checked_total("log_multinomial_coefficient", "counts", cells);
    return static_cast<Real>(detail::log_arrangements<detail::working<Real>>(cells, total).value);
}

} // namespace conjugate::inline CONJUGATE_TARGET
