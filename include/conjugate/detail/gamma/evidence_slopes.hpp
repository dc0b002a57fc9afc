// The derivatives of a log evidence by its shapes. For a shape alpha with c of the n draws, and a total shape A, it is
//   (digamma(alpha + c) - digamma(alpha)) - (digamma(A + n) - digamma(A)).
// At large shapes the four nearly agree, so their logs are joined on paper and only their remainders are subtracted.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/simd/cells/lanes.hpp>

namespace conjugate::detail {

/// digamma(x + c) - digamma(x + 1) = 1 / (x + 1) + ... + 1 / (x + c - 1), for a whole c >= 1.
template <class Real> Real harmonic_sum_after_first(const Real& x, const Real& c) {
    return log_one_plus<Real>((c - 1) / (x + 1)) + digamma_remainder_fall<Real>(Real(1), x + 1, c - 1);
}

/// What the shapes' derivatives share, for n >= 1.
template <class Real> class evidence_slopes {
public:
    evidence_slopes(const compensated<Real>& total, const Real& n)
        : total_(total), n_(n), prior_share_(total.hi / (total.hi + n)) {
        if (total.hi < 1) return;
        draws_per_shape_ = compensated<Real>{n} / total;
        total_fall_ = digamma_remainder_fall<Real>(Real(1), total.hi, n);
    }

    /// For any shape whose count is 0.
    [[nodiscard]] Real of_empty() const {
        if (total_.hi < 1) return -(1 / total_.hi + harmonic_sum_after_first(total_.hi, n_));
        return -(log_one_plus<Real>(draws_per_shape_.hi) + total_fall_);
    }

    /// For c >= 1.
    [[nodiscard]] Real of_seen(const Real& alpha, const Real& c) const {
        if (alpha < 1) return of_small_shape(alpha, c);
        // The logs come to that of (alpha + c) A / (alpha (A + n)), whose excess over 1 follows from c - alpha n / A.
        const Real scale = prior_share_ / alpha;
        const Real excess = draws_per_shape_.residual(c, alpha) * scale;
        const Real ratio = 2 * excess > -1 ? Real(1 + excess) : Real((alpha + c) * scale);
        const Real rounding = (excess - (ratio - 1)) / larger<Real>(ratio, Real(1));
        return (log(ratio) + rounding) + (digamma_remainder_fall<Real>(Real(1), alpha, c) - total_fall_);
    }

private:
    /// The first draw's 1 / alpha - 1 / A is taken apart, since it can dwarf the others'.
    [[nodiscard]] Real of_small_shape(const Real& alpha, const Real& c) const {
        return total_.without(alpha) / total_.hi / alpha +
               (harmonic_sum_after_first(alpha, c) - harmonic_sum_after_first(total_.hi, n_));
    }

    compensated<Real> total_;
    Real n_;
    Real prior_share_;                  // A / (A + n)
    compensated<Real> draws_per_shape_; // n / A, for A >= 1
    Real total_fall_ = Real(0);         // e(A) - e(A + n), for A >= 1
};

/// For every number type, and the whole range of doubles.
template <class Real, class Cells, class Shapes, class Slope>
CONJUGATE_NOINLINE void store_slopes_by_cell(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                             const compensated<Real>& total, Slope* slopes) {
    const evidence_slopes<Real> shared(total, to<Real>(n));
    const auto of_empty = static_cast<Slope>(shared.of_empty());
    std::size_t i = 0;
    for (const auto cell : cells) {
        slopes[i] = cell == 0 ? of_empty : static_cast<Slope>(shared.of_seen(to<Real>(alphas[i]), to<Real>(cell)));
        ++i;
    }
}

/// Sets slopes[i] to the derivative by alphas[i], for checked cells that sum to n. The slopes start at 0.
template <class Real, class Cells, class Shapes, class Slope>
CONJUGATE_INLINE void store_evidence_slopes(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                            const compensated<Real>& total, Slope* slopes) {
    if (n == 0 || alphas.size() == 1) return;
#if CONJUGATE_SIMD
    if constexpr (has_lane_form<Slope, Cells, Shapes>) {
        if (suit_cell_lanes(total.hi, total.hi + to<double>(n))) {
            const bool is_stored =
                store_evidence_slopes(across_cells::lanes_tag{}, cells, to<double>(n), alphas, total, slopes);
            if (is_stored) return;
        }
    }
#endif
    store_slopes_by_cell(cells, n, alphas, total, slopes);
}

} // namespace conjugate::detail
