// A mean score as an arm of the integrals. Real is double; see densities/score_contour.hpp.
#pragma once

#include <conjugate/detail/densities/score_law.hpp>

namespace conjugate::detail {

/// A node of an integral over mean scores, at origin + offset e^log_shrink.
struct score_place {
    double origin;
    double offset;
    double log_shrink; // below 0 only very near a score, where the cdf is a pure power of the distance
    double log_weight; // of the integrands' scale, and of dx by the variable of integration, less log_shrink
    double last_knot;  // the nearest one below, or the origin in a tie
    bool is_tie;       // a constant arm is spread evenly over a stretch of no length, with offsets from 0 to 1

    friend bool operator==(const score_place&, const score_place&) = default;
};

/// The log of dx by the variable of integration, in the integrands' scale.
inline double log_length(const score_place& at) {
    return at.is_tie ? -infinity<double>() : at.log_weight + at.log_shrink;
}

template <class Real> class score_arm {
public:
    /// The arm factor * S - centre + margin. A centre near a narrow arm keeps its scores from rounding.
    score_arm(const score_law<Real>& law, Real centre = 0, Real margin = 0, const compensated<Real>& factor = {1})
        : law_(tabulate<scored_cell<Real>>(law.cells().size(), [&](std::size_t i) {
              const auto [score, alpha] = law.cells()[i];
              return scored_cell<Real>{margin - factor.residual(centre, score), alpha};
          })) {}

    [[nodiscard]] const score_law<Real>& shapes() const { return law_; }
    [[nodiscard]] tails<Real> tails_at(const score_place& at) const { return seen_from(at).chances; }

    /// The log of the density of the variable of integration, in the integrands' scale.
    [[nodiscard]] Real log_density_at(const score_place& at) const { return seen_from(at).log_density + at.log_weight; }

    /// The integrals span every arm's scores.
    [[nodiscard]] Real mass_outside(side /*s*/) const { return 0; }

    /// Makes the arm give these values at that place, until it is asked about another.
    void suppose(const score_place& at, const score_point<Real>& point) const {
        last_place_ = at;
        last_point_ = point;
    }

private:
    /// One contour integral gives both the tails and the density, so the last is kept.
    const score_point<Real>& seen_from(const score_place& at) const {
        if (last_place_ != at) last_point_ = law_.is_constant() ? constant_at(at) : varying_at(at);
        last_place_ = at;
        return last_point_;
    }

    [[nodiscard]] score_point<Real> constant_at(const score_place& at) const {
        const Real score = law_.end(side::lower);
        if (at.is_tie && score == at.origin) return {{side::lower, 0, at.offset}, 0};
        return {tails<Real>::empty(score <= at.last_knot ? side::upper : side::lower)};
    }

    [[nodiscard]] score_point<Real> varying_at(const score_place& at) const {
        if (at.is_tie) return {law_.tails_at(at.origin)};
        if (at.log_shrink == 0) return law_.at(at.origin, at.offset, law_.goal_in_integrals());
        if (const std::array edge{at.origin, at.offset}; edge != last_edge_) {
            last_edge_ = edge;
            at_last_edge_ = law_.at(at.origin, at.offset, law_.goal_in_integrals());
        }
        return law_.moved_in(at_last_edge_, at.origin, at.offset, at.log_shrink);
    }

    score_law<Real> law_;
    mutable std::optional<score_place> last_place_;
    mutable score_point<Real> last_point_{};
    mutable std::array<double, 2> last_edge_{}; // the origin and offset that many places share
    mutable score_point<Real> at_last_edge_{};
};

} // namespace conjugate::detail
