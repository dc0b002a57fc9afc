// Logs of rising factorials and of multinomial coefficients, over unchecked arguments.
#pragma once

#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

/// lgamma(x + n) - lgamma(x), for x > 0 and n >= 0.
template <class Real> tracked<Real> log_rising(const Real& x, const Real& n) {
    log_sum<Real> sum;
    const Real end = x + n;
    sum.add_log(reduced_gamma(end));
    sum.subtract_log(reduced_gamma(x));
    sum.add(Real(n * log(end)));
    sum.add(Real(x * log_growth<Real>(n, x)));
    sum.add(Real(-n));
    return sum.total();
}

/// log(n! / (c_1! ... c_K!)), where the cells sum to n.
template <class Real, class Cells> Real log_arrangements(const Cells& cells, std::int64_t n) {
    log_sum<Real> sum;
    sum.add_log(reduced_factorial(to<Real>(n)));
    for (const auto cell : cells) {
        const auto c = static_cast<std::int64_t>(cell);
        if (c == n) return Real(0);
        if (c == 0) continue;
        sum.subtract_log(reduced_factorial(to<Real>(c)));
        sum.add(Real(to<Real>(c) * log_growth<Real>(to<Real>(n - c), to<Real>(c))));
    }
    return n == 0 ? Real(0) : sum.total().value;
}

template <class Real> Real log_choose(std::int64_t n, std::int64_t k) {
    return log_arrangements<Real>(std::array{k, n - k}, n);
}

} // namespace conjugate::detail
