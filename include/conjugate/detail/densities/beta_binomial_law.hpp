// The beta-binomial's masses, and its discrete law; see discrete_tails.hpp.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/densities/discrete_tails.hpp>

namespace conjugate::detail {

template <class Real> struct beta_binomial_masses {
    std::int64_t n;
    Real alpha;
    Real beta;

    /// For 0 <= k <= n.
    [[nodiscard]] Real log_mass(std::int64_t k) const {
        return log_compound<Real>(std::array{k, n - k}, n, std::array{alpha, beta}, compensated<Real>{alpha} + beta);
    }

    [[nodiscard]] Real mean() const { return times_share<Real>(to<Real>(n), alpha, alpha + beta); }

    [[nodiscard]] Real variance() const {
        const Real total = alpha + beta;
        return times_share<Real>(times_share<Real>(compound_variance_factor(n, total), alpha, total), beta, total);
    }

    /// Has the sign of pdf(k + 1) - pdf(k).
    [[nodiscard]] wider<Real> rise(std::int64_t k) const {
        using Wide = wider<Real>;
        constexpr double scale = 0x1p-64; // keeps the products finite
        return to<Wide>(n - k) * scale * (Wide(alpha) - 1) - (to<Wide>(k) + 1) * scale * (Wide(beta) - 1);
    }

    /// The first most probable count; nothing if the mass dips in the middle.
    [[nodiscard]] std::optional<std::int64_t> peak() const {
        if (n > 1 && rise(0) < 0 && rise(n - 1) > 0) return std::nullopt;
        if (n > 0 && rise(n - 1) > 0) return n;
        return least_passing<std::int64_t>(0, n, 0, [&](std::int64_t k) { return rise(k) <= 0; });
    }

    /// The one most probable count.
    [[nodiscard]] std::optional<std::int64_t> mode() const {
        const std::optional<std::int64_t> first = peak();
        if (!first && alpha != beta) return alpha > beta ? n : 0;
        if (!first || (*first < n && rise(*first) == 0)) return std::nullopt;
        return first;
    }
};

/// The masses are added up once, in blocks, so that a search pays for a whole pass only once.
template <class Real> class beta_binomial_law : public beta_binomial_masses<Real> {
public:
    using point = std::int64_t;
    using real_type = Real;
    using beta_binomial_masses<Real>::log_mass;

    explicit beta_binomial_law(const beta_binomial_masses<Real>& masses) : beta_binomial_masses<Real>(masses) {
        for (point start = 1; start < last(); start += block)
            blocks_.push_back(log_run(start, smaller(start + block, last())));
    }

    [[nodiscard]] point first() const { return 0; }
    [[nodiscard]] point last() const { return this->n; }
    [[nodiscard]] point guess(side /*s*/, const Real& /*tail*/) const { return last() / 2; }

    [[nodiscard]] tails<Real> tails_at(point k) const {
        const point whole = k / block; // blocks that lie wholly at or below k
        const point start = 1 + whole * block;
        const auto split = blocks_.begin() + static_cast<std::ptrdiff_t>(whole);
        tails<Real> lower = gathered(side::lower, log_mass(0), log_run(start, k + 1), {blocks_.begin(), split});
        if (2 * lower.probability(side::lower) <= 1) return lower;
        return gathered(side::upper, log_mass(last()), log_run(k + 1, smaller(start + block, last())),
                        {split == blocks_.end() ? split : split + 1, blocks_.end()});
    }

private:
    /// Long enough to spread the cost of one full mass, and short enough that the ratios' rounding does not add up.
    static constexpr point block = 128;

    /// log P(begin <= X < end), away from the ends of the support, where neighbours can differ by any factor.
    /// Masses follow from their ratios, relative to the largest, which alone is computed in full.
    [[nodiscard]] Real log_run(point begin, point end) const {
        if (begin >= end) return -infinity<Real>();
        point heaviest = begin;
        Real term(1);
        Real sum(1);
        for (point k = begin; k + 1 < end; ++k) {
            term *= to<Real>(last() - k) / to<Real>(k + 1) *
                    ((to<Real>(k) + this->alpha) / (to<Real>(last() - k - 1) + this->beta));
            if (term > 1) {
                sum /= term;
                term = 1;
                heaviest = k + 1;
            }
            sum += term;
        }
        return log_mass(heaviest) + log(sum);
    }

    /// One tail, from the log-masses of its end point, a part of a block, and whole blocks.
    static tails<Real> gathered(side s, const Real& end, const Real& part, std::span<const Real> blocks) {
        Real top = larger(end, part);
        for (const Real& mass : blocks) top = larger(top, mass);
        compensated<Real> sum = compensated<Real>{exp(end - top)} + Real(exp(part - top));
        for (const Real& mass : blocks) sum += exp(mass - top);
        return {s, top, sum.value()};
    }

    std::vector<Real> blocks_; // log-masses of 1..128, 129..256, and so on to n - 1
};

} // namespace conjugate::detail
