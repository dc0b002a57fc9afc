// One draw from each of many arms.
#pragma once

#include <conjugate/detail/kernels/gamma_block.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

/// How a draw is given. Log-odds do not round to a tie at 0 or 1.
enum class draw_scale { chance, log_odds };

/// Calls use(i, the draw of arm i) for each of the arms, in order.
template <draw_scale Scale, class Arms, class Engine, class Use>
void draw_in_blocks(isa set, const Arms& arms, std::size_t size, Engine& engine, Use use) {
    const std::size_t blocks = 1 + (size - 1) / (gamma_block::usual_size / 2);
    const std::size_t arms_in_block = 1 + (size - 1) / blocks;
    with_kernels(set, [&](auto kernels) {
        gamma_block block(2 * arms_in_block, engine);
        auto position = std::ranges::begin(arms);
        for (std::size_t first = 0; first < size; first += arms_in_block) {
            const std::size_t here = smaller(arms_in_block, size - first);
            block.set_shapes(kernels, [&](std::span<double> shapes) { // the alphas, and then the betas
                const std::size_t half = shapes.size() / 2;
                for (std::size_t i = 0; i < here; ++i, ++position) {
                    const auto& next = *position;
                    shapes[i] = cache(next).a;
                    shapes[half + i] = cache(next).b;
                }
                for (std::size_t i = here; i < half; ++i) shapes[i] = shapes[half + i] = 1;
            });
            block.draw(kernels);
            const std::span<double> draws = block.sizes();
            if constexpr (Scale == draw_scale::chance)
                kernels.chance_kernel(block.dampings(), gamma_variate<double>::damping_unit(), draws);
            else
                kernels.log_odds_kernel(block.dampings(), gamma_variate<double>::damping_unit(), draws);
            for (std::size_t i = 0; i < here; ++i) use(first + i, draws[i]);
        }
    });
}

/// The same for any arms: by the kernels if they are many and computed in doubles, and otherwise one by one.
template <draw_scale Scale, class Arms, class Engine, class Use>
void draw_from_each([[maybe_unused]] isa set, const Arms& arms, Engine& engine, Use use) {
    if constexpr (std::same_as<working<real_type_of<Arms>>, double>) {
        const auto size = static_cast<std::size_t>(std::ranges::distance(arms));
        if (worth_kernels(set, 2 * size)) return draw_in_blocks<Scale>(set, arms, size, engine, use);
    }
    std::size_t i = 0;
    for (const auto& arm : arms) {
        if constexpr (Scale == draw_scale::chance) {
            use(i, draw_beta(cache(arm).a, cache(arm).b, engine).x);
        } else {
            const auto [heads, tails] = draw_gammas(cache(arm).a, cache(arm).b, engine);
            use(i, heads.log_over(tails));
        }
        ++i;
    }
}

} // namespace conjugate::detail
