// The moments of one roll of a die. Each distribution over cells has these, times a factor of its own.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

/// factor (x / total) (y / total), for x and y up to the total. It underflows only if the result does.
template <class Real>
CONJUGATE_INLINE Real times_shares(const Real& factor, const Real& x, const Real& y, const Real& total) {
    const auto [least, most] = in_order(x, y);
    return times_share<Real>(factor * (most / total), least, total);
}

/// The standard deviation of a Beta(a, b), whose shapes sum to `total`. It underflows only if the result does.
template <class Real> Real deviation_of_share(const Real& a, const Real& b, const Real& total) {
    const Real root = sqrt(total);
    return sqrt(a) / root * (sqrt(b) / root) / sqrt(total + 1);
}

/// A view of the cells' weights and their sum.
template <class Real> class cell_moments {
public:
    using W = working<Real>;

    cell_moments(const std::vector<Real>& weights, const compensated<W>& total) : weights_(weights), total_(total) {}

    /// The weight of all the cells but i.
    [[nodiscard]] CONJUGATE_INLINE W others(std::size_t i) const { return total_.without(weight(i)); }

    [[nodiscard]] std::vector<Real> means(const W& factor) const {
        return tabulate<Real>(weights_.size(),
                              [&](std::size_t i) -> W { return times_share<W>(factor, weight(i), total_.hi); });
    }

    /// The means where the factor is 1.
    [[nodiscard]] std::vector<Real> shares() const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W { return weight(i) / total_.hi; });
    }

    [[nodiscard]] std::vector<Real> variances(const W& factor) const {
        return tabulate<Real>(weights_.size(), [&](std::size_t i) -> W {
            return times_shares(factor, weight(i), nearly_others(i), total_.hi);
        });
    }

    /// The covariance of one draw's indicators is p_i (1 - p_i), or -p_i p_j.
    [[nodiscard]] CONJUGATE_INLINE Real covariance(const W& factor, count i, count j) const {
        const std::size_t first = checked_index("covariance", "i", i, weights_.size());
        const std::size_t second = checked_index("covariance", "j", j, weights_.size());
        if (first == second)
            return static_cast<Real>(times_shares(factor, weight(first), nearly_others(first), total_.hi));
        return static_cast<Real>(negated<W>(times_shares(factor, weight(first), weight(second), total_.hi)));
    }

private:
    /// others(i), with a second rounding and half the steps. Where the difference cancels, it is exact.
    [[nodiscard]] CONJUGATE_INLINE W nearly_others(std::size_t i) const { return (total_.hi - weight(i)) + total_.lo; }

    [[nodiscard]] CONJUGATE_INLINE W weight(std::size_t i) const { return to<W>(weights_[i]); }

    const std::vector<Real>& weights_;
    compensated<W> total_;
};

} // namespace conjugate::detail
