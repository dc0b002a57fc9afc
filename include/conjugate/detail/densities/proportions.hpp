// The checked probabilities of a die.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/densities/cell_moments.hpp>

#include <algorithm>

namespace conjugate::detail {

/// Proportions must sum to 1 within the square root of Real's epsilon.
template <class Real> void check_unit_sum(const char* function, const argument& what, const working<Real>& total) {
    if (!(abs(total - 1) <= sqrt(epsilon<Real>()))) fail(function, what, " must sum to 1, but sums to ", total);
}

/// weights[i] + weights[i + 1] + ... for each i, and a last 0.
template <class W, class Real> std::vector<W> sums_from_each(const std::vector<Real>& weights) {
    std::vector<W> sums(weights.size() + 1, W(0));
    for (std::size_t i = weights.size(); i > 0; --i) sums[i - 1] = sums[i] + to<W>(weights[i - 1]);
    return sums;
}

/// Shares that the library has worked out itself, which need no checks and no rescaling.
template <class Real> struct own_shares { std::vector<Real> values; };

template <class Real> class proportions {
public:
    using W = working<Real>;

    template <class List> proportions(const char* function, const List& list) : given_(to_vector<Real>(list)) {
        check_not_empty(function, "probabilities", given_.size());
        for (std::size_t i = 0; i < given_.size(); ++i) {
            const bool left_to_the_sum = given_[i] >= 0 && given_[i] < 2; // rounding may carry one a little past 1
            if (!left_to_the_sum) check_probability(function, {"probabilities", i}, given_[i]);
        }
        total = exact_sum<W>(given_);
        check_unit_sum<Real>(function, "probabilities", total.hi);
        normalised = moments().shares();
        from_here = sums_from_each<W>(given_);
    }

    explicit proportions(own_shares<Real> shares)
        : normalised(std::move(shares.values)), total(exact_sum<W>(normalised)),
          from_here(sums_from_each<W>(normalised)) {}

    /// They are kept as given too, since dividing by their sum rounds them, and n = 1e15 draws would show that.
    [[nodiscard]] const std::vector<Real>& given() const { return given_.empty() ? normalised : given_; }

    [[nodiscard]] cell_moments<Real> moments() const { return {given(), total}; }

    [[nodiscard]] CONJUGATE_INLINE W log_at(std::size_t i) const {
        if constexpr (std::same_as<Real, W>) {
            const bool keeps_its_digits = normalised[i] >= least_normal<W>() && 2 * normalised[i] < 1;
            if (keeps_its_digits) [[likely]] // near 1, its log does not
                return log(normalised[i]);
        }
        return log_share<W>(to<W>(given()[i]), moments().others(i));
    }

    /// The last category from which on there is at least the share u of the weight, for u in (0, 1).
    [[nodiscard]] std::size_t category_at(const W& u) const {
        const W level = u * from_here.front();
        const auto past =
            std::partition_point(from_here.begin(), from_here.end(), [&](const W& w) { return w >= level; });
        return static_cast<std::size_t>(past - from_here.begin()) - 1;
    }

    std::vector<Real> normalised;
    compensated<W> total;
    std::vector<W> from_here;

private:
    std::vector<Real> given_;
};

} // namespace conjugate::detail
