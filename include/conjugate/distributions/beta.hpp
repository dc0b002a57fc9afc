#pragma once

#include <conjugate/detail/densities/cell_moments.hpp>
#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/densities/information.hpp>

namespace conjugate {

/// The density x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta) on [0, 1]: belief about a coin's chance of heads.
template <real Real = double> class beta_distribution {
public:
    using real_type = Real;

    CONJUGATE_PER_TARGET beta_distribution(const std::type_identity_t<Real>& alpha,
                                           const std::type_identity_t<Real>& beta)
        : cache_(checked(alpha, beta)) {}

    [[nodiscard]] Real alpha() const { return static_cast<Real>(cache_.a); }
    [[nodiscard]] Real beta() const { return static_cast<Real>(cache_.b); }

    friend bool operator==(const beta_distribution& p, const beta_distribution& q) {
        return p.alpha() == q.alpha() && p.beta() == q.beta();
    }

private:
    friend cache_access;
    using density = detail::beta_density<detail::working<Real>>;

    CONJUGATE_PER_TARGET static density checked(const Real& alpha, const Real& beta) {
        detail::check_shape_pair("beta_distribution", alpha, beta);
        return {alpha, beta};
    }

    density cache_;
};

template <number A, number B> beta_distribution(A, B) -> beta_distribution<detail::promoted<A, B>>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real> working<Real> log_density(const char* function, const beta_distribution<Real>& d, const Real& x) {
    using W = working<Real>;
    if (!(x >= 0 && x <= 1)) {
        check_number(function, "x", x);
        return -infinity<W>();
    }
    return or_wider(cache(d).log_at(W(x)),
                    [&]<class Wide>(Wide) { return beta_density<Wide>(d.alpha(), d.beta()).log_at(Wide(x)); });
}

template <class Real> auto tails_of(const char* function, const beta_distribution<Real>& d, const Real& x) {
    check_number(function, "x", x);
    return beta_tails(cache(d), unit_point<working<Real>>::at(x));
}

template <class Real> std::array<Real, 2> shapes_of(const beta_distribution<Real>& d) { return {d.alpha(), d.beta()}; }

/// The interval with `outside` left over and equal densities at its ends, for shapes above 1.
/// It bisects on how that mass is split between the tails.
template <class Real> interval<Real> level_interval(const beta_density<Real>& shapes, const Real& outside) {
    unit_point<Real> least{least_normal<Real>(), Real(1)};
    unit_point<Real> most = least.mirrored();
    for (unit_point<Real> split{Real(0.5), Real(0.5)};;) {
        const unit_point<Real> lower = beta_quantile<Real>(shapes, side::lower, outside * split.x);
        const unit_point<Real> upper = beta_quantile<Real>(shapes, side::upper, outside * split.y);
        const Real imbalance = shapes.log_at(lower).value - shapes.log_at(upper).value;
        (imbalance < 0 ? least : most) = split;
        split = halfway(least, most);
        if (imbalance == 0 || !precedes(least, split) || !precedes(split, most))
            return {std::min(lower.x, upper.x), std::max(lower.x, upper.x)};
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

template <real Real> [[nodiscard]] Real logpdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::log_density("logpdf", d, x));
}

template <real Real> [[nodiscard]] Real pdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return detail::from_log<Real>(detail::log_density("pdf", d, x));
}

template <real Real> [[nodiscard]] Real mean(const beta_distribution<Real>& d) {
    const auto& shapes = detail::cache(d);
    return static_cast<Real>(shapes.a / shapes.total.hi);
}

template <real Real> [[nodiscard]] Real variance(const beta_distribution<Real>& d) {
    const auto& shapes = detail::cache(d);
    return static_cast<Real>(shapes.a / shapes.total.hi * (shapes.b / shapes.total.hi) / (shapes.total.hi + 1));
}

