// The quotient of four gamma functions behind every ratio of K categories to k.
#pragma once

#include <conjugate/detail/gamma/stirling.hpp>

namespace conjugate::detail {

/// log(Gamma(u + d) Gamma(u + n) / (Gamma(u) Gamma(u + n + d))), for u > 0 and n, d >= 0: what n draws lose in
/// evidence when a Dirichlet's total shape grows from u to u + d. With q = n d / (u (u + n + d)), it is
///   (u - 1/2) log(1 + q) - d log(1 + n / (u + d)) - n log(1 + d / (u + n)) + four Stirling remainders,
/// where no term is more than a few times the sum.
template <class Real> Real log_labelled_ratio(const Real& u, const Real& n, const Real& d) {
    if (n == 0 || d == 0) return Real(0);
    const Real log_q = log_one_plus<Real>(n / (u + n + d) * (d / u));
    if (u < 1) return log_labelled_ratio<Real>(u + 1, n, d) - log_q;
    const Real remainders = (stirling_remainder<Real>(u + d) - stirling_remainder<Real>(u)) +
                            (stirling_remainder<Real>(u + n) - stirling_remainder<Real>(u + n + d));
    return (u - 0.5) * log_q - d * log_one_plus<Real>(n / (u + d)) - n * log_one_plus<Real>(d / (u + n)) + remainders;
}

} // namespace conjugate::detail
