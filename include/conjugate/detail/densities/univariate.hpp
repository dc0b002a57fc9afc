// From a distribution of one number to its law. discrete_tails.hpp says what a discrete law has. A continuous law has
// tails_at(x) for any number x, and quantile(side, p), the point with that chance on that side of it.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/detail/densities/discrete_tails.hpp>
#include <conjugate/detail/support/access.hpp>

namespace conjugate::detail {

template <class D>
concept has_discrete_law = requires(const D& d) {
    access::law("", d).peak();
};

template <class D, class X> auto tails_of(const char* function, const D& d, const X& x) {
    if constexpr (has_discrete_law<D>) {
        return tails_anywhere(access::law(function, d), to_point<typename D::point_type>(function, x));
    } else {
        const auto point = to<typename D::point_type>(x);
        check_number(function, "x", point);
        return access::law(function, d).tails_at(to<working<typename D::point_type>>(point));
    }
}

template <class D, class Real>
typename D::point_type quantile_of(const char* function, const D& d, side s, const Real& p) {
    using W = working<Real>;
    if constexpr (has_discrete_law<D>)
        return reported(discrete_quantile<Real>(access::law(function, d), s, to<W>(p), W(0)));
    else
        return static_cast<Real>(access::law(function, d).quantile(s, to<W>(p)));
}

/// The interval between two points, which rounding may have swapped, as the type Result.
template <class Result, class Real> interval<Result> interval_between(const Real& one, const Real& other) {
    return {static_cast<Result>(smaller(one, other)), static_cast<Result>(larger(one, other))};
}

/// Keeps the three within what is possible, and widens the interval to hold the value.
inline estimate bounded(const estimate& raw, double least = -infinity<double>(), double most = infinity<double>()) {
    const double value = std::clamp(raw.value, least, most);
    return {value, std::clamp(raw.lower, least, value), std::clamp(raw.upper, value, most)};
}

template <class D, class Real>
interval<typename D::point_type> central_interval_of(const char* function, const D& d, const Real& mass) {
    using W = working<Real>;
    const auto& law = access::law(function, d);
    const W tail = (1 - to<W>(mass)) / 2;
    if constexpr (has_discrete_law<D>) {
        const W slack = rounding_of_mass<Real>() / 2;
        return {reported(discrete_quantile<Real>(law, side::lower, tail, slack)),
                reported(discrete_quantile<Real>(law, side::upper, tail, slack))};
    } else {
        const W lower = law.quantile(side::lower, tail);
        return interval_between<Real>(lower, mass == 0 ? lower : law.quantile(side::upper, tail));
    }
}

} // namespace conjugate::detail
