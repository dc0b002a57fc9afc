// T(w) = (atanh(v) - v) / v^3 = 1/3 + w/5 + w^2/7 + ..., at w = v^2. With v = (x - y) / (x + y),
// log(x / y) = 2 v (1 + w T(w)), whose leading term can be cancelled on paper.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

// Minimax fits, from tests/reference/coefficients.py.

/// For |v| <= 1/3; off by 5e-17 at most.
inline constexpr std::array atanh_tail_to_third{
    0.3333333333333333,  0.20000000000005141, 0.14285714283878487, 0.11111111336631192,  0.09090895533399851,
    0.07692767310121142, 0.0665730556261063,  0.05998703704734859, 0.044082580430920816, 0.08067689823769887};

/// For |v| <= 1/5; off by 2e-15 at most, which is 6e-17 of the log.
inline constexpr std::array atanh_tail_to_fifth{0.3333333333333333,  0.19999999999770512, 0.14285714396636057,
                                                0.11111093278103347, 0.09092224235238235, 0.07643511163746294,
                                                0.07546163194974097};

/// w T(w), for w <= 1/9.
template <class Real> Real atanh_tail(const std::type_identity_t<Real>& w) {
    if constexpr (std::same_as<Real, double>) {
        return w * polynomial(atanh_tail_to_third, w);
    } else {
        // Derivatives need their terms even at w = 0.
        constexpr int least_divisor = plain_real<Real> ? 3 : 15;
        Real sum(0);
        Real power = w;
        for (int divisor = 3; divisor <= least_divisor || power > epsilon<Real>() * sum; divisor += 2) {
            sum += power / divisor;
            power *= w;
        }
        return sum;
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
