// Tails, quantiles and intervals, written once for the distributions over a run of whole numbers.
#pragma once

#include <conjugate/detail/densities/cell_moments.hpp>
#include <conjugate/detail/arithmetic/tails.hpp>

#include <algorithm>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Specialised for each such distribution, and made from (function name, distribution). It has
///   point, argument       the types of a value that it returns and that it takes
///   first(), last()       the ends of the support
///   tails_at(k)           P(X <= k) and P(X > k), for first() <= k < last()
///   log_mass(k)           for k in the support
///   peak()                a most probable value; nothing if the mass dips in the middle
///   guess(side, p)        a value near the one with that tail
template <class Distribution> struct discrete_law;

template <class Distribution> using point_of = typename discrete_law<Distribution>::point;

template <class Distribution>
concept discrete = number<point_of<Distribution>> && plain_real<typename Distribution::real_type>;

/// The least k in [low, high] that passes a monotone test, or high. The cost grows with the log of the guess's error.
template <class Point, class Test> Point least_passing(Point low, Point high, Point guess, Test passes) {
    const auto narrow = [&](Point probe) {
        const bool passed = passes(probe);
        (passed ? high : low) = passed ? probe : probe + 1;
        return passed;
    };
    if (low < high) { // stride away from the guess until the test's answer changes
        const bool downwards = narrow(std::clamp<Point>(guess, low, high - 1));
        for (Point stride = 1; stride <= (high - low) / 2; stride *= 2) {
            if (narrow(downwards ? high - stride : low + stride - 1) != downwards) break;
            if constexpr (!integer<Point>) {
                if (stride > 1e3) stride *= stride; // the answer can be 1e300 away
            }
        }
    }
    while (low < high) {
        Point middle = low + (high - low) / 2;
        if constexpr (!integer<Point>) {
            middle = floor(high > 4 * (low + 1) ? sqrt(low + 1) * sqrt(high) : middle);
            if (middle == high || (middle == low && low + 1 == low)) break; // past 2^53, with nothing between
        }
        narrow(middle);
    }
    return high;
}

template <class Law, class Point> auto tails_anywhere(const Law& law, Point k) {
    using Tails = decltype(law.tails_at(k));
    if (k < law.first()) return Tails::empty(side::lower);
    return k < law.last() ? law.tails_at(k) : Tails::empty(side::upper);
}

inline std::int64_t to_point(const char* /*function*/, count k) {
    return k.negative() ? -1 : k.within(count::max) ? k.value() : count::max;
}

template <class Distribution, class Argument> auto tails_of(const char* function, const Distribution& d, Argument k) {
    return tails_anywhere(discrete_law<Distribution>(function, d), to_point(function, k));
}

/// How far a computed tail may miss p and still count as reaching it, so that an exact tie is not lost to rounding.
template <class Real> Real tie_allowance(const Real& p) { return 32 * epsilon<Real>() * std::min<Real>(p, 1 - p); }

/// The least k with P(X <= k) >= p (side::lower), or with P(X > k) <= p (side::upper), as Real rounds them.
template <class Real, class Law> typename Law::point discrete_quantile(const Law& law, side s, const working<Real>& p) {
    using W = working<Real>;
    if (p == 0 || p == 1) return (p == 0) == (s == side::lower) ? law.first() : law.last();
    return least_passing(law.first(), law.last(), law.guess(s, p), [&](typename Law::point k) {
        const W tail(static_cast<Real>(tails_anywhere(law, k).probability(s)));
        return s == side::lower ? tail >= p - tie_allowance(p) : tail <= p + tie_allowance(p);
    });
}

/// The most probable run of width + 1 values. Sliding it right gains for as long as what enters outweighs what leaves.
template <class Law, class Point> interval<Point> heaviest_run(const Law& law, Point peak, Point width) {
    const Point earliest = std::max<Point>(law.first(), peak - width);
    const Point latest = std::max(earliest, std::min<Point>(peak, law.last() - width));
    const Point start = least_passing(earliest, latest, earliest,
                                      [&](Point k) { return law.log_mass(k) >= law.log_mass(k + width + 1); });
    return {start, start + width};
}

