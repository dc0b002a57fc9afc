/// @file
/// The binomial distribution. Each function takes constant time; distributions/univariate.hpp has its tails.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/detail/densities/binomial_law.hpp>
#include <conjugate/distributions/discrete.hpp>

namespace conjugate {

/// The number of successes in n trials that each succeed with probability p.
template <real Real = double> class binomial_distribution {
public:
    using real_type = Real;          ///< The type of p and of its probabilities.
    using point_type = std::int64_t; ///< The type of its values.

    /// One toss of a fair coin.
    binomial_distribution() : n_(1), p_(Real(1) / 2) {}

    /// @param n The number of trials.
    /// @param p The chance of success in each.
    /// @throws std::domain_error unless n is at least 0, and p lies in [0, 1].
    binomial_distribution(count n, const std::type_identity_t<Real>& p)
        : n_(detail::checked_count("binomial_distribution", "n", n)), p_(p) {
        detail::check_probability("binomial_distribution", "p", p);
    }

    /// The number of trials.
    [[nodiscard]] std::int64_t n() const { return n_; }

    /// The chance of success in each.
    [[nodiscard]] Real p() const { return p_; }

    /// Whether the parameters agree.
    friend bool operator==(const binomial_distribution&, const binomial_distribution&) = default;

private:
    friend detail::access;
    [[nodiscard]] detail::binomial_law<detail::working<Real>> law(const char* /*function*/) const {
        return {n_, detail::to<detail::working<Real>>(p_)};
    }

    std::int64_t n_;
    Real p_;
};

/// The real type follows that of p.
template <number P> binomial_distribution(count, P) -> binomial_distribution<common_real<P>>;

/// The log of the mass at x, which stays finite where the mass underflows. It is -inf outside 0 ... n.
template <real Real> [[nodiscard]] Real logpdf(const binomial_distribution<Real>& d, count x) {
    if (!x.within(d.n())) return -detail::infinity<Real>();
    return static_cast<Real>(detail::access::law("logpdf", d).log_mass(x.value()));
}

/// C(n, x) p^x (1 - p)^(n - x), or 0 outside 0 ... n.
template <real Real> [[nodiscard]] Real pdf(const binomial_distribution<Real>& d, count x) {
    if (!x.within(d.n())) return Real(0);
    return detail::from_log<Real>(detail::access::law("pdf", d).log_mass(x.value()));
}

/// n p
template <real Real> [[nodiscard]] Real mean(const binomial_distribution<Real>& d) {
    return detail::to<Real>(d.n()) * d.p();
}

/// n p (1 - p)
template <real Real> [[nodiscard]] Real variance(const binomial_distribution<Real>& d) { return mean(d) * (1 - d.p()); }

/// The likeliest count, floor((n + 1) p). There is none when two tie.
template <plain_real Real> [[nodiscard]] std::optional<std::int64_t> mode(const binomial_distribution<Real>& d) {
    return detail::access::law("mode", d).mode();
}

} // namespace conjugate
