// A mean score's density is smooth between its scores, but may have a kink or a pole at each. So the range of an
// integral is cut at those knots, into stretches that each have a variable of integration to suit their ends.
#pragma once

#include <conjugate/detail/compare/arm_integral.hpp>
#include <conjugate/detail/compare/score_arm.hpp>

namespace conjugate::detail {

/// Part of the range, with its variable of integration u, which runs from `begin` to `end`.
struct score_stretch {
    enum class spacing {
        even,        // x = origin + u
        logarithmic, // x = origin + reach exp(1 - e^u), which turns a pole at the origin into a smooth tail
        tie          // x = origin
    };

    spacing kind;
    double last_knot;
    double origin;
    double begin;
    double end;
    double reach = 0;
    double log_edge = 0; // of the share of the reach within which every cdf is a pure power of the distance

    [[nodiscard]] score_place at(double u) const {
        if (kind != spacing::logarithmic) return {origin, u, 0, log_integrand_scale, last_knot, kind == spacing::tie};
        const double log_share = -std::expm1(u);
        const double log_kept = larger(log_share, log_edge);
        const double log_weight = log_integrand_scale + log_or_minus_infinity<double>(abs(reach)) + log_kept + u;
        return {origin, reach * exp(log_kept), log_share - log_kept, log_weight, last_knot, false};
    }

    /// For the survey's bounds: a place whose log_length is that of the whole part from u to v. Its offset is infinite,
    /// so that an arm cannot mistake it for a real place that it has cached.
    CONJUGATE_ON_DEMAND [[nodiscard]] score_place between(double u, double v) const {
        const auto offset_at = [](const score_place& p) { return p.offset * exp(p.log_shrink); };
        const double log_width = log_or_minus_infinity<double>(abs(offset_at(at(v)) - offset_at(at(u))));
        return {origin, infinity<double>(), log_width, log_integrand_scale, last_knot, kind == spacing::tie};
    }
};

/// A kink in the seventh derivative, or a higher one, does not slow a quadrature.
inline constexpr double smooth_enough = 8;

struct knot {
    double score;
    double smoothness; // the least of any arm there
};

/// Whether an arm is so narrow that x cannot resolve it, and must be measured from the arm's own heaviest score.
template <class Real> bool is_narrow_at(const score_law<Real>& law, Real score) {
    constexpr Real least_relative_width = 1e-5; // the rounding of x is then 1e-11 of a standard deviation
    return score == law.heaviest().score && !law.is_constant() &&
           law.deviation() < least_relative_width * larger(abs(score), law.range());
}

/// The arms' ends, and the scores where a density is rough or narrow, in order.
template <class Real> std::vector<knot> knots_of(std::span<const score_arm<Real>> arms) {
    constexpr std::size_t most_of_an_arm = 64; // the kinks of lighter scores are left to the adaptive rule
    std::vector<knot> knots;
    for (const score_arm<Real>& arm : arms) {
        const score_law<Real>& law = arm.shapes();
        for (const scored_cell<Real>& cell : law.cells()) {
            const bool is_end = cell.score == law.end(side::lower) || cell.score == law.end(side::upper);
            const bool is_heavy = law.cells().size() <= most_of_an_arm || cell.alpha * most_of_an_arm >= law.total();
            if (is_end || is_narrow_at(law, cell.score) || (is_heavy && law.smoothness(cell) < smooth_enough))
                knots.push_back({cell.score, law.is_constant() ? smooth_enough : law.smoothness(cell)});
        }
    }
    std::sort(knots.begin(), knots.end(), [](const auto& p, const auto& q) {
        return p.score != q.score ? p.score < q.score : p.smoothness < q.smoothness;
    });
    knots.erase(
        std::unique(knots.begin(), knots.end(), [](const auto& p, const auto& q) { return p.score == q.score; }),
        knots.end());
    return knots;
}

/// Whether a density has a pole or a sharp kink at the knot, or an arm is pressed against it, as five-star ratings are.
template <class Real> bool needs_logs(std::span<const score_arm<Real>> arms, const knot& at, Real length) {
    constexpr Real pressed_share = 0.01;
    const auto is_pressed = [&](const score_arm<Real>& arm) {
        return abs(arm.shapes().mean().hi - at.score) + arm.shapes().deviation() < pressed_share * length;
    };
    return at.smoothness < least_smoothness ||
           (at.smoothness < smooth_enough && std::any_of(arms.begin(), arms.end(), is_pressed));
}

/// A cdf is a pure power of the distance from a knot once that is far below the gap to any other score.
template <class Real> Real log_edge_at(std::span<const score_arm<Real>> arms, Real knot_score, Real reach) {
    constexpr Real log_share_of_gap = -80; // enough for alphas of 1e20
    Real gap = abs(reach);
    for (const score_arm<Real>& arm : arms)
        for (const scored_cell<Real>& cell : arm.shapes().cells())
            if (cell.score != knot_score) gap = smaller(gap, abs(cell.score - knot_score));
    return log_share_of_gap + (gap < abs(reach) ? log_quotient<Real>(gap, abs(reach)) : 0);
}

template <class Real> std::vector<score_stretch> stretches_for(std::span<const score_arm<Real>> arms) {
    using spacing = score_stretch::spacing;
    const std::vector<knot> knots = knots_of(arms);
    std::vector<score_stretch> stretches;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const Real low = knots[i].score;
        const auto is_fixed_here = [low](const score_arm<Real>& arm) {
            return arm.shapes().is_constant() && arm.shapes().end(side::lower) == low;
        };
        if (std::any_of(arms.begin(), arms.end(), is_fixed_here)) stretches.push_back({spacing::tie, low, low, 0, 1});
        if (i + 1 == knots.size()) break;

        const Real high = knots[i + 1].score;
        const bool logs_at_low = needs_logs(arms, knots[i], high - low);
        const bool logs_at_high = needs_logs(arms, knots[i + 1], high - low);
        const bool holds_narrow_arm = std::any_of(arms.begin(), arms.end(), [&](const score_arm<Real>& arm) {
            return is_narrow_at(arm.shapes(), low) || is_narrow_at(arm.shapes(), high);
        });
        if (!logs_at_low && !logs_at_high && !holds_narrow_arm) {
            const Real origin = std::clamp<Real>(0, low, high);
            stretches.push_back({spacing::even, low, origin, low - origin, high - origin});
            continue;
        }
        const auto add_half = [&](const knot& from, Real reach, bool has_logs) {
            const auto [begin, end] = in_order<Real>(reach, 0);
            const Real farthest = std::log1p(log_underflow / smaller(from.smoothness, 1));
            if (has_logs)
                stretches.push_back(
                    {spacing::logarithmic, low, from.score, 0, farthest, reach, log_edge_at(arms, from.score, reach)});
            else
                stretches.push_back({spacing::even, low, from.score, begin, end});
        };
        add_half(knots[i], (high - low) / 2, logs_at_low);
        add_half(knots[i + 1], (low - high) / 2, logs_at_high);
    }
    return stretches;
}

} // namespace conjugate::detail
