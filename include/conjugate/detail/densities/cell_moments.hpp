// What the distributions share.
#pragma once

#include <conjugate/core/count.hpp>
#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/arithmetic/compensated.hpp>

#include <optional>

namespace conjugate {

/// Both ends are included.
template <class T> struct interval {
    T lower;
    T upper;

    friend bool operator==(const interval&, const interval&) = default;
};

/// Reaches what a distribution has worked out in advance, which is no part of its interface.
struct cache_access {
    template <class Distribution> static const auto& of(const Distribution& d) { return d.cache_; }
};

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Distribution> const auto& cache(const Distribution& d) { return cache_access::of(d); }

/// A density from its log, rounded to Real only afterwards.
template <class Real> Real from_log(const working<Real>& log_density) { return static_cast<Real>(exp(log_density)); }

/// Proportions must sum to 1 within the square root of Real's epsilon.
template <class Real, class List> void check_unit_sum(const char* function, const argument& what, const List& list) {
    const working<Real> total = exact_sum<working<Real>>(list).hi;
    if (!(abs(total - 1) <= sqrt(epsilon<Real>()))) fail(function, what, " must sum to 1, but sums to ", total);
}

/// The moments of one roll of a die, given weights for its cells and their sum.
template <class Real> class cell_moments {
public:
    using W = working<Real>;

    cell_moments(const std::vector<Real>& weights, const extended<W>& total) : weights_(weights), total_(total) {}

    [[nodiscard]] const W& total() const { return total_.hi; }
    [[nodiscard]] W rest(std::size_t i) const { return total_.without(W(weights_[i])); }
    [[nodiscard]] W mean(std::size_t i) const { return W(weights_[i]) / total(); }

    /// The covariance of one draw's indicators.
    [[nodiscard]] W covariance(std::size_t i, std::size_t j) const {
        return mean(i) * (i == j ? W(rest(i) / total()) : W(-mean(j)));
    }

    // Each distribution over cells has these moments, times a factor of its own.

    [[nodiscard]] std::vector<Real> means(const W& factor) const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W { return factor * mean(i); });
    }

    [[nodiscard]] std::vector<Real> variances(const W& factor) const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W { return factor * covariance(i, i); });
    }

    [[nodiscard]] Real covariance(const W& factor, count i, count j) const {
        const std::size_t first = i.index("covariance", "i", weights_.size());
        return static_cast<Real>(factor * covariance(first, j.index("covariance", "j", weights_.size())));
    }

private:
    const std::vector<Real>& weights_;
    extended<W> total_;
};

} // namespace conjugate::inline CONJUGATE_TARGET::detail
