/// @file
/// What every distribution of one number has: tails, quantiles and an interval. Any other has a standard deviation too.
///
/// A tail takes constant time for a Beta or a binomial, and time linear in the distinct scores for a mean score. A
/// quantile takes a few tails. For a beta-binomial each takes time linear in n, and throws `std::domain_error` past
/// `max_n_for_tails`.
#pragma once

#include <conjugate/detail/densities/univariate.hpp>

namespace conjugate {

/// A Beta, a mean score, a Bernoulli, binomial or beta-binomial distribution, or that of the number of categories.
template <class D>
concept univariate = number<typename D::point_type> && plain_real<typename D::real_type>;

/// An argument for a value of D: a count, or any number if D's own values are real numbers.
template <class X, class D>
concept point_of = std::convertible_to<X, count> ||
    (real<typename D::point_type> && (number<X> || std::convertible_to<X, typename D::point_type>));

/// P(X <= x), with its relative accuracy kept when it is tiny.
/// @throws std::domain_error if x is NaN.
template <univariate D, point_of<D> X> [[nodiscard]] typename D::real_type cdf(const D& d, const X& x) {
    return static_cast<typename D::real_type>(detail::tails_of("cdf", d, x).probability(detail::side::lower));
}

/// P(X > x), with its relative accuracy kept when it is tiny.
/// @throws std::domain_error if x is NaN.
template <univariate D, point_of<D> X> [[nodiscard]] typename D::real_type survival(const D& d, const X& x) {
    return static_cast<typename D::real_type>(detail::tails_of("survival", d, x).probability(detail::side::upper));
}

/// log P(X <= x), which does not underflow.
/// @throws std::domain_error if x is NaN.
template <univariate D, point_of<D> X> [[nodiscard]] typename D::real_type logcdf(const D& d, const X& x) {
    return static_cast<typename D::real_type>(detail::tails_of("logcdf", d, x).log_probability(detail::side::lower));
}

/// log P(X > x), which does not underflow.
/// @throws std::domain_error if x is NaN.
template <univariate D, point_of<D> X> [[nodiscard]] typename D::real_type logsurvival(const D& d, const X& x) {
    const auto tails = detail::tails_of("logsurvival", d, x);
    return static_cast<typename D::real_type>(tails.log_probability(detail::side::upper));
}

/// The least value of the support whose cdf is at least p. An exact tie counts, whatever the rounding.
/// @throws std::domain_error unless p lies in [0, 1].
template <univariate D> [[nodiscard]] typename D::point_type quantile(const D& d, const typename D::real_type& p) {
    detail::check_probability("quantile", "p", p);
    return detail::quantile_of("quantile", d, detail::side::lower, p);
}

/// The least value of the support whose survival is at most q. It serves where 1 - q would round to 1.
/// @throws std::domain_error unless q lies in [0, 1].
template <univariate D>
[[nodiscard]] typename D::point_type upper_quantile(const D& d, const typename D::real_type& q) {
    detail::check_probability("upper_quantile", "q", q);
    return detail::quantile_of("upper_quantile", d, detail::side::upper, q);
}

/// The quantile of 1/2.
template <univariate D> [[nodiscard]] typename D::point_type median(const D& d) {
    return detail::quantile_of("median", d, detail::side::lower, typename D::real_type(0.5));
}

/// From the (1 - mass) / 2 quantile to the (1 + mass) / 2 quantile. It holds at least that mass.
/// @throws std::domain_error unless the mass lies in [0, 1].
template <univariate D>
[[nodiscard]] interval<typename D::point_type>
equal_tailed_interval(const D& d, const typename D::real_type& mass = detail::usual_mass<typename D::real_type>()) {
    detail::check_probability("equal_tailed_interval", "mass", mass);
    return detail::central_interval_of("equal_tailed_interval", d, mass);
}

/// The least and the greatest possible value. A binomial whose p is 0 has only the value 0.
/// @cost Constant.
template <univariate D> [[nodiscard]] interval<typename D::point_type> support(const D& d) {
    return equal_tailed_interval(d, typename D::real_type(1));
}

/// The root of the variance, or of each category's, for any distribution that has one.
template <class D>
requires requires(const D& d) {
    typename D::real_type;
    variance(d);
}
[[nodiscard]] auto standard_deviation(const D& d) {
    using std::sqrt;
    auto spread = variance(d);
    if constexpr (number<decltype(spread)>)
        spread = sqrt(spread);
    else
        for (auto& each : spread) each = sqrt(each);
    return spread;
}

} // namespace conjugate
