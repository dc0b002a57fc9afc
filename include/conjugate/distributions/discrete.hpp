/// @file
/// Tails, quantiles and intervals of the distributions over whole numbers.
///
/// For a binomial, a tail takes constant time, a quantile a few tails, and a densest interval time that grows as
/// log^2 n. For a beta-binomial each takes time linear in n, and throws `std::domain_error` past `max_n_for_tails`.
#pragma once

#include <conjugate/detail/densities/discrete_tails.hpp>
#include <conjugate/detail/support/access.hpp>

namespace conjugate {

/// A Bernoulli, binomial or beta-binomial distribution, or that of the number of categories.
template <class D>
concept discrete_univariate = number<typename D::point_type> && plain_real<typename D::real_type>;

/// An argument for a value of D: a count, or any number if D's own values are real numbers.
template <class X, class D>
concept point_of = std::convertible_to<X, count> ||(real<typename D::point_type>&& number<X>);

/// P(X <= x), with its relative accuracy kept when it is tiny.
template <discrete_univariate D, point_of<D> X> [[nodiscard]] typename D::real_type cdf(const D& d, const X& x) {
    const auto k = detail::to_point<typename D::point_type>("cdf", x);
    const auto tails = detail::tails_anywhere(detail::access::law("cdf", d), k);
    return static_cast<typename D::real_type>(tails.probability(detail::side::lower));
}

/// P(X > x), with its relative accuracy kept when it is tiny.
template <discrete_univariate D, point_of<D> X> [[nodiscard]] typename D::real_type survival(const D& d, const X& x) {
    const auto k = detail::to_point<typename D::point_type>("survival", x);
    const auto tails = detail::tails_anywhere(detail::access::law("survival", d), k);
    return static_cast<typename D::real_type>(tails.probability(detail::side::upper));
}

/// log P(X <= x), which does not underflow.
template <discrete_univariate D, point_of<D> X> [[nodiscard]] typename D::real_type logcdf(const D& d, const X& x) {
    const auto k = detail::to_point<typename D::point_type>("logcdf", x);
    const auto tails = detail::tails_anywhere(detail::access::law("logcdf", d), k);
    return static_cast<typename D::real_type>(tails.log_probability(detail::side::lower));
}

/// log P(X > x), which does not underflow.
template <discrete_univariate D, point_of<D> X>
[[nodiscard]] typename D::real_type logsurvival(const D& d, const X& x) {
    const auto k = detail::to_point<typename D::point_type>("logsurvival", x);
    const auto tails = detail::tails_anywhere(detail::access::law("logsurvival", d), k);
    return static_cast<typename D::real_type>(tails.log_probability(detail::side::upper));
}

/// The least value of the support whose cdf is at least p. An exact tie counts, whatever the rounding.
/// @throws std::domain_error unless p lies in [0, 1].
template <discrete_univariate D>
[[nodiscard]] typename D::point_type quantile(const D& d, const typename D::real_type& p) {
    using Real = typename D::real_type;
    using W = detail::working<Real>;
    detail::check_probability("quantile", "p", p);
    const auto law = detail::access::law("quantile", d);
    return detail::reported(detail::discrete_quantile<Real>(law, detail::side::lower, detail::to<W>(p), W(0)));
}

/// From the (1 - mass) / 2 quantile to the (1 + mass) / 2 quantile. It holds at least that mass.
/// @throws std::domain_error unless the mass lies in [0, 1].
template <discrete_univariate D>
[[nodiscard]] interval<typename D::point_type>
equal_tailed_interval(const D& d, const typename D::real_type& mass = detail::usual_mass<typename D::real_type>()) {
    detail::check_probability("equal_tailed_interval", "mass", mass);
    return detail::central_run(detail::access::law("equal_tailed_interval", d), mass);
}

/// The fewest values that hold at least that mass; of several such runs, the most probable.
/// @throws std::domain_error unless the mass lies in [0, 1], or if the distribution is U-shaped.
template <discrete_univariate D>
[[nodiscard]] interval<typename D::point_type>
highest_density_interval(const D& d, const typename D::real_type& mass = detail::usual_mass<typename D::real_type>()) {
    constexpr const char* function = "highest_density_interval";
    detail::check_probability(function, "mass", mass);
    const auto law = detail::access::law(function, d);
    if (mass == 1) return {law.first(), detail::reported(law.last())};
    const auto peak = law.peak();
    if (!peak)
        detail::fail(function, "the distribution is U-shaped, so its densest region is not one interval; "
                               "use equal_tailed_interval");
    return detail::densest_run(law, *peak, mass);
}

} // namespace conjugate
