// The discrete laws of one trial and of many; see discrete_tails.hpp.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/densities/discrete_tails.hpp>

namespace conjugate::detail {

template <class Real> struct bernoulli_law {
    using point = std::int64_t;
    using real_type = Real;

    [[nodiscard]] point first() const { return p == 1 ? 1 : 0; }
    [[nodiscard]] point last() const { return p == 0 ? 0 : 1; }
    [[nodiscard]] tails<Real> tails_at(point /*k*/) const { return {side::upper, Real(0), p}; }
    [[nodiscard]] std::optional<point> peak() const { return 2 * p > 1 ? 1 : 0; }
    [[nodiscard]] point guess(side /*s*/, const Real& /*tail*/) const { return 0; }

    [[nodiscard]] Real log_mass(point k) const {
        return k == 1 ? log_or_minus_infinity<Real>(p) : log_one_plus<Real>(-p);
    }

    /// s log p + f log(1 - p), where 0 log 0 is 0.
    [[nodiscard]] Real log_sequence_chance(const Real& s, const Real& f) const {
        if (p > 0 && p < 1) return s * log(p) + f * log_one_plus<Real>(-p);
        return (s == 0 ? Real(0) : log_mass(1)) + (f == 0 ? Real(0) : log_mass(0));
    }

    Real p;
};

template <class Real> struct binomial_law {
    using point = std::int64_t;
    using real_type = Real;

    [[nodiscard]] point first() const { return p == 1 ? n : 0; }
    [[nodiscard]] point last() const { return p == 0 ? 0 : n; }
    [[nodiscard]] Real log_mass(point k) const { return log_binomial(n, p, k); }

    [[nodiscard]] std::optional<point> peak() const {
        const std::optional<point> only = mode();
        return only ? only : floor_within(end_of_rise(), n);
    }

    /// floor((n + 1) p), unless it ties with the count before it.
    [[nodiscard]] std::optional<point> mode() const {
        const Real rounded = (to<Real>(n) + 1) * p;
        const point below = floor_within(rounded, n);
        if (n < count::max && holds_exactly<Real>(n + 1) && to<Real>(below) != rounded) return below; // plainly no tie
        const point highest = floor_within(end_of_rise(), n);
        return highest > 0 && end_of_rise() == highest ? std::nullopt : std::optional(highest);
    }

    /// The mass rises for as long as k is below this.
    [[nodiscard]] wider<Real> end_of_rise() const { return (to<wider<Real>>(n) + 1) * p; }

    /// P(X > k) = I_p(k + 1, n - k)
    [[nodiscard]] tails<Real> tails_at(point k) const {
        const beta_density<Real> shapes(to<Real>(k + 1), to<Real>(n - k));
        const auto at = unit_point<Real>::at(p);
        // Shapes that are rounded do no harm, as long as the residual k + 1 - (n + 1) p is that of the true ones.
        const Real residual =
            holds_exactly<Real>(n) ? shapes.residual(at) : static_cast<Real>(to<wider<Real>>(k + 1) - end_of_rise());
        return beta_tails(shapes, at, residual).mirrored();
    }

    /// The normal approximation, which is off by about z^2 for any n.
    [[nodiscard]] point guess(side s, const Real& tail) const {
        constexpr int wide_deviation = 1000; // below this, the rough deviate's error is less than one count
        const Real deviation = sqrt(to<Real>(n) * p * (1 - p));
        const Real z = deviation < wide_deviation ? rough_normal_deviate<Real>(log(tail))
                                                  : Real(normal_deviate(static_cast<double>(tail)));
        return floor_within<Real>(to<Real>(n) * p + (s == side::upper ? 1 : -1) * deviation * z, n);
    }

    std::int64_t n;
    Real p;
};

} // namespace conjugate::detail
