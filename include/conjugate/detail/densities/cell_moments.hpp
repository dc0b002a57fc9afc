// The moments of one roll of a die. Each distribution over cells has these, times a factor of its own.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

/// factor (x / total) (y / total), for many x and y up to the total. It underflows only if the result does.
template <class Real> class product_of_shares {
public:
    CONJUGATE_INLINE product_of_shares(const Real& factor, const Real& total)
        : factor_(factor), total_(total), is_moderate_(total > least_moderate && total < 1 / least_moderate),
          scale_(is_moderate_ ? Real(factor / guarded<Real>(total * total)) : Real(0)) {}

    CONJUGATE_INLINE Real operator()(const Real& x, const Real& y) const {
        const auto [least, most] = in_order(x, y);
        if (is_moderate_) [[likely]]
            return most * scale_ * least;
        return times_share<Real>(times_share<Real>(factor_, most, total_), least, total_);
    }

private:
    /// A factor is 0, or from 1 / (total + 1) to 1e38. With a moderate total, the scale is then a normal number.
    static constexpr double least_moderate = 1e-100;

    Real factor_;
    Real total_;
    bool is_moderate_;
    Real scale_;
};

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
        const product_of_shares product(factor, total_.hi);
        return tabulate<Real>(weights_.size(),
                              [&](std::size_t i) -> W { return product(weight(i), nearly_others(i)); });
    }

    /// The covariance of one draw's indicators is p_i (1 - p_i), or -p_i p_j.
    [[nodiscard]] CONJUGATE_INLINE Real covariance(const W& factor, count i, count j) const {
        const std::size_t first = checked_index("covariance", "i", i, weights_.size());
        const std::size_t second = checked_index("covariance", "j", j, weights_.size());
        const product_of_shares product(factor, total_.hi);
        if (first == second) return static_cast<Real>(product(weight(first), nearly_others(first)));
        return static_cast<Real>(negated<W>(product(weight(first), weight(second))));
    }

private:
    /// others(i), with a second rounding and half the steps. Where the difference cancels, it is exact.
    [[nodiscard]] CONJUGATE_INLINE W nearly_others(std::size_t i) const { return (total_.hi - weight(i)) + total_.lo; }

    [[nodiscard]] CONJUGATE_INLINE W weight(std::size_t i) const { return to<W>(weights_[i]); }

    const std::vector<Real>& weights_;
    compensated<W> total_;
};

} // namespace conjugate::detail
