/// @file
/// The log of the beta function, of two shapes and of many.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate {

/// log B(a, b) = log(Gamma(a) Gamma(b) / Gamma(a + b)).
///
/// It is not computed as three `lgamma` calls, which cancel at large shapes.
/// @param a, b The shapes.
/// @throws std::domain_error unless both are positive and finite.
/// @cost Constant.
template <number A, number B> [[nodiscard]] common_real<A, B> log_beta(const A& a, const B& b) {
    using Real = common_real<A, B>;
    const auto first = detail::to<detail::working<Real>>(a);
    const auto second = detail::to<detail::working<Real>>(b);
    detail::check_shape("log_beta", "a", first);
    detail::check_shape("log_beta", "b", second);
    return static_cast<Real>(detail::log_beta_of(first, second));
}

/// log B(alpha) = log(Gamma(alpha_1) ... Gamma(alpha_K) / Gamma(alpha_1 + ... + alpha_K)).
/// @param alphas One or more shapes.
/// @throws std::domain_error unless each is positive, and their sum is finite.
/// @cost Linear in the list.
template <number_list List = std::initializer_list<double>>
[[nodiscard]] common_real<element_of<List>> log_multivariate_beta(List&& alphas) {
    using Real = common_real<element_of<List>>;
    using W = detail::working<Real>;
    const auto shapes = detail::checked_shapes<Real>("log_multivariate_beta", detail::readable(alphas));
    const auto total = detail::exact_sum<W>(shapes);
    detail::check_total_shape("log_multivariate_beta", total.hi);
    return static_cast<Real>(detail::log_multivariate_beta_of(shapes, total));
}

} // namespace conjugate
