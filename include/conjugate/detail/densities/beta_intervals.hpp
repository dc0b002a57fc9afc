// A Beta's continuous law, its mode, and its shortest interval.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/densities/univariate.hpp>
#include <conjugate/detail/solvers/bracket.hpp>
#include <conjugate/detail/solvers/root.hpp>

namespace conjugate::detail {

template <class Real> struct beta_law {
    beta_density<Real> shapes;

    [[nodiscard]] tails<Real> tails_at(const Real& x) const { return beta_tails(shapes, x); }
    [[nodiscard]] Real quantile(side s, const Real& p) const { return beta_quantile(shapes, s, p).x; }
};

template <class Real> inline std::optional<Real> beta_mode(const Real& a, const Real& b) {
    const Real rise = a - 1;
    const Real fall = b - 1;
    if (rise > 0 && fall > 0) return Real(rise / (rise + fall));
    if ((rise < 0 && fall < 0) || rise == fall) return std::nullopt;
    return Real(rise < fall ? 0 : 1);
}

/// The interval with `outside` left over and equal densities at its ends, for shapes above 1.
/// The unknown is the logit of the lower tail's share of that mass.
template <class Real> interval<Real> level_interval(const beta_density<Real>& shapes, const Real& outside) {
    const auto ends_at = [&](const Real& logit) {
        const unit_point<Real> split = moved(unit_point<Real>::at(Real(0.5)), logit);
        return std::array{beta_quantile<Real>(shapes, side::lower, outside * split.x),
                          beta_quantile<Real>(shapes, side::upper, outside * split.y)};
    };
    const auto upper_end_excess = [&](const Real& logit) -> Real {
        constexpr double least_log_density = -1e6; // an end that underflows has -inf, which cannot be interpolated
        const auto [lower, upper] = ends_at(logit);
        return larger<Real>(shapes.log_at(upper).value, least_log_density) -
               larger<Real>(shapes.log_at(lower).value, least_log_density);
    };

    // The short tail, on the side of the smaller shape, gets less than half. It may be as small as a normal number.
    const Real farthest = log(outside / least_normal<Real>()) - 1;
    const interval<Real> range = interval_between<Real, Real>(Real(0), (shapes.a < shapes.b ? -1 : 1) * farthest);
    const auto [least, most] = bracket_from(upper_end_excess, Real(0), Real(1), range);
    const auto [lower, upper] = ends_at(falling_root(upper_end_excess, least, most, 2 * epsilon<Real>()));
    return interval_between<Real>(lower.x, upper.x);
}

/// The shortest interval of a mass below 1, for unequal shapes that are not both below 1.
template <class Real> interval<Real> densest_interval(const beta_density<Real>& shapes, const Real& mass) {
    if (shapes.a <= 1 && shapes.a < shapes.b) return {Real(0), beta_quantile(shapes, side::lower, mass).x};
    if (shapes.b <= 1) return {beta_quantile(shapes, side::upper, mass).x, Real(1)};
    // The peak is flat, so the level of a sliver is lost in rounding. It is a wider interval, drawn in to the peak.
    const Real solved_mass = larger<Real>(mass, sqrt(epsilon<Real>()));
    const auto [lower, upper] = level_interval<Real>(shapes, 1 - solved_mass);
    const Real peak = *beta_mode(shapes.a, shapes.b);
    const Real cut = 1 - mass / solved_mass;
    return interval_between<Real, Real>(lower + cut * (peak - lower), upper + cut * (peak - upper));
}

} // namespace conjugate::detail
