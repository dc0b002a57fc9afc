// batch::sample, on a given instruction set.
#pragma once

#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/detail/kernels/gamma_rows.hpp>
#include <conjugate/random/sample.hpp>

#include <numeric>

namespace conjugate::detail {

/// The kernels let a variate underflow. Where the shapes sum to this, that hardly ever loses a share above 1e-280.
inline constexpr double least_sure_total = 0.5;

/// Stores the first of two gamma variates' share of their sum.
template <class Out> auto store_share_in(std::span<Out> out) {
    return [out](std::size_t i, std::span<const double> pair) {
        out[i] = static_cast<Out>(pair[0] / (pair[0] + pair[1]));
    };
}

template <class Real, class Engine, class Out>
void batch_sample([[maybe_unused]] isa set, const beta_distribution<Real>& d, Engine& engine, std::span<Out> out) {
    if constexpr (all_double<working<Real>>) {
        const auto shapes = [&] { return cache(d).shapes(); };
        if (worth_kernels(set, 2 * out.size()) && cache(d).total.hi >= least_sure_total)
            return draw_gamma_rows(set, out.size(), false, 2, shapes, engine, store_share_in(out));
    }
    for (Out& x : out) x = static_cast<Out>(conjugate::sample(d, engine));
}

template <class Real, class Engine, class Out>
void batch_sample([[maybe_unused]] isa set, const dirichlet_distribution<Real>& d, Engine& engine, std::span<Out> out) {
    using W = working<Real>;
    const std::size_t columns = d.size();
    if (out.size() % columns != 0)
        fail("batch::sample", "out must hold whole rows of ", columns, ", but has size ", out.size());
    if constexpr (all_double<W>) {
        const auto store = [=](std::size_t i, std::span<const double> row) {
            const double total = std::reduce(row.begin(), row.end());
            const double inverse = 1 / total;
            for (std::size_t j = 0; j < columns; ++j) // total * inverse may round to just below 1
                out[i * columns + j] = static_cast<Out>(row[j] == total ? 1 : row[j] * inverse);
        };
        const auto shapes = [&] { return std::span(d.alphas()); };
        if (worth_kernels(set, out.size()) && cache(d).total.hi >= least_sure_total)
            return draw_gamma_rows(set, out.size() / columns, false, columns, shapes, engine, store);
    }
    std::vector<gamma_variate<W>> variates(columns); // for all rows, so that none allocates
    for (std::size_t first = 0; first < out.size(); first += columns) {
        for (std::size_t j = 0; j < columns; ++j) variates[j] = draw_gamma(to<W>(d.alphas()[j]), engine);
        store_shares<W>(variates, out.subspan(first, columns));
    }
}

template <arm_list Arms, class Engine, class Out>
void batch_sample(isa set, const Arms& arms, Engine& engine, std::span<Out> out) {
    check_size("batch::sample", "out", out.size(), size_of(arms));
    if (draw_for_arms(set, arms, engine, store_share_in(out))) return;
    std::ranges::transform(arms, out.begin(),
                           [&](const auto& arm) { return static_cast<Out>(conjugate::sample(arm, engine)); });
}

} // namespace conjugate::detail
