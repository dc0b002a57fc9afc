// Fits and rarefaction sum smooth functions of the counts again and again. Where one doubling of the count holds many
// distinct values, a few weighted nodes give every such sum as well.
#pragma once

#include <conjugate/core/frequency_class.hpp>
#include <conjugate/detail/arithmetic/double_double.hpp>

#include <iterator>
#include <numbers>
#include <vector>

namespace conjugate::detail {

/// A frequency class whose numbers need not be whole. `categories` may even be negative.
template <class Real> struct weighted_class {
    Real times;
    Real categories;
};

/// Over a doubling, and with no singularity nearer than a count of 0, each node gains a factor of 3 + sqrt(8).
template <class Real> inline constexpr std::size_t nodes_in_doubling = std::numeric_limits<Real>::digits10 * 4 / 3 + 1;

/// Appends Chebyshev's nodes of [least, most], in rising order. A node's weight is the sum of its Lagrange polynomial
/// over the classes, so every polynomial of a lower degree has the same sum over the nodes as over the classes.
template <class Real, class Iterator>
void append_nodes(Iterator first, Iterator past, const Real& least, const Real& most,
                  std::vector<weighted_class<Real>>& classes) {
    constexpr std::size_t size = nodes_in_doubling<Real>;
    const Real middle = (least + most) / 2;
    const Real radius = (most - least) / 2;
    std::array<Real, size> nodes{}; // on [-1, 1]
    for (std::size_t j = 0; j < size; ++j) nodes[j] = -std::cos(std::numbers::pi * (to<double>(j) + 0.5) / size);
    const auto products = [&](const Real& x, Real below) { // for each node, `below` times x's distances from the others
        std::array<Real, size> terms{};
        for (std::size_t j = 0; j < size; below *= x - nodes[j++]) terms[j] = below;
        Real above = 1;
        for (std::size_t j = size; j-- > 0; above *= x - nodes[j]) terms[j] *= above;
        return terms;
    };
    std::array<compensated<Real>, size> sums{};
    for (; first != past; ++first) {
        const auto terms = products((to<Real>(first->times) - middle) / radius, to<Real>(first->categories));
        for (std::size_t j = 0; j < size; ++j) sums[j] += terms[j];
    }
    for (std::size_t j = 0; j < size; ++j)
        classes.push_back({middle + radius * nodes[j], sums[j].value() / products(nodes[j], 1)[j]});
}

/// The classes, in rising order, with each crowded doubling replaced by its nodes. Counts above `smooth_until` stay as
/// they are.
template <class Real, class Classes>
std::vector<weighted_class<Real>> condensed(const Classes& groups,
                                            std::int64_t smooth_until = (std::numeric_limits<std::int64_t>::max)()) {
    std::vector<weighted_class<Real>> classes;
    for (auto first = groups.begin(); first != groups.end();) {
        const std::int64_t least = first->times;
        const std::int64_t most = least > smooth_until ? least : least + smaller(least, smooth_until - least);
        auto past = std::next(first);
        std::size_t distinct = 1;
        for (; past != groups.end() && past->times <= most; ++past) ++distinct;
        if (distinct > nodes_in_doubling<Real> && to<Real>(most) > to<Real>(least))
            append_nodes(std::exchange(first, past), past, to<Real>(least), to<Real>(most), classes);
        for (; first != past; ++first) classes.push_back({to<Real>(first->times), to<Real>(first->categories)});
    }
    return classes;
}

} // namespace conjugate::detail
