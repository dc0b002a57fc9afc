// log B, for two shapes and for many. Three lgamma calls cancel; log(boost::math::beta) underflows.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/simd/paired.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// With A = a + 1, B = b + 1 and S = a + b + 1, Stirling's formula gives
///   a log(A/S) + b log(B/S) + log(2 pi (AB/S) (1/a + 1/b)^2) / 2 - 1 + delta(A) + delta(B) - delta(S).
template <class Real> inline Real log_beta_of(const Real& a, const Real& b) {
    const auto [small, large] = in_order(a, b);
#if CONJUGATE_SIMD
    if constexpr (std::same_as<Real, double>) {
        if (small >= least_in_lane && large <= most_in_lane) [[likely]] {
            const double_pair shapes{a, b};
            const double_pair parts = paired::log_beta_part(shapes, double_pair{b, a});
            const double spread = (a + 1) * (b + 1) * ((a + b) * (a + b)) / ((a + b + 1) * ((a * b) * (a * b)));
            return log(two_pi<Real>() * spread) / 2 + (parts[0] + parts[1] - (stirling_remainder<Real>(a + b + 1) + 1));
        }
    }
#endif
    const Real lead = small / (large + 1); // S / (large + 1) - 1, even where S overflows
    const Real powers = small * log_one_plus<Real>(large / (small + 1)) + large * log_one_plus<Real>(lead);
    const Real root =
        (log(two_pi<Real>()) + log((small + 1) / (1 + lead))) / 2 + log_one_plus<Real>(small / large) - log(small);
    const Real remainders =
        stirling_remainder<Real>(a + 1) + stirling_remainder<Real>(b + 1) - stirling_remainder<Real>(a + b + 1);
    return (root + (remainders - 1)) - powers;
}

/// Adds sign * (lgamma(x) - x log x + x), for x > 0.
template <class Real> void add_gamma_residue(log_sum<Real>& sum, int sign, const Real& x) {
    const factorial_parts<Real> parts(x);
    const Real stretch = parts.base / x * two_pi<Real>();
    sum.add(Real(sign * parts.rest));
    if (is_finite(stretch)) return sign > 0 ? sum.add_half_log(stretch, x) : sum.add_half_log(x, stretch);
    sum.add(Real(sign * (log(two_pi<Real>()) / 2 - log(x))));
}

/// Adds sign * (log(x!) - x log x + x), for x >= 0.
template <class Real> void add_factorial_residue(log_sum<Real>& sum, int sign, const Real& x) {
    const factorial_parts<Real> parts(x);
    const Real inverse(1 / two_pi<Real>());
    sum.add(Real(sign * parts.rest));
    sign > 0 ? sum.add_half_log(parts.base, inverse) : sum.add_half_log(inverse, parts.base);
}

template <class Real> void check_total_shape(const char* function, const Real& total) {
    if (!is_finite(total)) fail(function, "the shapes must have a finite sum, but it is ", total);
}

template <class Real> inline void check_shape_pair(const char* function, const Real& alpha, const Real& beta) {
    check_shape(function, "alpha", alpha);
    check_shape(function, "beta", beta);
    check_total_shape<Real>(function, alpha + beta);
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// log(Gamma(a) Gamma(b) / Gamma(a + b)), for a, b > 0.
template <number A, number B> [[nodiscard]] detail::promoted<A, B> log_beta(const A& a, const B& b) {
    using Real = detail::promoted<A, B>;
    using W = detail::working<Real>;
    const W first = detail::to<W>(a);
    const W second = detail::to<W>(b);
    detail::check_shape("log_beta", "a", first);
    detail::check_shape("log_beta", "b", second);
    return static_cast<Real>(detail::log_beta_of(first, second));
}

/// log(Gamma(alpha_1) ... Gamma(alpha_K) / Gamma(alpha_1 + ... + alpha_K)), for alphas > 0.
template <number_list List = std::initializer_list<double>>
[[nodiscard]] detail::promoted<detail::element<List>> log_multivariate_beta(const List& alphas) {
    using Real = detail::promoted<detail::element<List>>;
    const auto shapes = detail::checked_shapes<Real>("log_multivariate_beta", alphas);
    detail::check_total_shape("log_multivariate_beta", detail::exact_sum<detail::working<Real>>(shapes).hi);
    if (shapes.size() == 1) return Real(0);
    return static_cast<Real>(detail::accurately<Real>([&]<class W>(W) {
        const auto total = detail::exact_sum<W>(shapes);
        detail::log_sum<W> sum;
        detail::add_gamma_residue(sum, -1, total.hi);
        for (const Real& shape : shapes) {
            const W alpha = detail::to<W>(shape);
            detail::add_gamma_residue(sum, +1, alpha);
            sum.add(W(alpha * detail::log_share<W>(alpha, total.without(alpha))));
        }
        return sum.total();
    }));
}

} // namespace conjugate::inline CONJUGATE_TARGET
