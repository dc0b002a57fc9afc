// The derivatives of a log evidence by its shapes. For a shape alpha with c of the n draws, and a total shape A, it is
//   (digamma(alpha + c) - digamma(alpha)) - (digamma(A + n) - digamma(A)).
// At large shapes the four nearly agree, so their logs are joined on paper and only their remainders are subtracted.
#pragma once

#include <conjugate/detail/arithmetic/compensated.hpp>
#include <conjugate/detail/gamma/digamma.hpp>

#include <optional>

namespace conjugate::detail {

/// e(x) - e(x + c), for x >= 1 and a whole c.
template <class Real> inline Real remainder_fall_over(const Real& x, const Real& c) {
    return digamma_remainder_fall(Real(1), x, c);
}

/// digamma(x + c) - digamma(x + 1) = 1 / (x + 1) + ... + 1 / (x + c - 1), for a whole c >= 1.
template <class Real> Real harmonic_sum_after_first(const Real& x, const Real& c) {
    return log_one_plus<Real>((c - 1) / (x + 1)) + remainder_fall_over<Real>(x + 1, c - 1);
}

/// What the shapes' derivatives share, for n >= 1.
template <class Real> class evidence_slopes {
public:
    CONJUGATE_INLINE evidence_slopes(const compensated<Real>& total, const Real& n)
        : total_(total), n_(n), prior_share_(total.hi / (total.hi + n)) {
        if (total.hi < 1) return;
        draws_per_shape_ = compensated<Real>{n} / total;
        total_fall_ = remainder_fall_over(total.hi, n);
    }

    /// For any shape whose count is 0.
    [[nodiscard]] Real of_empty() const {
        if (total_.hi < 1) return -(1 / total_.hi + harmonic_sum_after_first(total_.hi, n_));
        return -(log_one_plus<Real>(draws_per_shape_.hi) + total_fall_);
    }

    /// For c >= 1.
    [[nodiscard]] CONJUGATE_INLINE Real of_seen(const Real& alpha, const Real& c) const {
        if (alpha < 1) return of_small_shape(alpha, c);
        // The logs come to that of (alpha + c) A / (alpha (A + n)), whose excess over 1 follows from c - alpha n / A.
        const Real scale = prior_share_ / alpha;
        const Real excess = draws_per_shape_.residual(c, alpha) * scale;
        const Real ratio = 2 * excess > -1 ? Real(1 + excess) : Real((alpha + c) * scale);
        const Real rounding = (excess - (ratio - 1)) / larger<Real>(ratio, Real(1));
        return (log(ratio) + rounding) + (remainder_fall_over(alpha, c) - total_fall_);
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

/// Sets slopes[i] to the derivative by alphas[i], for checked cells that sum to n.
template <class Real, class Cells, class Shapes, class Slopes>
CONJUGATE_INLINE void store_evidence_slopes(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                            const compensated<Real>& total, Slopes& slopes) {
    using Slope = typename Slopes::value_type;
    if (n == 0 || alphas.size() == 1) {
        for (Slope& slope : slopes) slope = Slope(0);
        return;
    }
    const evidence_slopes<Real> shared(total, to<Real>(n));
    std::optional<Real> of_empty;
    std::size_t i = 0;
    for (const auto cell : cells) {
        if (cell == 0 && !of_empty) of_empty = shared.of_empty();
        slopes[i] = static_cast<Slope>(cell == 0 ? *of_empty : shared.of_seen(to<Real>(alphas[i]), to<Real>(cell)));
        ++i;
    }
}

} // namespace conjugate::detail
