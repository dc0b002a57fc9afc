// The Beta density in saddle-point form: its value at the mean, times what it loses on the way from there.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/simd/paired.hpp>

#include <algorithm>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// A point x of [0, 1] with y = 1 - x. The smaller of the two is exact, so both ends are resolved alike.
template <class Real> struct unit_point {
    Real x;
    Real y;

    static unit_point at(const Real& x) { return {x, 1 - x}; }
    [[nodiscard]] unit_point mirrored() const { return {y, x}; }
};

template <int Less, class Real>
[[gnu::noinline]] estimate<Real> log_saddle_each(Real s, Real f, Real total, unit_point<Real> at, Real gap) {
    return log_saddle<Less>(s, {total, at.x, gap}) + log_saddle<Less>(f, {total, at.y, -gap});
}

/// The two deviances of successes s and failures f from their expectations at a point: (s + f) x and (s + f) y.
template <int Less, class Real>
inline estimate<Real> log_saddle_pair(const Real& s, const Real& f, const Real& total, const unit_point<Real>& at,
                                      const Real& gap) {
#if CONJUGATE_SIMD
    if constexpr (std::same_as<Real, double>) {
        if (std::min({s, f, at.x, at.y}) >= least_in_lane && total <= most_in_lane) [[likely]] {
            const auto [value, size] =
                paired::log_saddle<Less>(double_pair{s, f}, total * double_pair{at.x, at.y}, double_pair{gap, -gap});
            return {value[0] + value[1], size[0] + size[1]};
        }
    }
#endif
    return log_saddle_each<Less>(s, f, total, at, gap);
}

/// s - (s + f) x, rounded only at the end.
template <class Real>
inline Real gap_at(const Real& s, const Real& f, const extended<Real>& total, const unit_point<Real>& at) {
    return at.x <= at.y ? total.taken_from(s, at.x) : Real(-total.taken_from(f, at.y));
}

/// The shapes, and the normaliser: the density at the mean is (a + b) sqrt(spread) e^rest.
template <class Real> struct beta_density {
    Real a;
    Real b;
    extended<Real> total;
    Real spread;
    Real rest;

    [[gnu::always_inline]] beta_density(const Real& first, const Real& second)
        : a(first), b(second), total(extended<Real>{first} + second), spread(0), rest(0) {
        const auto [least, most] = in_order(a, b);
        const factorial_parts<Real> small(least);
        const factorial_parts<Real> large(most);
        const factorial_parts<Real> both(total.hi);
        spread = small.base < 1e100 && large.base < 1e200 ? Real(both.base / (two_pi<Real>() * small.base * large.base))
                                                          : Real(both.base / large.base / two_pi<Real>() / small.base);
        rest = both.rest - large.rest - small.rest;
    }

    [[nodiscard]] beta_density mirrored() const {
        beta_density other = *this;
        other.a = b;
        other.b = a;
        return other;
    }

    [[nodiscard]] Real gap(const unit_point<Real>& at) const { return gap_at(a, b, total, at); }

    [[nodiscard]] estimate<Real> log_at_mean() const {
        const Real square = total.hi * total.hi * spread;
        return Real(rest + (is_normal(square) ? Real(log(square) / 2) : Real(log(total.hi) + log(spread) / 2)));
    }

    [[nodiscard]] estimate<Real> log_at(const unit_point<Real>& at) const {
        return log_at_mean() + log_saddle_pair<1>(a, b, total.hi, at, gap(at));
    }

    /// The same where x itself is exact, which saves a branch that the CPU cannot guess.
    [[nodiscard, gnu::always_inline]] estimate<Real> log_at(const Real& x) const {
        const estimate<Real> drop = log_saddle_pair<1>(a, b, total.hi, unit_point<Real>::at(x), total.taken_from(a, x));
        return drop + log_at_mean();
    }
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
