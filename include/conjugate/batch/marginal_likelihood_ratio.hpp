#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real, class Out>
void batch_log_ratio(isa set, count n, count k, count first_K, evidence kind, const Real& alpha, std::span<Out> out) {
    constexpr const char* function = "batch::log_marginal_likelihood_ratio";
    const census_ratio<Real> census(function, n, k, kind, alpha);
    const std::int64_t first = census.checked_categories(function, "first_K", first_K);
    if (std::ssize(out) - 1 > count::max - first)
        fail(function, "K must be at most 2^63 - 1, but ", out.size(), " values from first_K = ", first, " pass it");

    using W = working<Real>;
    const std::array<W, 3> sizes{census.alpha, census.template base<W>(), to<W>(census.n)};
    evaluate<all_double<Real, Out>>(
        if_suited(set, sizes), out, [&](std::size_t i) { return census.log_at(first + static_cast<std::int64_t>(i)); },
        [&](auto kernels, scalar_form scalar) {
            ratio_kernel(kernels, sizes[1], sizes[2], census.alpha, to<double>(first - census.k),
                         kind == evidence::unlabelled ? to<double>(census.k) : 0, out, scalar);
        });
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET::batch {

/// out[i] = log_marginal_likelihood_ratio(n, k, first_K + i, kind, alpha)
template <number Alpha, contiguous_output Out>
void log_marginal_likelihood_ratio(count n, count k, count first_K, evidence kind, const Alpha& alpha, Out&& out) {
    using Real = detail::promoted<Alpha, detail::element<Out>>;
    detail::batch_log_ratio(detail::best_isa(), n, k, first_K, kind, detail::to<Real>(alpha), detail::span_of(out));
}

/// The same, from the total and the number observed of a census.
template <number Alpha, contiguous_output Out, counts_or_frequencies Census = counts>
void log_marginal_likelihood_ratio(const Census& data, count first_K, evidence kind, const Alpha& alpha, Out&& out) {
    batch::log_marginal_likelihood_ratio(data.total(), data.observed(), first_K, kind, alpha, std::forward<Out>(out));
}

} // namespace conjugate::inline CONJUGATE_TARGET::batch
