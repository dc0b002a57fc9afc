/// @file
/// What the distributions over whole numbers have, beyond distributions/univariate.hpp.
#pragma once

#include <conjugate/distributions/univariate.hpp>

namespace conjugate {

/// A Bernoulli, binomial or beta-binomial distribution, or that of the number of categories.
template <class D>
concept discrete_univariate = univariate<D> && detail::has_discrete_law<D>;

/// The fewest values that hold at least that mass; of several such runs, the most probable.
/// @throws std::domain_error unless the mass lies in [0, 1], or if the distribution is U-shaped.
/// @cost For a binomial it grows as log^2 n, and for a beta-binomial as n.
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
