#pragma once

#include <conjugate/detail/simd/paired.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// log(Gamma(u + d) Gamma(u + n) / (Gamma(u) Gamma(u + n + d))), for u > 0 and n, d >= 0: what n draws lose in
/// evidence when a Dirichlet's total shape grows from u to u + d. With q = n d / (u (u + n + d)), it is
///   (u - 1/2) log(1 + q) - d log(1 + n / (u + d)) - n log(1 + d / (u + n)) + four Stirling remainders,
/// where no term is more than a few times the sum.
template <class Real> Real log_dilution(const Real& u, const Real& n, const Real& d) {
    if (n == 0 || d == 0) return Real(0);
    const Real log_q = log_one_plus<Real>(n / (u + n + d) * (d / u));
    if (u < 1) return log_dilution<Real>(u + 1, n, d) - log_q;
#if CONJUGATE_SIMD
    if constexpr (std::same_as<Real, double>) {
        if (u + n + d <= 1e18) [[likely]] { // the same, with the terms that are symmetric in n and d as a pair
            const double_pair added{n, d};
            const double_pair pair = paired::stirling_remainder(u + added) -
                                     2 * added * paired::half_log_growth(double_pair{d, n}, u + added);
            const double_pair ends = paired::stirling_remainder(double_pair{u, u + n + d});
            return (u - 0.5) * log_q + (pair[0] + pair[1]) - (ends[0] + ends[1]);
        }
    }
#endif
    const Real remainders = (stirling_remainder<Real>(u + d) - stirling_remainder<Real>(u)) +
                            (stirling_remainder<Real>(u + n) - stirling_remainder<Real>(u + n + d));
    return (u - 0.5) * log_q - d * log_one_plus<Real>(n / (u + d)) - n * log_one_plus<Real>(d / (u + n)) + remainders;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
