// The derivatives of a log evidence by its shapes. For a shape alpha with c of the n draws, and a total shape A, it is
//   (digamma(alpha + c) - digamma(alpha)) - (digamma(A + n) - digamma(A)).
// At large shapes the four nearly agree, so their logs are joined on paper and only their remainders are subtracted.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/gamma/lanes.hpp>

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
        const Real logs = 2 * excess > -1 ? log_one_plus<Real>(excess) : Real(log((alpha + c) * scale));
        return logs + (digamma_remainder_fall<Real>(Real(1), alpha, c) - total_fall_);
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

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// store_slopes_by_cell in lanes. It writes each shape's derivative, unless a shape is below the lanes' bounds, and
/// returns whether it has.
template <class Cells, class Shapes>
bool store_evidence_slopes(const Cells& cells, double n, const Shapes& alphas, compensated_double total,
                           double* slopes) {
    const std::size_t size = alphas.size();
    const bool skips_unseen = size > 4; // with fewer cells, their shared log costs more than it saves
    const vec if_unseen = skips_unseen ? -2 * half_log_growth(splat(n), splat(total.hi)) : vec{};
    double total_fall = 0;
    // Every cell subtracts e(A) - e(A + n). That comes from the lane after the last cell, so the walk goes backwards.
    for (std::size_t windows = size / lanes + 1; windows > 0; --windows) {
        const cell_window at{(windows - 1) * lanes, size};
        const vec c = at.load(cells, n);
        vec slope = if_unseen;
        if (!skips_unseen || any_lane(c > 0)) {
            const vec alpha = at.load(alphas, total.hi);
            if (any_lane(alpha < least_in_lane)) return false;
            const vec rounded = alpha * n;
            const vec excess = (minus_product(rounded, alpha, splat(n)) - minus_product(rounded, c, splat(total.hi))) +
                               at.signs(0) * c * total.lo; // c A - alpha n
            slope =
                2 * half_log((alpha + c) * total.hi, alpha * (total.hi + n), excess) + remainder_fall_over(alpha, c);
        }
        if (at.first + lanes > size) total_fall = lane_of(slope, size - at.first);
        at.store(slope - total_fall, slopes);
    }
    return true;
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// Sets slopes[i] to the derivative by alphas[i], for checked cells that sum to n. The slopes start at 0.
template <class Real, class Cells, class Shapes, class Slope>
CONJUGATE_INLINE void store_evidence_slopes(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                            const compensated<Real>& total, Slope* slopes) {
    if (n == 0 || alphas.size() == 1) return;
    if constexpr (has_lane_form<Slope, Cells, Shapes>) {
        const auto draws = to<double>(n);
        if (suit_cell_lanes(total.hi, total.hi + draws) &&
            across_cells::store_evidence_slopes(cells, draws, alphas, total, slopes))
            return;
    }
    store_slopes_by_cell(cells, n, alphas, total, slopes);
}

} // namespace conjugate::detail
