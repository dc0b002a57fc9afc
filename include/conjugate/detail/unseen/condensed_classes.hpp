// A short stand-in for a census with very many distinct counts.
#pragma once

#include <conjugate/data/frequencies.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <utility>
#include <vector>

namespace conjugate::detail {

/// A frequency class whose numbers need not be whole. `categories` may even be negative.
struct weighted_class {
    double times;
    double categories;
};

/// Over one doubling of c, this many nodes interpolate every e^(-theta c) to within 1e-16.
inline constexpr std::size_t nodes_per_doubling = 20;

/// Appends Chebyshev's nodes on [least, most], weighted so that every polynomial of a lower degree has the same sum
/// over them as over the classes.
template <class Iterator>
void append_nodes(Iterator first, Iterator last, double least, double most, std::vector<weighted_class>& out) {
    const double middle = (least + most) / 2;
    const double radius = (most - least) / 2;
    std::array<double, nodes_per_doubling> moments{};
    for (; first != last; ++first) {
        const frequency_class each = *first;
        const double x = (to<double>(each.times) - middle) / radius;
        auto current = to<double>(each.categories);
        double previous = current * x;
        for (double& moment : moments) {
            moment += current;
            previous = std::exchange(current, 2 * x * current - previous);
        }
    }
    for (std::size_t node = nodes_per_doubling; node-- > 0;) {
        const double angle = std::numbers::pi * (to<double>(node) + 0.5) / nodes_per_doubling;
        double sum = moments[0];
        for (std::size_t degree = 1; degree < nodes_per_doubling; ++degree)
            sum += 2 * moments[degree] * std::cos(to<double>(degree) * angle);
        out.push_back({middle + radius * std::cos(angle), sum / nodes_per_doubling});
    }
}

/// At most about 20 classes for each doubling of the count, in rising order, over which a smooth function of the count
/// has the same sum as over the census.
inline std::vector<weighted_class> condensed_classes(const frequencies& data, std::int64_t units) {
    // The chance of missing a category is not smooth where it reaches 0, so counts close to `units` stay as they are.
    constexpr std::int64_t kept_at_top = 64;
    std::vector<weighted_class> classes;
    for (auto first = data.begin(); first != data.end();) {
        const std::int64_t least = (*first).times;
        const std::int64_t most = least + smaller(least, units - kept_at_top - least);
        auto last = std::next(first);
        std::size_t size = 1;
        for (; last != data.end() && (*last).times <= most; ++last) ++size;
        if (size > nodes_per_doubling) {
            append_nodes(first, last, to<double>(least), to<double>(most), classes);
            first = last;
        }
        for (; first != last; ++first) classes.push_back({to<double>((*first).times), to<double>((*first).categories)});
    }
    return classes;
}

} // namespace conjugate::detail
