// The moments of one roll of a die. Each distribution over cells has these, times a factor of its own.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

/// A view of the cells' weights and their sum.
template <class Real> class cell_moments {
public:
    using W = working<Real>;

    cell_moments(const std::vector<Real>& weights, const compensated<W>& total) : weights_(weights), total_(total) {}

    /// The weight of all the cells but i.
    [[nodiscard]] CONJUGATE_INLINE W others(std::size_t i) const { return total_.without(to<W>(weights_[i])); }

    [[nodiscard]] std::vector<Real> means(const W& factor) const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W { return scaled_mean(factor, i); });
    }

    [[nodiscard]] std::vector<Real> variances(const W& factor) const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W { return scaled_covariance(factor, i, i); });
    }

    [[nodiscard]] Real covariance(const W& factor, count i, count j) const {
        const std::size_t first = checked_index("covariance", "i", i, weights_.size());
        const std::size_t second = checked_index("covariance", "j", j, weights_.size());
        return static_cast<Real>(scaled_covariance(factor, first, second));
    }

private:
    [[nodiscard]] CONJUGATE_INLINE W scaled_mean(const W& factor, std::size_t i) const {
        return times_share<W>(factor, to<W>(weights_[i]), total_.hi);
    }

    /// The covariance of one draw's indicators is p_i (1 - p_i), or -p_i p_j.
    [[nodiscard]] CONJUGATE_INLINE W scaled_covariance(const W& factor, std::size_t i, std::size_t j) const {
        const W mean = scaled_mean(factor, i);
        return i == j ? times_share<W>(mean, others(i), total_.hi) : scaled_mean(-mean, j);
    }

    const std::vector<Real>& weights_;
    compensated<W> total_;
};

} // namespace conjugate::detail