/// The one densest point. A flat or U-shaped Beta has none.
template <real Real> [[nodiscard]] std::optional<Real> mode(const beta_distribution<Real>& d) {
    const detail::working<Real> rise = detail::cache(d).a - 1;
    const detail::working<Real> fall = detail::cache(d).b - 1;
    if (rise > 0 && fall > 0) return static_cast<Real>(rise / (rise + fall));
    if ((rise < 0 && fall < 0) || rise == fall) return std::nullopt;
    return Real(rise < fall ? 0 : 1);
}

/// P(X <= x)
template <plain_real Real>
[[nodiscard]] Real cdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::tails_of("cdf", d, x).probability(detail::side::lower));
}

/// P(X > x)
template <plain_real Real>
[[nodiscard]] Real survival(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::tails_of("survival", d, x).probability(detail::side::upper));
}

template <plain_real Real>
[[nodiscard]] Real logcdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::tails_of("logcdf", d, x).log_probability(detail::side::lower));
}

template <plain_real Real>
[[nodiscard]] Real logsurvival(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    return static_cast<Real>(detail::tails_of("logsurvival", d, x).log_probability(detail::side::upper));
}

/// The x with cdf(x) = p.
template <plain_real Real>
[[nodiscard]] Real quantile(const beta_distribution<Real>& d, const std::type_identity_t<Real>& p) {
    detail::check_probability("quantile", "p", p);
    return static_cast<Real>(detail::beta_quantile<detail::working<Real>>(detail::cache(d), detail::side::lower, p).x);
}

/// The interval that leaves (1 - mass) / 2 in each tail.
template <plain_real Real>
[[nodiscard]] interval<Real> equal_tailed_interval(const beta_distribution<Real>& d,
                                                   const std::type_identity_t<Real>& mass) {
    using W = detail::working<Real>;
    detail::check_probability("equal_tailed_interval", "mass", mass);
    const W tail = (1 - W(mass)) / 2;
    const auto lower = static_cast<Real>(detail::beta_quantile(detail::cache(d), detail::side::lower, tail).x);
    const auto upper = static_cast<Real>(detail::beta_quantile(detail::cache(d), detail::side::upper, tail).x);
    return {std::min(lower, upper), std::max(lower, upper)};
}

/// The shortest interval of that mass. It starts at 0 or ends at 1 if the density is highest there.
template <plain_real Real>
[[nodiscard]] interval<Real> highest_density_interval(const beta_distribution<Real>& d,
                                                      const std::type_identity_t<Real>& mass) {
    using W = detail::working<Real>;
    detail::check_probability("highest_density_interval", "mass", mass);
    const auto& shapes = detail::cache(d);
    if (mass == 1) return {Real(0), Real(1)};
    if (shapes.a < 1 && shapes.b < 1)
        detail::fail("highest_density_interval", "Beta(", d.alpha(), ", ", d.beta(),
                     ") is U-shaped, so its densest region is not one interval; use equal_tailed_interval");
    if (shapes.a == shapes.b) return equal_tailed_interval(d, mass);
    if (shapes.a <= 1 && shapes.a < shapes.b) return {Real(0), quantile(d, mass)};
    if (shapes.b <= 1)
        return {static_cast<Real>(detail::beta_quantile<W>(shapes, detail::side::upper, mass).x), Real(1)};
    if (mass == 0) return {*mode(d), *mode(d)};
    const interval<W> level = detail::level_interval<W>(shapes, 1 - W(mass));
    return {static_cast<Real>(level.lower), static_cast<Real>(level.upper)};
}

/// Differential entropy, in nats.
template <plain_real Real> [[nodiscard]] Real entropy(const beta_distribution<Real>& d) {
    return detail::entropy_of<Real>(detail::shapes_of(d));
}

/// E[log(p / q)] under p, in nats.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const beta_distribution<Real>& p, const beta_distribution<Real>& q) {
    return detail::divergence_of<Real>(detail::shapes_of(p), detail::shapes_of(q));
}

} // namespace conjugate::inline CONJUGATE_TARGET
