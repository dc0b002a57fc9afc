// Tails, quantiles and intervals, written once for the distributions over a run of whole numbers.
// Each supplies a "law", which has:
//   point, real_type      the type of its values, and the type that it computes in
//   first(), last()       the ends of the support
//   tails_at(k)           P(X <= k) and P(X > k), for first() <= k < last()
//   log_mass(k)           for k in the support
//   peak()                a most probable value; nothing if the mass dips in the middle
//   guess(side, p)        a value near the one with that tail, for p <= 1/2
#pragma once

#include <conjugate/core/interval.hpp>
#include <conjugate/detail/arithmetic/tails.hpp>
#include <conjugate/detail/solvers/search.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

/// Support without end is searched as far as this; a result here stands for infinity.
inline constexpr double endless = 1e300;

template <class Point> Point reported(Point k) {
    if constexpr (!integer<Point>) {
        if (k >= endless) return infinity<Point>();
    }
    return k;
}

/// The whole number at or below an argument, or the nearest that lies beyond any support.
template <class Point, class X> Point to_point([[maybe_unused]] const char* function, const X& x) {
    if constexpr (integer<Point>) {
        const count k = x;
        if (k.negative()) return -1;
        return k.within(count::max) ? k.value() : count::max;
    } else {
        const auto value = static_cast<double>(to<common_real<X>>(x));
        check_number(function, "K", value);
        return floor(value);
    }
}

template <class Law> tails<typename Law::real_type> tails_anywhere(const Law& law, typename Law::point k) {
    if (k < law.first()) return tails<typename Law::real_type>::empty(side::lower);
    return k < law.last() ? law.tails_at(k) : tails<typename Law::real_type>::empty(side::upper);
}

/// p, moved to side s by as much as a computed tail may miss it, so that an exact tie is not lost to rounding.
/// A tail is the exponential of a log, so its relative error grows with the size of that log.
template <class W> W allowing_for_ties(const W& p, side s) {
    constexpr int tail_error_in_epsilons = 32;
    const W tail = smaller<W>(p, 1 - p);
    const W error = tail_error_in_epsilons * epsilon<W>() * larger<W>(W(1), -log(tail));
    const W change = s == side::lower ? W(-error) : error;
    return tail == p ? W(p * (1 + change)) : W(p + tail * change); // a tiny p times its change would underflow
}

/// A mass such as 0.9999 is off by up to half of its last digit, which is a large part of what it leaves outside.
template <class Real> working<Real> rounding_of_mass() { return to<working<Real>>(epsilon<Real>()) / 4; }

/// The least k with P(X <= k) >= p (side::lower), or with P(X > k) <= p (side::upper), as Real rounds them.
/// p itself may be off by `slack`.
template <class Real, class Law, class W = typename Law::real_type>
typename Law::point discrete_quantile(const Law& law, side s, const std::type_identity_t<W>& p,
                                      const std::type_identity_t<W>& slack) {
    if (p == 0 || p == 1) return (p == 0) == (s == side::lower) ? law.first() : law.last();
    const W goal = allowing_for_ties(p, s);
    const auto guess = 2 * p > 1 ? law.guess(opposite(s), 1 - p) : law.guess(s, p);
    return least_passing(law.first(), law.last(), guess, [&](typename Law::point k) -> bool {
        const W tail = to<W>(static_cast<Real>(tails_anywhere(law, k).probability(s)));
        return s == side::lower ? tail >= goal - slack : tail <= goal + slack;
    });
}

/// The most probable run of width + 1 values. Sliding it right gains for as long as what enters outweighs what leaves.
template <class Law, class Point> interval<Point> heaviest_run(const Law& law, Point peak, Point width) {
    const Point earliest = larger<Point>(law.first(), peak - width);
    const Point latest = larger(earliest, smaller<Point>(peak, law.last() - width));
    const Point centred = peak - static_cast<Point>(floor(to<double>(width) / 2));
    const Point start = least_passing(earliest, latest, centred,
                                      [&](Point k) { return law.log_mass(k) >= law.log_mass(k + width + 1); });
    return {start, start + width};
}

/// The fewest values around the peak that hold a mass below 1.
template <class Real, class Law, class Point>
interval<Point> densest_run(const Law& law, Point peak, const Real& mass) {
    using W = typename Law::real_type;
    const W outside = 1 - to<W>(mass);
    const W most_outside = outside < 1 ? W(allowing_for_ties(outside, side::upper) + rounding_of_mass<Real>()) : W(2);
    const Point central_width = law.guess(side::upper, outside / 2) - law.guess(side::lower, outside / 2);
    const Point width = least_passing<Point>(0, law.last() - law.first(), central_width, [&](Point tried) -> bool {
        const interval<Point> run = heaviest_run(law, peak, tried);
        const W below = tails_anywhere(law, run.lower - 1).probability(side::lower);
        return below + tails_anywhere(law, run.upper).probability(side::upper) <= most_outside;
    });
    const interval<Point> run = heaviest_run(law, peak, width);
    return {run.lower, reported(run.upper)};
}

} // namespace conjugate::detail
