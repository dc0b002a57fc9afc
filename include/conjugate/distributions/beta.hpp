/// @file
/// The Beta distribution. No function's cost grows with the shapes. distributions/univariate.hpp has its tails.
#pragma once

#include <conjugate/detail/densities/beta_intervals.hpp>
#include <conjugate/detail/densities/cell_moments.hpp>
#include <conjugate/detail/densities/fixed_beta.hpp>
#include <conjugate/detail/densities/information.hpp>
#include <conjugate/distributions/univariate.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate {

/// The density x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta) on [0, 1]: belief about a coin's chance of heads.
template <real Real = double> class beta_distribution {
public:
    using real_type = Real;  ///< The type of its shapes and its probabilities.
    using point_type = Real; ///< The type of its values.

    /// The uniform Beta(1, 1), so that a `std::map` can make one for a new key.
    beta_distribution() : beta_distribution(Real(1), Real(1)) {}

    /// @param alpha, beta The shapes, which act as counts of successes and of failures.
    /// @throws std::domain_error unless they are positive, with a finite sum.
    beta_distribution(const std::type_identity_t<Real>& alpha, const std::type_identity_t<Real>& beta)
        : cache_(checked(alpha, beta)) {}

    /// The Beta with that mean and variance: its shapes sum to mean (1 - mean) / variance - 1.
    /// @throws std::domain_error unless 0 < mean < 1 and 0 < variance < mean (1 - mean), and the shapes are in range.
    [[nodiscard]] static beta_distribution from_moments(const Real& mean, const Real& variance) {
        constexpr const char* function = "beta_distribution::from_moments";
        if (detail::is_nan(mean) || mean <= 0 || mean >= 1)
            detail::fail(function, "mean must lie strictly between 0 and 1, but is ", mean);
        const Real widest = mean * (1 - mean);
        if (!(variance > 0 && variance < widest))
            detail::fail(function, "variance must lie strictly between 0 and mean (1 - mean) = ", widest, ", but is ",
                         variance);
        const Real total = (widest - variance) / variance;
        detail::check_shape_pair<Real>(function, mean * total, (1 - mean) * total);
        return {mean * total, (1 - mean) * total};
    }

    /// The shape of the successes.
    [[nodiscard]] Real alpha() const { return static_cast<Real>(cache_.a); }

    /// The shape of the failures.
    [[nodiscard]] Real beta() const { return static_cast<Real>(cache_.b); }

    /// Whether the shapes agree.
    friend bool operator==(const beta_distribution& p, const beta_distribution& q) {
        return p.alpha() == q.alpha() && p.beta() == q.beta();
    }

private:
    friend detail::access;
    using W = detail::working<Real>;

    CONJUGATE_INLINE static detail::fixed_beta<W> checked(const Real& alpha, const Real& beta) {
        detail::check_shape_pair("beta_distribution", alpha, beta);
        return {detail::to<W>(alpha), detail::to<W>(beta)};
    }

    [[nodiscard]] detail::beta_law<W> law(const char* /*function*/) const { return {cache_.density()}; }

    detail::fixed_beta<W> cache_;
};

/// The real type follows those of the shapes.
template <number A, number B> beta_distribution(A, B) -> beta_distribution<common_real<A, B>>;

/// A list of arms, each one a `beta_distribution`.
template <class Range>
concept arm_list =
    any_list<Range> && std::is_same_v<element_of<Range>, beta_distribution<typename element_of<Range>::real_type>>;

/// The real type of a range of arms.
template <class Arms> using real_type_of = typename element_of<Arms>::real_type;

/// The log of the density at x, which stays finite where the density underflows. It is -inf outside [0, 1].
/// @throws std::domain_error if x is NaN.
template <real Real>
[[nodiscard]] inline Real logpdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    detail::check_number("logpdf", "x", x);
    return static_cast<Real>(detail::log_beta_density(detail::cache(d), detail::to<detail::working<Real>>(x)));
}

/// The density at x. At 0 and 1 it is the limit, which may be +inf.
/// @throws std::domain_error if x is NaN.
template <real Real>
[[nodiscard]] inline Real pdf(const beta_distribution<Real>& d, const std::type_identity_t<Real>& x) {
    detail::check_number("pdf", "x", x);
    return detail::from_log<Real>(detail::log_beta_density(detail::cache(d), detail::to<detail::working<Real>>(x)));
}

/// alpha / (alpha + beta)
template <real Real> [[nodiscard]] inline Real mean(const beta_distribution<Real>& d) {
    const auto& shapes = detail::cache(d);
    return static_cast<Real>(shapes.a / shapes.total.hi);
}

/// mean (1 - mean) / (alpha + beta + 1)
template <real Real> [[nodiscard]] inline Real variance(const beta_distribution<Real>& d) {
    const auto& shapes = detail::cache(d);
    return static_cast<Real>(shapes.a / shapes.total.hi * (shapes.b / shapes.total.hi) / (shapes.total.hi + 1));
}

/// The root of the variance, even where that underflows.
template <real Real> [[nodiscard]] Real standard_deviation(const beta_distribution<Real>& d) {
    const auto& shapes = detail::cache(d);
    return static_cast<Real>(detail::deviation_of_share(shapes.a, shapes.b, shapes.total.hi));
}

/// [0, 1]
template <plain_real Real> [[nodiscard]] interval<Real> support(const beta_distribution<Real>& /*d*/) {
    return {Real(0), Real(1)};
}

/// The one densest point: (alpha - 1) / (alpha + beta - 2), or an end. A flat or U-shaped Beta has none.
template <real Real> [[nodiscard]] inline std::optional<Real> mode(const beta_distribution<Real>& d) {
    const auto peak = detail::beta_mode(detail::cache(d).a, detail::cache(d).b);
    if (!peak) return std::nullopt;
    return static_cast<Real>(*peak);
}

/// The shortest interval of that mass. It starts at 0 or ends at 1 if the density is highest there.
/// @throws std::domain_error unless the mass lies in [0, 1], or if both shapes are below 1.
/// @cost About twenty quantiles.
template <plain_real Real>
[[nodiscard]] interval<Real>
highest_density_interval(const beta_distribution<Real>& d,
                         const std::type_identity_t<Real>& mass = detail::usual_mass<Real>()) {
    detail::check_probability("highest_density_interval", "mass", mass);
    if (mass == 1) return {Real(0), Real(1)};
    if (d.alpha() < 1 && d.beta() < 1)
        detail::fail("highest_density_interval", "Beta(", d.alpha(), ", ", d.beta(),
                     ") is U-shaped, so its densest region is not one interval; use equal_tailed_interval");
    if (d.alpha() == d.beta()) return equal_tailed_interval(d, mass);
    const auto [lower, upper] =
        detail::densest_interval(detail::cache(d).density(), detail::to<detail::working<Real>>(mass));
    return {static_cast<Real>(lower), static_cast<Real>(upper)};
}

/// The differential entropy -E[log pdf], in nats.
template <plain_real Real> [[nodiscard]] Real entropy(const beta_distribution<Real>& d) {
    return static_cast<Real>(detail::dirichlet_entropy(detail::cache(d).shapes(), detail::cache(d).total));
}

/// E[log(p / q)] under p, in nats.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const beta_distribution<Real>& p, const beta_distribution<Real>& q) {
    return static_cast<Real>(detail::dirichlet_divergence(detail::cache(p).shapes(), detail::cache(p).total,
                                                          detail::cache(q).shapes(), detail::cache(q).total));
}

} // namespace conjugate
