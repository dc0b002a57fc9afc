// batch::log_marginal_likelihood_ratio, on a given instruction set.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/detail/densities/census_ratio.hpp>

namespace conjugate::detail {

template <class Real, class Out>
void batch_log_ratio(isa set, count n, count k, count first_K, evidence kind, const Real& alpha, std::span<Out> out) {
    constexpr const char* function = "batch::log_marginal_likelihood_ratio";
    using W = working<Real>;
    const census_ratio<W> census(function, n, k, kind, to<W>(alpha));
    const std::int64_t first = census.checked_categories(function, "first_K", first_K);
    if (std::ssize(out) - 1 > count::max - first)
        fail(function, "K must be at most 2^63 - 1, but ", out.size(), " values from first_K = ", first, " pass it");

    const W base = census.template base<W>();
    const W draws = to<W>(census.n);
    const auto one_ratio = [&](std::size_t i) { return census.log_at(first + static_cast<std::int64_t>(i)); };
    if constexpr (all_double<Real, Out> && across_cells::lanes == 1) { // the kernel's formula, on one lane
        const auto added_shape = [&](std::size_t i) {
            return census.alpha * (to<double>(first - census.k) + to<double>(i));
        };
        if (kind != evidence::unlabelled && base >= 1 &&
            suit_kernels(std::array{census.alpha, base, draws, added_shape(out.size())})) {
            const W constant = stirling_remainder<double>(base + draws) - stirling_remainder<double>(base);
            for (std::size_t i = 0; i < out.size(); ++i) {
                const auto ratio = across_cells::log_labelled_ratio(base, draws, added_shape(i), constant);
                out[i] = added_shape(i) == 0 ? 0 : across_cells::lane_of(ratio, 0);
            }
            return;
        }
    }
    evaluate<all_double<Real, Out>>(
        if_suited(set, std::array{census.alpha, base, draws}), out, one_ratio, [&](auto kernels, scalar_form scalar) {
            kernels.ratio_kernel(base, draws, census.alpha, to<double>(first - census.k),
                                 kind == evidence::unlabelled ? to<double>(census.k) : 0, out, scalar);
        });
}

} // namespace conjugate::detail
