// The arm whose drawn rate is the highest.
#pragma once

#include <conjugate/detail/samplers/gamma.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

/// For one or more arms. Draws are compared as log-odds, which do not round to a tie at 0 or 1.
template <class Arms, class Engine> std::size_t index_of_highest_draw(const Arms& arms, Engine& engine) {
    using W = working<real_type_of<Arms>>;
    std::size_t index = 0;
    std::size_t best = 0;
    W highest = -infinity<W>();
    for (const auto& arm : arms) {
        const auto [heads, tails] = draw_gammas(cache(arm).a, cache(arm).b, engine);
        const W log_odds = heads.log_over(tails);
        if (log_odds > highest) {
            highest = log_odds;
            best = index;
        }
        ++index;
    }
    return best;
}

} // namespace conjugate::detail
