// The arm whose drawn rate is the highest.
#pragma once

#include <conjugate/detail/kernels/arm_draws.hpp>

namespace conjugate::detail {

/// For one or more arms.
template <class Arms, class Engine>
std::size_t index_of_highest_draw(const Arms& arms, Engine& engine, isa set = best_isa()) {
    using W = working<real_type_of<Arms>>;
    std::size_t best = 0;
    W highest = -infinity<W>();
    draw_from_each<draw_scale::log_odds>(set, arms, engine, [&](std::size_t i, const W& log_odds) {
        if (log_odds > highest) [[unlikely]] {
            highest = log_odds;
            best = i;
        }
    });
    return best;
}

} // namespace conjugate::detail
