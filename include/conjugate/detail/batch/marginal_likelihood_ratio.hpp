// batch::log_marginal_likelihood_ratio, on a given instruction set.
#pragma once

#include <conjugate/detail/densities/census_ratio.hpp>
#include <conjugate/detail/kernels/evaluate.hpp>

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
    evaluate<all_double<Real, Out>>(
        if_suited(set, std::array{census.alpha, base, draws}), out, one_ratio, [&](auto kernels, scalar_form scalar) {
            kernels.ratio_kernel(base, draws, census.alpha, to<double>(first - census.k),
                                 kind == evidence::unlabelled ? to<double>(census.k) : 0, out, scalar);
        });
}

} // namespace conjugate::detail
