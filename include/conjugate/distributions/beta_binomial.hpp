#pragma once

#include <conjugate/distributions/discrete.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>

#include <utility>

namespace conjugate {

/// The number of successes in n trials that share a chance drawn from Beta(alpha, beta).
template <real Real = double> class beta_binomial_distribution {
public:
    using real_type = Real;

    /// Tails, quantiles and intervals add up all n + 1 masses, and refuse an n past this.
    static constexpr std::int64_t max_n_for_tails = 10'000'000;

    CONJUGATE_PER_TARGET beta_binomial_distribution(count n, const std::type_identity_t<Real>& alpha,
                                                    const std::type_identity_t<Real>& beta)
        : n_(n.checked("beta_binomial_distribution", "n")), alpha_(alpha), beta_(beta) {
        detail::check_shape_pair("beta_binomial_distribution", alpha, beta);
    }

    [[nodiscard]] std::int64_t n() const { return n_; }
    [[nodiscard]] Real alpha() const { return alpha_; }
    [[nodiscard]] Real beta() const { return beta_; }

    friend bool operator==(const beta_binomial_distribution&, const beta_binomial_distribution&) = default;

private:
    std::int64_t n_;
    Real alpha_;
    Real beta_;
};

template <number A, number B>
beta_binomial_distribution(count, A, B) -> beta_binomial_distribution<detail::promoted<A, B>>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real> working<Real> log_density(const beta_binomial_distribution<Real>& d, count x) {
    if (!x.within(d.n())) return -infinity<working<Real>>();
    return log_compound<Real>(std::array{x.value(), d.n() - x.value()}, d.n(), std::array{d.alpha(), d.beta()});
}

/// Has the sign of pdf(k + 1) - pdf(k).
template <class Real> wider<Real> rise(const beta_binomial_distribution<Real>& d, std::int64_t k) {
    using Wide = wider<Real>;
    constexpr double scale = 0x1p-64; // keeps the products finite
    return to<Wide>(d.n() - k) * scale * (Wide(d.alpha()) - 1) - to<Wide>(k + 1) * scale * (Wide(d.beta()) - 1);
}

/// The first most probable count; nothing if the mass dips in the middle.
template <class Real> std::optional<std::int64_t> first_peak(const beta_binomial_distribution<Real>& d) {
    if (d.n() > 1 && rise(d, 0) < 0 && rise(d, d.n() - 1) > 0) return std::nullopt;
    if (d.n() > 0 && rise(d, d.n() - 1) > 0) return d.n();
    return least_passing<std::int64_t>(0, d.n(), 0, [&](std::int64_t k) { return rise(d, k) <= 0; });
}

/// The masses are added up once, in blocks, so that a search pays for a whole pass only once.
template <class Real> struct discrete_law<beta_binomial_distribution<Real>> {
    using point = std::int64_t;
    using argument = count;
    using W = working<Real>;

    discrete_law(const char* function, const beta_binomial_distribution<Real>& d) : d_(d) {
        if (d.n() > d.max_n_for_tails)
            fail(function, "n must be at most ", d.max_n_for_tails, " for a beta-binomial's tails, but is ", d.n());
        for (point start = 1; start < d.n(); start += block)
            blocks_.push_back(log_run(start, std::min(start + block, d.n())));
    }

    [[nodiscard]] point first() const { return 0; }
    [[nodiscard]] point last() const { return d_.n(); }
    [[nodiscard]] W log_mass(point k) const { return log_density(d_, k); }
    [[nodiscard]] std::optional<point> peak() const { return first_peak(d_); }
    [[nodiscard]] point guess(side /*s*/, const W& /*tail*/) const { return d_.n() / 2; }

    [[nodiscard]] tails<W> tails_at(point k) const {
        const point whole = k / block; // blocks that lie wholly at or below k
        const point start = 1 + whole * block;
        const auto split = blocks_.begin() + whole;
        tails<W> lower = gathered(side::lower, log_mass(0), log_run(start, k + 1), {blocks_.begin(), split});
        if (2 * lower.probability(side::lower) <= 1) return lower;
        return gathered(side::upper, log_mass(last()), log_run(k + 1, std::min(start + block, last())),
                        {split == blocks_.end() ? split : split + 1, blocks_.end()});
    }

private:
    static constexpr point block = 128;

    /// log P(begin <= X < end), away from the ends of the support, where neighbours can differ by any factor.
    /// Masses follow from their ratios, relative to the largest, which alone is computed in full.
    [[nodiscard]] W log_run(point begin, point end) const {
        if (begin >= end) return -infinity<W>();
        point heaviest = begin;
        W term(1);
        W sum(1);
        for (point k = begin; k + 1 < end; ++k) {
            term *= to<W>(last() - k) / to<W>(k + 1) * ((to<W>(k) + d_.alpha()) / (to<W>(last() - k - 1) + d_.beta()));
            if (term > 1) {
                sum /= std::exchange(term, W(1));
                heaviest = k + 1;
            }
            sum += term;
        }
        return log_mass(heaviest) + log(sum);
    }

    /// One tail, from the log-masses of its end point, a part of a block, and whole blocks.
    static tails<W> gathered(side s, const W& end, const W& part, std::span<const W> blocks) {
        W top = std::max(end, part);
        for (const W& mass : blocks) top = std::max(top, mass);
        extended<W> sum = extended<W>{exp(end - top)} + W(exp(part - top));
        for (const W& mass : blocks) sum += exp(mass - top);
        return {s, top, sum.value()};
    }

    beta_binomial_distribution<Real> d_;
    std::vector<W> blocks_; // log-masses of 1..128, 129..256, and so on to n - 1
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

template <real Real> [[nodiscard]] Real logpdf(const beta_binomial_distribution<Real>& d, count x) {
    return static_cast<Real>(detail::log_density(d, x));
}

template <real Real> [[nodiscard]] Real pdf(const beta_binomial_distribution<Real>& d, count x) {
    return detail::from_log<Real>(detail::log_density(d, x));
}

template <real Real> [[nodiscard]] Real mean(const beta_binomial_distribution<Real>& d) {
    return detail::to<Real>(d.n()) * (d.alpha() / (d.alpha() + d.beta()));
}

/// The binomial's variance, times (alpha + beta + n) / (alpha + beta + 1).
template <real Real> [[nodiscard]] Real variance(const beta_binomial_distribution<Real>& d) {
    const Real total = d.alpha() + d.beta();
    return mean(d) * (d.beta() / total) * ((total + detail::to<Real>(d.n())) / (total + 1));
}

/// The likeliest count. There is none when several tie.
template <plain_real Real> [[nodiscard]] std::optional<std::int64_t> mode(const beta_binomial_distribution<Real>& d) {
    const std::optional<std::int64_t> peak = detail::first_peak(d);
    if (!peak && d.alpha() != d.beta()) return d.alpha() > d.beta() ? d.n() : 0;
    if (!peak || (*peak < d.n() && detail::rise(d, *peak) == 0)) return std::nullopt;
    return peak;
}

} // namespace conjugate::inline CONJUGATE_TARGET
