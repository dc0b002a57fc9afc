// A fit sums smooth functions of a column's counts again and again. Where one octave holds many distinct counts, a few
// nodes with weights give every such sum as well: those of the polynomial that interpolates at the nodes.
#pragma once

#include <conjugate/detail/arithmetic/double_double.hpp>
#include <conjugate/detail/fit/count_grouper.hpp>
#include <conjugate/detail/support/lists.hpp>

#include <algorithm>
#include <bit>
#include <numbers>

namespace conjugate::detail {

template <class Real> struct weighted_count {
    std::int64_t count;
    Real weight;
};

/// The nodes of one octave. The functions' nearest singularity is at a count of 0, so each node gains a factor of
/// 3 + sqrt(8) in accuracy.
template <class Real> class octave_nodes {
public:
    static constexpr std::size_t size = std::numeric_limits<Real>::digits10 * 4 / 3 + 3;

    /// From here on, Chebyshev's nodes are still distinct when rounded to whole numbers.
    static constexpr std::int64_t least_start = 2048;

    /// For the counts from `start`, a power of 2, up to twice that.
    explicit octave_nodes(std::int64_t start) : scale_(1 / to<double>(start)) {
        for (std::size_t j = 0; j < size; ++j) {
            const double angle = std::numbers::pi * (to<double>(j) + 0.5) / size;
            nodes_[j] = start + static_cast<std::int64_t>(to<double>(start) * (1 - std::cos(angle)) / 2);
        }
    }

    void add(const frequency_class& group) {
        const std::array<Real, size> numerators = lagrange_numerators(group.times, to<Real>(group.categories));
        for (std::size_t j = 0; j < size; ++j) add_to(sums_[j], numerators[j]);
    }

    void append_to(std::vector<weighted_count<Real>>& column) const {
        for (std::size_t j = 0; j < size; ++j)
            column.push_back(
                {nodes_[j], static_cast<Real>(double_double(sums_[j])) / lagrange_numerators(nodes_[j], 1)[j]});
    }

private:
    static void add_to(compensated<double>& sum, double x) { sum += x; }
    static void add_to(compensated<double>& sum, const double_double& x) { sum = (double_double(sum) + x).parts(); }

    /// For each node, the weight times the product of the count's distances from all the other nodes.
    [[nodiscard]] std::array<Real, size> lagrange_numerators(std::int64_t count, const Real& weight) const {
        std::array<Real, size> distances;
        std::array<Real, size> products;
        Real before = weight;
        for (std::size_t j = 0; j < size; ++j) {
            distances[j] = to<Real>(count - nodes_[j]) * scale_;
            products[j] = before;
            before *= distances[j];
        }
        Real after = 1;
        for (std::size_t left = size; left > 0; --left) {
            products[left - 1] *= after;
            after *= distances[left - 1];
        }
        return products;
    }

    double scale_; // keeps the products from overflowing
    std::array<std::int64_t, size> nodes_{};
    std::array<compensated<double>, size> sums_{};
};

/// The column with each crowded octave replaced by its nodes, still in rising order.
template <class Real> std::vector<weighted_count<Real>> condensed(const grouped_counts& groups) {
    std::vector<weighted_count<Real>> column;
    column.reserve(smaller<std::size_t>(groups.size(), 256));
    for (auto first = groups.begin(); first != groups.end();) {
        const auto start = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(first->times)));
        const auto past =
            std::find_if(first, groups.end(), [&](const auto& group) { return group.times - start >= start; });
        if (start >= octave_nodes<Real>::least_start &&
            static_cast<std::size_t>(past - first) > 2 * octave_nodes<Real>::size) {
            octave_nodes<Real> nodes(start);
            std::for_each(first, past, [&](const frequency_class& group) { nodes.add(group); });
            nodes.append_to(column);
        } else {
            for (auto group = first; group != past; ++group)
                column.push_back({group->times, to<Real>(group->categories)});
        }
        first = past;
    }
    return column;
}

} // namespace conjugate::detail
