// Dice with scores, for the tests of their mean.
#pragma once

#include "support/checks.hpp"

#include <conjugate/distributions/mean_score.hpp>

#include <cfenv>

using doubles = std::vector<double>;

inline cj::mean_score_distribution<> scored(const doubles& alphas, const doubles& scores) {
    return {cj::dirichlet_distribution(alphas), scores};
}

/// Relative, down to where digits are no longer promised.
inline double tail_error(double got, double want) { return std::abs(got - want) / std::max(want, 1e-290); }

/// From one to seven: whole numbers, some of them equal, or amounts of either sign over six decades.
inline doubles hard_scores(inputs& random) {
    doubles scores(1 + random.index(7));
    const bool are_whole = random.index(2) == 0;
    for (double& score : scores)
        score = are_whole ? double(random.index(6)) : random.log_uniform(1e-3, 1e3) * (random.index(3) == 0 ? -1 : 1);
    return scores;
}

/// By turns: moderate ones, tiny beside huge, counts and zeros under a small prior, and tiny ones alone.
inline doubles hard_alphas(inputs& random, std::size_t size, int turn) {
    doubles alphas(size);
    const double prior = random.log_uniform(turn % 8 == 2 ? 1e-200 : 1e-9, 1);
    for (double& alpha : alphas) {
        const double seen = random.index(2) == 0 ? std::floor(random.log_uniform(1, 1e6)) : 0;
        alpha = std::array{random.log_uniform(0.1, 300), random.log_uniform(1e-3, 1e7), seen + prior,
                           random.log_uniform(1e-4, 3)}[std::size_t(turn % 4)];
    }
    return alphas;
}

/// Notices a NaN or a division by 0 during its life, either of which would stop a program that traps them.
struct invalid_operations {
    invalid_operations() { std::feclearexcept(FE_ALL_EXCEPT); }
    [[nodiscard]] bool any() const { return std::fetestexcept(watched) != 0; }

    int watched = FE_INVALID | FE_DIVBYZERO;
};
