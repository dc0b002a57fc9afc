// T(w) = (atanh(v) - v) / v^3 = 1/3 + w/5 + w^2/7 + ..., at w = v^2. With v = (x - y) / (x + y),
// log(x / y) = 2 v (1 + w T(w)), whose leading term can be cancelled on paper.
#pragma once

#include <conjugate/detail/arithmetic/polynomials.hpp>

namespace conjugate::detail {

/// w T(w), for w <= 1/9.
template <class Real> inline Real atanh_tail(const std::type_identity_t<Real>& w) {
    if constexpr (std::same_as<Real, double>) {
        return w * split_horner<double>(atanh_tail_to_third, w);
    } else {
        constexpr int least_terms = plain_real<Real> ? 1 : 7; // derivatives need their terms even at w = 0
        constexpr int most_terms = 2 * std::numeric_limits<Real>::digits10; // each gains nearly a digit
        Real sum(0);
        Real power = w;
        for (int term = 1; term <= most_terms; ++term) {
            if (term > least_terms && power <= epsilon<Real>() * sum) break;
            sum += power / (2 * term + 1);
            power *= w;
        }
        return sum;
    }
}

} // namespace conjugate::detail
