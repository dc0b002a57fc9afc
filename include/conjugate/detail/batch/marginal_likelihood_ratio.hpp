// batch::log_marginal_likelihood_ratio, on a given instruction set.
#pragma once

#include <conjugate/detail/batch/common.hpp>
#include <conjugate/detail/densities/census_ratio.hpp>

namespace conjugate::detail {

/// log_labelled_ratio(u, n, d) for d = alpha (first_extra + i), in a build without vectors. Its first log is split in
/// two, of which one is the same for every d, so that two logs serve for three:
///   (u - 1/2) log(1 + n / u) - (u + d - 1/2) log(1 + n / (u + d)) - n log(1 + d / (u + n)) + four Stirling remainders.
/// Where d is so small that these cancel, it takes one_ratio(i).
template <class Scalar>
void fill_labelled_ratios(double u, double n, double alpha, double first_extra, std::span<double> out,
                          Scalar one_ratio) {
    const auto remainder = [](double x) CONJUGATE_INLINE_LAMBDA {
        return across_cells::lane_of(across_cells::stirling_remainder(across_cells::splat(x)), 0);
    };
    const auto lost_in_sum = [](double x) { return x - ((1 + x) - 1); }; // log(1 + x) lacks this, over 1 + x
    const double per_draw = 1 / (u + n);
    const double shared = (u - 0.5) * log_one_plus<double>(n / u) + (remainder(u + n) - remainder(u));
    for (std::size_t i = 0; i < out.size(); ++i) {
        const double d =
            smaller(alpha * (first_extra + static_cast<double>(static_cast<std::int64_t>(i))), most_in_lane);
        const double first = n * (1 / (u + d)); // the remainder takes this quotient too
        const double second = d * per_draw;
        const double lost = (u + d - 0.5) * (u + d) * lost_in_sum(first) + n * (u + n) * lost_in_sum(second);
        const double rest = shared + (remainder(u + d) - remainder(u + d + n)) - lost * (1 / (u + d + n));
        const double result = rest - ((u + d - 0.5) * log(1 + first) + n * log(1 + second));
        const bool is_trusted = d > 0 && d < most_in_lane && 2 * shared <= tolerated_cancellation * (1 - result);
        out[i] = is_trusted ? result : one_ratio(i);
    }
}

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
    if constexpr (all_double<Real, Out> && across_cells::lanes == 1) {
        if (kind != evidence::unlabelled && suit_kernels(std::array{census.alpha, base, draws}) && base >= 1)
            return fill_labelled_ratios(base, draws, census.alpha, to<double>(first - census.k), out, one_ratio);
    }
    evaluate<all_double<Real, Out>>(
        if_suited(set, std::array{census.alpha, base, draws}), out, one_ratio, [&](auto kernels, scalar_form scalar) {
            kernels.ratio_kernel(base, draws, census.alpha, to<double>(first - census.k),
                                 kind == evidence::unlabelled ? to<double>(census.k) : 0, out, scalar);
        });
}

} // namespace conjugate::detail