/// Support without end is searched as far as this; a result here stands for infinity.
inline constexpr double endless = 1e300;

template <class Point> Point reported(Point k) {
    if constexpr (!integer<Point>) {
        if (k >= endless) return infinity<Point>();
    }
    return k;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// P(X <= x)
template <detail::discrete D>
[[nodiscard]] typename D::real_type cdf(const D& d, typename detail::discrete_law<D>::argument x) {
    return static_cast<typename D::real_type>(detail::tails_of("cdf", d, x).probability(detail::side::lower));
}

/// P(X > x)
template <detail::discrete D>
[[nodiscard]] typename D::real_type survival(const D& d, typename detail::discrete_law<D>::argument x) {
    return static_cast<typename D::real_type>(detail::tails_of("survival", d, x).probability(detail::side::upper));
}

template <detail::discrete D>
[[nodiscard]] typename D::real_type logcdf(const D& d, typename detail::discrete_law<D>::argument x) {
    return static_cast<typename D::real_type>(detail::tails_of("logcdf", d, x).log_probability(detail::side::lower));
}

template <detail::discrete D>
[[nodiscard]] typename D::real_type logsurvival(const D& d, typename detail::discrete_law<D>::argument x) {
    return static_cast<typename D::real_type>(
        detail::tails_of("logsurvival", d, x).log_probability(detail::side::upper));
}

/// The least value of the support with cdf >= p.
template <detail::discrete D> [[nodiscard]] detail::point_of<D> quantile(const D& d, const typename D::real_type& p) {
    detail::check_probability("quantile", "p", p);
    const detail::discrete_law<D> law("quantile", d);
    return detail::reported(detail::discrete_quantile<typename D::real_type>(law, detail::side::lower, p));
}

/// From the (1 - mass) / 2 quantile to the (1 + mass) / 2 quantile. It holds at least that mass.
template <detail::discrete D>
[[nodiscard]] interval<detail::point_of<D>> equal_tailed_interval(const D& d, const typename D::real_type& mass) {
    using Real = typename D::real_type;
    detail::check_probability("equal_tailed_interval", "mass", mass);
    const detail::discrete_law<D> law("equal_tailed_interval", d);
    const detail::working<Real> tail = (1 - detail::working<Real>(mass)) / 2;
    return {detail::reported(detail::discrete_quantile<Real>(law, detail::side::lower, tail)),
            detail::reported(detail::discrete_quantile<Real>(law, detail::side::upper, tail))};
}

/// The fewest values that hold at least that mass; of several such runs, the most probable.
template <detail::discrete D>
[[nodiscard]] interval<detail::point_of<D>> highest_density_interval(const D& d, const typename D::real_type& mass) {
    using W = detail::working<typename D::real_type>;
    using Point = detail::point_of<D>;
    constexpr const char* function = "highest_density_interval";
    detail::check_probability(function, "mass", mass);
    const detail::discrete_law<D> law(function, d);
    if (mass == 1) return {law.first(), detail::reported(law.last())};
    const std::optional<Point> peak = law.peak();
    if (!peak)
        detail::fail(function, "the distribution is U-shaped, so its densest region is not one interval; "
                               "use equal_tailed_interval");

    const W outside = 1 - W(mass);
    const Point width = detail::least_passing<Point>(0, law.last() - law.first(), 0, [&](Point tried) {
        const interval<Point> run = detail::heaviest_run(law, *peak, tried);
        return detail::tails_anywhere(law, run.lower - 1).probability(detail::side::lower) +
                   detail::tails_anywhere(law, run.upper).probability(detail::side::upper) <=
               outside + detail::tie_allowance(outside);
    });
    const interval<Point> run = detail::heaviest_run(law, *peak, width);
    return {run.lower, detail::reported(run.upper)};
}

} // namespace conjugate::inline CONJUGATE_TARGET
