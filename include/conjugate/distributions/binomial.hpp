#pragma once

#include <conjugate/distributions/discrete.hpp>
#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>

namespace conjugate {

/// The number of successes in n trials that each succeed with probability p.
template <real Real = double> class binomial_distribution {
public:
    using real_type = Real;

    CONJUGATE_PER_TARGET binomial_distribution(count n, const std::type_identity_t<Real>& p)
        : n_(n.checked("binomial_distribution", "n")), p_(p) {
        detail::check_probability("binomial_distribution", "p", p);
    }

    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] Real p() const { return p_; }

    friend bool operator==(const binomial_distribution&, const binomial_distribution&) = default;

private:
    std::int64_t n_;
    Real p_;
};

template <number P> binomial_distribution(count, P) -> binomial_distribution<detail::promoted<P>>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// The log of the chance of k successes in n trials, for 0 <= k <= n.
template <class Real> working<Real> log_binomial(std::int64_t n, const Real& p, std::int64_t k) {
    return at_most_certain(
        accurately<Real>([&]<class W>(W) { return log_binomial_mass(k, n - k, unit_point<W>::at(p)); }, n));
}

template <class Real> working<Real> log_density(const binomial_distribution<Real>& d, count x) {
    return x.within(d.n()) ? log_binomial(d.n(), d.p(), x.value()) : working<Real>(-infinity<working<Real>>());
}

/// The whole number of [0, n] at or below x.
template <class Real> std::int64_t floor_within(const Real& x, std::int64_t n) {
    if (!(x > 0)) return 0;
    return x >= to<Real>(n) ? n : static_cast<std::int64_t>(Real(floor(x)));
}

template <class Real> struct discrete_law<binomial_distribution<Real>> {
    using point = std::int64_t;
    using argument = count;
    using W = working<Real>;

    discrete_law(const char* /*function*/, const binomial_distribution<Real>& d) : n(d.n()), p(d.p()) {}

    [[nodiscard]] point first() const { return p == 1 ? n : 0; }
    [[nodiscard]] point last() const { return p == 0 ? 0 : n; }
    [[nodiscard]] W log_mass(point k) const { return log_binomial(n, p, k); }
    [[nodiscard]] std::optional<point> peak() const { return floor_within(crest(), n); }

    /// The mass rises for as long as k is below this.
    [[nodiscard]] wider<W> crest() const { return (to<wider<W>>(n) + 1) * p; }

    /// P(X > k) = I_p(k + 1, n - k)
    [[nodiscard]] tails<W> tails_at(point k) const {
        const auto in = [&]<class T>(T) {
            const beta_density<T> shapes(to<T>(k + 1), to<T>(n - k));
            return beta_tails(shapes, unit_point<T>::at(p)).mirrored().template as<W>();
        };
        if (holds_exactly<W>(n)) return in(W());
        return in(wider<W>());
    }

    /// The normal approximation, then Newton steps on the log of the tail, so the search is short for any n.
    [[nodiscard]] point guess(side s, const W& tail) const {
        if (2 * tail > 1) return guess(opposite(s), 1 - tail);
        const int outwards = s == side::upper ? 1 : -1;
        const W deviation = sqrt(to<W>(n) * p * (1 - p));
        point k = floor_within<W>(to<W>(n) * p + outwards * deviation * rough_normal_deviate<W>(log(tail)), n);
        for (int round = 0; round < 3 && deviation > 100; ++round) {
            const W log_tail = tails_at(k).log_probability(s);
            const W step = outwards * (log_tail - log(tail)) * exp(log_tail - log_mass(k));
            k += step > 0 ? floor_within(step, n - 1 - k) : -floor_within<W>(-step, k);
        }
        return k;
    }

    std::int64_t n;
    W p;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

template <real Real> [[nodiscard]] Real logpdf(const binomial_distribution<Real>& d, count x) {
    return static_cast<Real>(detail::log_density(d, x));
}

template <real Real> [[nodiscard]] Real pdf(const binomial_distribution<Real>& d, count x) {
    return detail::from_log<Real>(detail::log_density(d, x));
}

template <real Real> [[nodiscard]] Real mean(const binomial_distribution<Real>& d) {
    return detail::to<Real>(d.n()) * d.p();
}

template <real Real> [[nodiscard]] Real variance(const binomial_distribution<Real>& d) { return mean(d) * (1 - d.p()); }

/// The likeliest count, floor((n + 1) p). There is none when two tie.
template <plain_real Real> [[nodiscard]] std::optional<std::int64_t> mode(const binomial_distribution<Real>& d) {
    const detail::discrete_law<binomial_distribution<Real>> law("mode", d);
    const std::int64_t peak = *law.peak();
    if (peak > 0 && law.crest() == peak) return std::nullopt;
    return peak;
}

} // namespace conjugate::inline CONJUGATE_TARGET
