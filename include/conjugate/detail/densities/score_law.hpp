// The moments, tails and quantiles of a mean score. Real is double; see score_contour.hpp.
#pragma once

#include <conjugate/detail/densities/beta_quantile.hpp>
#include <conjugate/detail/densities/score_contour.hpp>
#include <conjugate/detail/support/checks.hpp>

#include <algorithm>

namespace conjugate::detail {

template <class Real> struct scored_cell {
    Real score;
    Real alpha;

    friend bool operator==(const scored_cell&, const scored_cell&) = default;
};

/// What one contour integral tells of a point.
template <class Real> struct score_point {
    tails<Real> chances;
    Real log_density = -infinity<Real>();
};

inline constexpr tail_goal fine_goal{32};
inline constexpr tail_goal fair_goal{25};
inline constexpr tail_goal rough_goal{11};

/// For logs. Below -1e12, Chernoff's bound has nine digits of them.
inline constexpr tail_goal goal_for_logs{32, -1e12};

/// With less smoothness than this at a score, the density has a pole or a sharp kink there.
inline constexpr double least_smoothness = 2.5;

template <class Real> class score_law {
public:
    /// One or more cells. Equal scores merge, by adding their alphas.
    explicit score_law(std::vector<scored_cell<Real>> cells) : cells_(std::move(cells)) {
        std::sort(cells_.begin(), cells_.end(), [](const auto& p, const auto& q) { return p.score < q.score; });
        std::size_t last = 0;
        for (std::size_t i = 1; i < cells_.size(); ++i) {
            if (cells_[i].score == cells_[last].score)
                cells_[last].alpha += cells_[i].alpha;
            else
                cells_[++last] = cells_[i];
        }
        cells_.resize(last + 1);

        heaviest_ = cells_[0];
        for (const auto& cell : cells_) {
            total_ += cell.alpha;
            if (cell.alpha > heaviest_.alpha) heaviest_ = cell;
        }
        for (const auto& cell : cells_) {
            const compensated<Real> part = compensated<Real>{cell.alpha} / total_ * compensated<Real>{cell.score};
            mean_ = mean_ + part.hi + part.lo;
        }
        if (is_constant()) return;
        Real spread = 0; // in units of the range, so that no square underflows
        for (const auto& cell : cells_) {
            const Real distance = above_mean(cell.score) / range();
            spread += cell.alpha / total() * distance * distance;
        }
        deviation_ = sqrt(spread) / sqrt(total() + 1) * range();
    }

    /// In rising order of score.
    [[nodiscard]] const std::vector<scored_cell<Real>>& cells() const { return cells_; }
    [[nodiscard]] const scored_cell<Real>& heaviest() const { return heaviest_; }
    [[nodiscard]] bool is_constant() const { return cells_.size() == 1; }
    [[nodiscard]] Real end(side s) const { return (s == side::lower ? cells_.front() : cells_.back()).score; }
    [[nodiscard]] Real range() const { return end(side::upper) - end(side::lower); }
    [[nodiscard]] Real total() const { return total_.value(); }
    [[nodiscard]] const compensated<Real>& mean() const { return mean_; }
    [[nodiscard]] Real deviation() const { return deviation_; }

    /// The other cells' alphas. Near this cell's score, the cdf has a term in the distance to this power.
    [[nodiscard]] Real smoothness(const scored_cell<Real>& cell) const { return total_.without(cell.alpha); }
    [[nodiscard]] bool is_smooth() const { return smoothness(heaviest_) >= least_smoothness; }

    /// What an integral over the arm needs. Beside a pole of the density, the contour integral cancels a little.
    [[nodiscard]] tail_goal goal_in_integrals() const { return is_smooth() ? fair_goal : fine_goal; }

    /// At origin + offset. The two are kept apart, as much of the mass may lie within rounding of a score.
    [[nodiscard]] score_point<Real> at(Real origin, Real offset, tail_goal goal) const {
        const Real to_top = (end(side::upper) - origin) - offset;
        const Real to_bottom = offset - (end(side::lower) - origin);
        if (to_top <= 0) return {tails<Real>::empty(side::upper)};
        if (to_bottom <= 0) return {tails<Real>::empty(side::lower)};
        const Real edge = larger(least_share_of_range * range(), least_gap);
        for (const auto& [score, alpha] : cells_) {
            const Real distance = (origin - score) + offset;
            if (distance == 0 || abs(distance) >= edge) continue;
            const Real to_edge = std::copysign(edge, distance);
            const Real log_shrink = log_quotient<Real>(abs(distance), edge);
            score_point<Real> point = moved_in(at(score, to_edge, goal), score, to_edge, log_shrink);
            point.log_density -= log_shrink;
            return point;
        }

        constexpr Real largest_complemented = 0.9;
        const side likely_smaller = above_mean(origin) + offset > 0 ? side::upper : side::lower;
        const score_point<Real> point = from_side(likely_smaller, origin, offset, goal);
        if (point.chances.probability(likely_smaller) <= largest_complemented) return point;
        return from_side(opposite(likely_smaller), origin, offset, goal);
    }

    /// From a point at origin + offset, the one at origin + offset e^log_shrink, with its density times e^log_shrink.
    /// The offset must be so small that the mass between the origin and the point is a pure power of the distance.
    [[nodiscard]] score_point<Real> moved_in(score_point<Real> point, Real origin, Real offset, Real log_shrink) const {
        const side inwards = offset > 0 ? side::lower : side::upper;
        const bool is_at_end = end(inwards) == origin;
        Real power = 1;
        for (const scored_cell<Real>& cell : cells_)
            if (cell.score == origin) power = is_at_end ? smoothness(cell) : smaller(smoothness(cell), 1);
        const Real log_kept = power * log_shrink;
        tails<Real>& chances = point.chances;
        if (is_at_end) {
            chances = {inwards, chances.log_probability(inwards) + log_kept};
        } else if (const Real passed = exp(point.log_density) * abs(offset) / power * -std::expm1(log_kept);
                   passed > 0) {
            const side lesser = 2 * chances.probability(side::lower) < 1 ? side::lower : side::upper;
            const Real tail = chances.probability(lesser) + (lesser == inwards ? -passed : passed);
            chances = {lesser, 0, std::clamp<Real>(tail, 0, 1)};
        }
        point.log_density += log_kept;
        return point;
    }

    [[nodiscard]] tails<Real> tails_at(Real x) const { return at(x, 0, goal_for_logs).chances; }

    /// At a score it is the limit from inside. Let s be that cell's smoothness.
    [[nodiscard]] Real log_density(Real x) const {
        const auto cell = std::find_if(cells_.begin(), cells_.end(), [&](const auto& c) { return c.score == x; });
        if (cell == cells_.end()) return at(x, 0, goal_for_logs).log_density;
        const Real s = smoothness(*cell);
        if (x == end(side::lower) || x == end(side::upper)) { // it goes as the distance to the power s - 1
            if (s != 1) return s < 1 ? infinity<Real>() : -infinity<Real>();
            Real log_limit = log(cell->alpha);
            for (const auto& [score, alpha] : cells_) log_limit -= score == x ? 0 : alpha * log(abs(score - x));
            return log_limit;
        }
        return s <= 1 ? infinity<Real>() : at(x, 0, goal_for_logs).log_density;
    }

    /// The point with that chance on side s of it.
    [[nodiscard]] Real quantile(side s, Real chance) const {
        if (2 * chance > 1) return quantile(opposite(s), 1 - chance);
        if (chance == 0 || is_constant()) return end(s);
        // The search is in the logit of the place between the ends, in which the log of a tail ends as a straight line.
        constexpr Real largest_logit = 700;
        const Real farthest = smaller(largest_logit, log(range()) - log(least_gap));
        const auto search = [&](Real from, tail_goal goal, Real tolerance) {
            const auto shortfall = [&](Real logit) { return shortfall_at(s, logit, log(chance), goal); };
            return newton_root(shortfall, from, -farthest, farthest, tolerance);
        };
        // Cheap tails bring the search close. Newton's last step then squares the error, if the cdf is smooth; but far
        // out in a tail even a slight kink is large.
        constexpr Real rough_tolerance = 0.01;
        constexpr Real least_everyday_chance = 1e-4;
        constexpr Real before_last_step = 1e-5;
        const Real rough = search(logit_for_beta(s, chance), rough_goal, rough_tolerance);
        const Real logit = is_smooth() && chance >= least_everyday_chance ? search(rough, fair_goal, before_last_step)
                                                                          : search(rough, fine_goal, 0);
        const auto [origin, offset] = place(s, logit);
        return abs(logit) > farthest - 1 ? origin : origin + offset; // at either limit, the distance has underflowed
    }

private:
    /// Nearer a score than this, the contour's path would be long, and moved_in is exact to rounding.
    static constexpr Real least_share_of_range = 1e-100;
    static constexpr Real least_gap = 1e-300; // a little above the subnormals

    [[nodiscard]] Real above_mean(Real x) const { return (x - mean_.hi) - mean_.lo; }

    [[nodiscard]] score_point<Real> from_side(side s, Real origin, Real offset, tail_goal goal) const {
        const Real sign = s == side::upper ? 1 : -1; // the lower tail is the upper tail of -S
        constexpr Real magnified = 0x1p100;          // so that no gap underflows when multiplied by a tiny saddle point
        std::vector<score_factor<Real>> factors;
        factors.reserve(cells_.size());
        Real here = 0; // the alphas of the scores at the point, and of the others
        Real elsewhere = 0;
        for (std::size_t i = 0; i < cells_.size(); ++i) {
            const scored_cell<Real>& cell = cells_[s == side::upper ? cells_.size() - 1 - i : i];
            const Real gap = sign * ((cell.score - origin) - offset);
            factors.push_back({cell.alpha, magnified * gap});
            (gap == 0 ? here : elsewhere) += cell.alpha;
        }
        // At a kink the density's integral converges too slowly. But S - x is that of the other scores alone, times
        // their share B ~ Beta(elsewhere, here). That leaves the tail alone, and multiplies the density by E[1 / B].
        const bool is_at_kink = here > 0 && elsewhere < least_smoothness;
        if (is_at_kink) std::erase_if(factors, [](const auto& f) { return f.gap == 0; });
        const Real log_gain = is_at_kink && elsewhere > 1 ? log_growth<Real>(here, guarded(elsewhere - 1)) : 0;
        const Real unit = factors[0].gap / magnified;
        const upper_tail<Real> tail = tail_of_factors<Real>(factors, goal);
        tails<Real> chances{s, tail.log_scale, larger<Real>(tail.chance, 0)};
        if (chances.probability(s) > 1) chances = {s, 0};
        if (!(tail.density > 0)) return {chances};
        return {chances, tail.log_scale + log_gain + log_quotient<Real>(tail.density, unit)};
    }

    /// The nearer end and the offset from it, for a logit that rises away from side s.
    [[nodiscard]] std::array<Real, 2> place(side s, Real logit) const {
        const side nearer = logit < 0 ? s : opposite(s);
        const Real distance = range() / (1 + exp(abs(logit)));
        return {end(nearer), nearer == side::lower ? distance : -distance};
    }

    /// The quantile of the Beta that has the same ends, mean and variance.
    [[nodiscard]] Real logit_for_beta(side s, Real chance) const {
        const Real behind = abs(above_mean(end(s))) / range();
        const Real ahead = abs(above_mean(end(opposite(s)))) / range();
        const Real variance = deviation_ / range() * (deviation_ / range());
        if (!is_normal(variance) || !is_normal(behind * ahead)) return 0;
        const Real shapes = larger(behind * ahead / variance - 1, total());
        if (!is_normal(shapes * smaller(behind, ahead))) return 0;
        const auto [x, y] = beta_quantile(beta_density<Real>(shapes * behind, shapes * ahead), side::lower, chance);
        return log_or_minus_infinity<Real>(x) - log_or_minus_infinity<Real>(y);
    }

    /// How far the log of the tail falls short of `log_chance`, and the slope of that.
    [[nodiscard]] tangent shortfall_at(side s, Real logit, Real log_chance, tail_goal goal) const {
        const auto [origin, offset] = place(s, logit);
        const score_point<Real> point = at(origin, offset, goal);
        const Real log_tail = point.chances.log_probability(s);
        const Real shortfall = log_chance - log_tail;
        if (!is_finite(shortfall)) return {shortfall, 0};
        const Real share = abs(offset) / range();
        const Real speed = abs(offset) * (1 - share); // of the point, by the logit
        const Real slope = exp(point.log_density + log_or_minus_infinity<Real>(speed) - log_tail);
        constexpr Real noise = 1e-10; // a step from here is no gain, and might land on a spike of the density
        return {abs(shortfall) > noise ? shortfall : 0, -slope};
    }

    std::vector<scored_cell<Real>> cells_;
    scored_cell<Real> heaviest_{};
    compensated<Real> total_;
    compensated<Real> mean_;
    Real deviation_ = 0;
};

// Beyond these, a distribution is too wide or too narrow for the integrals.
inline constexpr double least_arm_shape = 1e-300;
inline constexpr double largest_arm_shape = 1e20;

template <class Real> void check_integrable_shape(const char* function, const argument& what, Real shape) {
    if (shape < least_arm_shape || shape > largest_arm_shape)
        fail(function, what, " must lie in [1e-300, 1e20], but is ", shape);
}

/// A density's relative error grows as 1 over the sum of the alphas.
template <class Real> void check_has_density(const char* function, const argument& what, const score_law<Real>& law) {
    constexpr double least_total = 1e-4;
    if (!law.is_constant() && law.total() < least_total)
        fail(function, "the alphas of ", what, " must sum to at least 1e-4, but their sum is ", law.total());
}

/// The checked arguments of a mean score, and its law.
template <class Real> struct scored_die {
    template <class List>
    scored_die(const std::vector<Real>& shapes, const List& list)
        : alphas(shapes), scores(to_vector<Real>(list)), law(checked_cells()) {
        constexpr double widest_ratio = 1e30; // with scores more unlike in size, the integrals can miss some mass
        const double greatest = larger(abs(law.end(side::lower)), abs(law.end(side::upper)));
        for (std::size_t i = 0; i < scores.size(); ++i)
            if (scores[i] != 0 && abs(scores[i]) * widest_ratio < greatest)
                fail(function, argument("scores", i), " must be 0 or within a factor of 1e30 of the largest in size, ",
                     greatest, ", but is ", scores[i]);
    }

    [[nodiscard]] double log_density(const char* caller, Real x) const {
        check_number(caller, "x", x);
        check_has_density(caller, "d", law);
        return law.log_density(x);
    }

    std::vector<Real> alphas;
    std::vector<Real> scores;
    score_law<working<Real>> law;

private:
    static constexpr const char* function = "mean_score_distribution";

    [[nodiscard]] auto checked_cells() const {
        check_size(function, "scores", scores.size(), alphas.size());
        return tabulate<scored_cell<working<Real>>>(scores.size(), [&](std::size_t i) {
            check_score(function, {"scores", i}, scores[i]);
            check_integrable_shape(function, {"alphas", i}, alphas[i]);
            return scored_cell<working<Real>>{scores[i], alphas[i]};
        });
    }
};

} // namespace conjugate::detail
