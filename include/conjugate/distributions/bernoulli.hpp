/// @file
/// The Bernoulli distribution. Each function takes constant time; distributions/univariate.hpp has its tails.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/detail/densities/binomial_law.hpp>
#include <conjugate/detail/densities/information.hpp>
#include <conjugate/distributions/discrete.hpp>

namespace conjugate {

/// One trial: 1 with probability p, otherwise 0.
template <real Real = double> class bernoulli_distribution {
public:
    using real_type = Real;          ///< The type of its parameter and its probabilities.
    using point_type = std::int64_t; ///< The type of its values.

    /// A fair coin.
    bernoulli_distribution() : p_(Real(1) / 2) {}

    /// @param p The chance of a 1.
    /// @throws std::domain_error unless p lies in [0, 1].
    explicit bernoulli_distribution(const std::type_identity_t<Real>& p) : p_(p) {
        detail::check_probability("bernoulli_distribution", "p", p);
    }

    /// The chance of a 1.
    [[nodiscard]] Real p() const { return p_; }

    /// Whether the parameters agree.
    friend bool operator==(const bernoulli_distribution&, const bernoulli_distribution&) = default;

private:
    friend detail::access;
    [[nodiscard]] detail::bernoulli_law<detail::working<Real>> law(const char* /*function*/) const {
        return {detail::to<detail::working<Real>>(p_)};
    }

    Real p_;
};

/// The real type follows that of p.
template <number P> bernoulli_distribution(P) -> bernoulli_distribution<common_real<P>>;

/// log p at x = 1, log(1 - p) at x = 0, and -inf elsewhere.
template <real Real> [[nodiscard]] Real logpdf(const bernoulli_distribution<Real>& d, count x) {
    if (!x.within(1)) return -detail::infinity<Real>();
    return static_cast<Real>(detail::access::law("logpdf", d).log_mass(x.value()));
}

/// p at x = 1, 1 - p at x = 0, and 0 elsewhere.
template <real Real> [[nodiscard]] Real pdf(const bernoulli_distribution<Real>& d, count x) {
    if (!x.within(1)) return Real(0);
    return x.value() == 1 ? d.p() : Real(1 - d.p());
}

/// p
template <real Real> [[nodiscard]] Real mean(const bernoulli_distribution<Real>& d) { return d.p(); }

/// p (1 - p)
template <real Real> [[nodiscard]] Real variance(const bernoulli_distribution<Real>& d) { return d.p() * (1 - d.p()); }

/// The likelier outcome. A fair coin has none.
template <real Real> [[nodiscard]] std::optional<std::int64_t> mode(const bernoulli_distribution<Real>& d) {
    if (2 * d.p() == 1) return std::nullopt;
    return 2 * d.p() > 1 ? 1 : 0;
}

/// -p log p - (1 - p) log(1 - p), in nats.
template <plain_real Real> [[nodiscard]] Real entropy(const bernoulli_distribution<Real>& d) {
    const auto law = detail::access::law("entropy", d);
    return static_cast<Real>(detail::negated<detail::working<Real>>(law.log_sequence_chance(law.p, 1 - law.p)));
}

/// E[log(p / q)] under p, in nats.
/// @returns +inf if q rules out what p allows.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const bernoulli_distribution<Real>& p, const bernoulli_distribution<Real>& q) {
    using W = detail::working<Real>;
    return static_cast<Real>(detail::bernoulli_divergence(detail::to<W>(p.p()), detail::to<W>(q.p())));
}

} // namespace conjugate
