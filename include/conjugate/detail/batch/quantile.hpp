// batch::quantile, on a given instruction set.
#pragma once

#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/distributions/beta.hpp>

namespace conjugate::detail {

/// For arms that are computed in doubles, and a p whose smaller tail is at least `least_in_lane`.
template <class Arms, class Out> void quantiles_in_blocks(isa set, const Arms& arms, double p, std::span<Out> out) {
    constexpr std::size_t arms_in_block = 128;
    const double log_tail = log(smaller(p, 1 - p));
    const double z = rough_normal_deviate(log_tail);
    const double least_shape = least_bell_shape(log_tail);
    // Within a standard deviation of the mean, large shapes would take the continued fraction too many steps.
    const double most_lesser_shape = z < 1 ? large_shape : most_in_lane;

    std::array<double, arms_in_block> as{};
    std::array<double, arms_in_block> bs{};
    std::array<double, arms_in_block> points{};
    const auto scalar = [&](std::size_t i) { return beta_quantile(beta_density(as[i], bs[i]), side::lower, p).x; };
    with_kernels(set, [&](auto kernels) {
        auto arm = std::ranges::begin(arms);
        for (std::size_t first = 0; first < out.size(); first += arms_in_block) {
            const std::size_t here = smaller(arms_in_block, out.size() - first);
            for (std::size_t i = 0; i < here; ++i, ++arm) {
                const auto& next = *arm;
                as[i] = cache(next).a;
                bs[i] = cache(next).b;
            }
            kernels.quantile_kernel(as.data(), bs.data(), p, z, least_shape, most_lesser_shape,
                                    std::span(points).first(here), scalar_form(scalar));
            for (std::size_t i = 0; i < here; ++i) out[first + i] = static_cast<Out>(points[i]);
        }
    });
}

template <class Arms, class Out>
void batch_quantile([[maybe_unused]] isa set, const Arms& arms, const real_type_of<Arms>& p, std::span<Out> out) {
    check_probability("batch::quantile", "p", p);
    check_size("batch::quantile", "out", out.size(), static_cast<std::size_t>(std::ranges::distance(arms)));
    if constexpr (all_double<working<real_type_of<Arms>>>) {
        const auto chance = to<double>(p);
        if (set != isa::scalar && chance >= least_in_lane && chance < 1)
            return quantiles_in_blocks(set, arms, chance, out);
    }
    auto result = out.begin();
    for (const auto& arm : arms) {
        *result = static_cast<Out>(conjugate::quantile(arm, p));
        ++result;
    }
}

} // namespace conjugate::detail
