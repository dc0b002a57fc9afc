#pragma once

#include <conjugate/distributions/discrete.hpp>
#include <conjugate/detail/densities/beta_density.hpp>
#include <conjugate/detail/densities/information.hpp>

namespace conjugate {

/// One trial: 1 with probability p, otherwise 0.
template <real Real = double> class bernoulli_distribution {
public:
    using real_type = Real;

    CONJUGATE_PER_TARGET explicit bernoulli_distribution(const std::type_identity_t<Real>& p) : p_(p) {
        detail::check_probability("bernoulli_distribution", "p", p);
    }

    [[nodiscard]] Real p() const { return p_; }

    friend bool operator==(const bernoulli_distribution&, const bernoulli_distribution&) = default;

private:
    Real p_;
};

template <number P> bernoulli_distribution(P) -> bernoulli_distribution<detail::promoted<P>>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The chances of success and of failure.
template <class Real> std::array<working<Real>, 2> weights_of(const bernoulli_distribution<Real>& d) {
    return {d.p(), 1 - working<Real>(d.p())};
}

template <class Real> struct discrete_law<bernoulli_distribution<Real>> {
    using point = std::int64_t;
    using argument = count;
    using W = working<Real>;

    discrete_law(const char* /*function*/, const bernoulli_distribution<Real>& d) : p(d.p()) {}

    [[nodiscard]] point first() const { return p == 1 ? 1 : 0; }
    [[nodiscard]] point last() const { return p == 0 ? 0 : 1; }
    [[nodiscard]] tails<W> tails_at(point /*k*/) const { return {side::upper, W(0), p}; }
    [[nodiscard]] W log_mass(point k) const { return k == 1 ? log_share<W>(p, 1 - p) : log_share<W>(1 - p, p); }
    [[nodiscard]] std::optional<point> peak() const { return 2 * p > 1 ? 1 : 0; }
    [[nodiscard]] point guess(side /*s*/, const W& /*tail*/) const { return 0; }

    W p;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

template <real Real> [[nodiscard]] Real logpdf(const bernoulli_distribution<Real>& d, count x) {
    if (!x.within(1)) return -detail::infinity<Real>();
    return static_cast<Real>(detail::discrete_law<bernoulli_distribution<Real>>("logpdf", d).log_mass(x.value()));
}

template <real Real> [[nodiscard]] Real pdf(const bernoulli_distribution<Real>& d, count x) {
    if (!x.within(1)) return Real(0);
    return x.value() == 1 ? d.p() : Real(1 - d.p());
}

template <real Real> [[nodiscard]] Real mean(const bernoulli_distribution<Real>& d) { return d.p(); }

template <real Real> [[nodiscard]] Real variance(const bernoulli_distribution<Real>& d) { return d.p() * (1 - d.p()); }

/// The likelier outcome. A fair coin has none.
template <real Real> [[nodiscard]] std::optional<std::int64_t> mode(const bernoulli_distribution<Real>& d) {
    if (2 * d.p() == 1) return std::nullopt;
    return 2 * d.p() > 1 ? 1 : 0;
}

/// In nats.
template <plain_real Real> [[nodiscard]] Real entropy(const bernoulli_distribution<Real>& d) {
    return static_cast<Real>(detail::categorical_entropy<detail::working<Real>>(detail::weights_of(d)));
}

/// E[log(p / q)] under p, in nats; +inf if q rules out what p allows.
template <plain_real Real>
[[nodiscard]] Real kl_divergence(const bernoulli_distribution<Real>& p, const bernoulli_distribution<Real>& q) {
    using W = detail::working<Real>;
    const auto chances = detail::weights_of(p);
    const W gap = W(p.p()) - W(q.p());
    return static_cast<Real>(
        0 - detail::log_saddle_pair<0>(chances[0], chances[1], W(1), detail::unit_point<W>::at(q.p()), gap).value);
}

} // namespace conjugate::inline CONJUGATE_TARGET
