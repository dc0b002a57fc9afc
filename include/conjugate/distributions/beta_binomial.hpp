/// @file
/// The beta-binomial distribution. Its mass and moments take constant time; distributions/univariate.hpp has its tails.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/detail/densities/beta_binomial_law.hpp>
#include <conjugate/distributions/discrete.hpp>
#include <conjugate/special/log_beta.hpp>

namespace conjugate {

/// The number of successes in n trials that share a chance drawn from Beta(alpha, beta).
template <real Real = double> class beta_binomial_distribution {
public:
    using real_type = Real;          ///< The type of its shapes and its probabilities.
    using point_type = std::int64_t; ///< The type of its values.

    /// Tails, quantiles and intervals add up all n + 1 masses, and refuse an n past this.
    static constexpr std::int64_t max_n_for_tails = 10'000'000;

    /// @param n The number of trials.
    /// @param alpha, beta The shapes of the Beta.
    /// @throws std::domain_error unless n is at least 0, and the shapes are positive with a finite sum.
    beta_binomial_distribution(count n, const std::type_identity_t<Real>& alpha, const std::type_identity_t<Real>& beta)
        : cache_{detail::checked_count("beta_binomial_distribution", "n", n), detail::to<W>(alpha),
                 detail::to<W>(beta)} {
        detail::check_shape_pair("beta_binomial_distribution", alpha, beta);
    }

    /// The number of trials.
    [[nodiscard]] std::int64_t n() const { return cache_.n; }

    /// The shape of the successes.
    [[nodiscard]] Real alpha() const { return static_cast<Real>(cache_.alpha); }

    /// The shape of the failures.
    [[nodiscard]] Real beta() const { return static_cast<Real>(cache_.beta); }

    /// Whether the parameters agree.
    friend bool operator==(const beta_binomial_distribution& p, const beta_binomial_distribution& q) {
        return p.n() == q.n() && p.alpha() == q.alpha() && p.beta() == q.beta();
    }

private:
    friend detail::access;
    using W = detail::working<Real>;

    [[nodiscard]] auto law(const char* function) const {
        if (n() > max_n_for_tails)
            detail::fail(function, "n must be at most ", max_n_for_tails, " for a beta-binomial's tails, but is ", n());
        return detail::beta_binomial_law<W>(cache_);
    }

    detail::beta_binomial_masses<W> cache_;
};

/// The real type follows those of the shapes.
template <number A, number B> beta_binomial_distribution(count, A, B) -> beta_binomial_distribution<common_real<A, B>>;

/// The log of the mass at x, which stays finite where the mass underflows. It is -inf outside 0 ... n.
template <real Real> [[nodiscard]] Real logpdf(const beta_binomial_distribution<Real>& d, count x) {
    if (!x.within(d.n())) return -detail::infinity<Real>();
    return static_cast<Real>(detail::cache(d).log_mass(x.value()));
}

/// C(n, x) B(alpha + x, beta + n - x) / B(alpha, beta), or 0 outside 0 ... n.
template <real Real> [[nodiscard]] Real pdf(const beta_binomial_distribution<Real>& d, count x) {
    if (!x.within(d.n())) return Real(0);
    return detail::from_log<Real>(detail::cache(d).log_mass(x.value()));
}

/// n alpha / (alpha + beta)
template <real Real> [[nodiscard]] Real mean(const beta_binomial_distribution<Real>& d) {
    return static_cast<Real>(detail::cache(d).mean());
}

/// The variance of a binomial with the same mean, times (alpha + beta + n) / (alpha + beta + 1).
template <real Real> [[nodiscard]] Real variance(const beta_binomial_distribution<Real>& d) {
    return static_cast<Real>(detail::cache(d).variance());
}

/// From 0 to n, for any n.
template <plain_real Real> [[nodiscard]] interval<std::int64_t> support(const beta_binomial_distribution<Real>& d) {
    return {0, d.n()};
}

/// The likeliest count. There is none when several tie.
/// @cost Grows as log n.
template <plain_real Real> [[nodiscard]] std::optional<std::int64_t> mode(const beta_binomial_distribution<Real>& d) {
    return detail::cache(d).mode();
}

} // namespace conjugate
