// The arm whose drawn rate or mean score is the highest.
#pragma once

#include <conjugate/detail/kernels/gamma_rows.hpp>
#include <conjugate/distributions/mean_score.hpp>

namespace conjugate::detail {

/// For one or more arms.
template <arm_list Arms, class Engine>
std::size_t index_of_highest_draw(const Arms& arms, Engine& engine, isa set = best_isa()) {
    using W = working<real_type_of<Arms>>;
    std::size_t best = 0;
    W highest = -infinity<W>();
    const auto consider = [&](std::size_t i, const W& draw) {
        if (draw > highest) [[unlikely]] {
            highest = draw;
            best = i;
        }
    };
    // Odds and their logs do not round to a tie at a rate of 0 or 1.
    if (draw_for_arms(set, arms, engine, [&](std::size_t i, auto pair) { consider(i, pair[0] / pair[1]); }))
        return best;
    for (std::size_t i = 0; const auto& arm : arms) {
        const auto [heads, tails] = draw_gammas(cache(arm).a, cache(arm).b, engine);
        consider(i++, heads.log_over(tails));
    }
    return best;
}

/// A mean score, as the score with the largest share and a distance from it. Small alphas put many draws within
/// rounding of a score, or closer than a double can say, so the distance is held as a log.
struct drawn_score {
    double score;
    double direction; // -1, 0 or 1
    double log_distance;

    [[nodiscard]] bool is_above(const drawn_score& other) const {
        if (score != other.score)
            return score - other.score > other.direction * exp(other.log_distance) - direction * exp(log_distance);
        if (direction != other.direction) return direction > other.direction;
        return direction > 0 ? log_distance > other.log_distance : log_distance < other.log_distance;
    }
};

template <class Real, class Engine> drawn_score draw_score(const score_law<Real>& law, Engine& engine) {
    const auto& cells = law.cells();
    if (law.is_constant()) return {cells[0].score, 0, log(uniform<Real>(engine))}; // so that ties fall evenly
    const auto variates =
        tabulate<gamma_variate<Real>>(cells.size(), [&](std::size_t i) { return draw_gamma(cells[i].alpha, engine); });
    std::vector<Real> log_shares(cells.size());
    store_log_shares<Real>(variates, log_shares);
    const auto top = std::max_element(log_shares.begin(), log_shares.end());
    const Real score = cells[static_cast<std::size_t>(top - log_shares.begin())].score;
    *top = -infinity<Real>();
    const Real log_unit = larger(*std::max_element(log_shares.begin(), log_shares.end()), -largest<Real>());
    Real distance = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) distance += exp(log_shares[i] - log_unit) * (cells[i].score - score);
    return {score, std::copysign(1.0, distance), log_or_minus_infinity<Real>(abs(distance)) + log_unit};
}

/// For one or more mean scores.
template <class Arms, class Engine>
requires(!arm_list<Arms>) std::size_t index_of_highest_draw(const Arms& arms, Engine& engine) {
    std::vector<drawn_score> draws(size_of(arms));
    std::ranges::transform(arms, draws.begin(), [&](const auto& arm) { return draw_score(cache(arm).law, engine); });
    const auto is_below = [](const drawn_score& x, const drawn_score& y) { return y.is_above(x); };
    return static_cast<std::size_t>(std::max_element(draws.begin(), draws.end(), is_below) - draws.begin());
}

} // namespace conjugate::detail
