// Interpolation by the polynomial through the nearest few points. Boost's interpolators are each built for one fixed
// set of points and one function; here points keep arriving, and one set of weights serves several functions.
#pragma once

#include <conjugate/detail/support/numbers.hpp>

#include <array>
#include <vector>

namespace conjugate::detail {

/// Lagrange's formula at x, which lies between the points `below` and `below + 1`. `place_of(i)` is the ith of `size`
/// distinct places, in rising order. The result takes value_of(i), the function at the ith place, and gives it at x.
template <class Places> auto local_polynomial(Places place_of, std::size_t size, std::size_t below, double x) {
    constexpr std::size_t most_points = 6;
    const std::size_t points = smaller(size, most_points);
    const std::size_t first = smaller(below + 1 - smaller(below + 1, most_points / 2), size - points);
    std::array<double, most_points> weights{};
    for (std::size_t i = 0; i < points; ++i) {
        double numerator = 1;
        double denominator = 1;
        for (std::size_t j = 0; j < points; ++j) {
            if (j == i) continue;
            numerator *= x - place_of(first + j);
            denominator *= place_of(first + i) - place_of(first + j);
        }
        weights[i] = numerator / denominator;
    }
    return [=](auto value_of) {
        double sum = 0;
        for (std::size_t i = 0; i < points; ++i) sum += weights[i] * value_of(first + i);
        return sum;
    };
}

/// A value, and how far from it an interpolated one may be.
struct tolerant_value {
    double value = 0;
    double tolerance = infinity<double>();
};

/// exact(i, guess) for each i below `size`. It gives an array of tolerant_value, each smooth in the rising place_of(i).
/// The guess is optional.
///
/// Each gap between known points is split at a point that is both predicted and worked out. If the two agree, and the
/// point is near the middle, the rest of the gap is interpolated. With that point known, the error is far smaller.
template <class Values, class Places, class Exact>
std::vector<Values> interpolated_series(std::size_t size, Places place_of, Exact exact) {
    struct known_point {
        std::size_t index;
        double place;
        bool is_done_to_next;
    };
    std::vector<Values> all(size, exact(0, {}));
    if (size > 1) all.back() = exact(size - 1, {});
    std::vector<known_point> known{{0, place_of(0), size <= 2}, {size - 1, place_of(size - 1), true}};
    bool has_tie = known[0].place == known[1].place; // no polynomial passes through places that round to one number

    const auto predicted = [&](std::size_t gap, double place) {
        const auto curve = local_polynomial([&](std::size_t i) { return known[i].place; }, known.size(), gap, place);
        Values values{};
        for (std::size_t k = 0; k < values.size(); ++k)
            values[k].value = curve([&](std::size_t i) { return all[known[i].index][k].value; });
        return values;
    };
    const auto split = [&](std::size_t gap) {
        const auto [left, right] = std::pair(known[gap], known[gap + 1]);
        std::size_t middle = left.index + 1;
        while (middle + 1 < right.index && 2 * place_of(middle) < left.place + right.place) ++middle;
        const double place = place_of(middle);
        const double margin = smaller(place - left.place, right.place - place);
        has_tie = has_tie || margin <= 0;
        const Values guess = has_tie ? all[left.index] : predicted(gap, place);
        all[middle] = exact(middle, guess);

        bool agrees = !has_tie && known.size() >= 3 && 4 * margin > right.place - left.place;
        for (std::size_t k = 0; k < guess.size(); ++k)
            for (const std::size_t i : std::array{left.index, middle, right.index})
                agrees = agrees && abs(all[middle][k].value - guess[k].value) < all[i][k].tolerance;
        known[gap].is_done_to_next = agrees || middle == left.index + 1;
        known.insert(known.begin() + static_cast<std::ptrdiff_t>(gap) + 1,
                     {middle, place, agrees || middle + 1 == right.index});
        for (std::size_t i = left.index + 1; agrees && i < right.index; ++i)
            if (i != middle) all[i] = predicted(i < middle ? gap : gap + 1, place_of(i));
    };
    for (std::size_t before = 0; before < known.size();) {
        before = known.size();
        for (std::size_t gap = 0; gap < known.size(); ++gap)
            if (!known[gap].is_done_to_next) split(gap++);
    }
    return all;
}

} // namespace conjugate::detail
