// The posterior over shapes, and a few shapes that stand for it.
#pragma once

#include <conjugate/detail/unseen/shapes.hpp>

#include <numbers>

namespace conjugate::detail {

struct weighted_shape {
    shape_ends ends;
    double power;
    double weight;
    double unseen; ///< categories, for each rare one that is seen
};

/// No population is exactly of the family, so however many rare categories there are, they count as at most this many.
inline constexpr double most_trusted_categories = 300;

/// The posterior is summed over this many points of the prior, and at each over powers that are 1 / 4 apart.
/// Even shapes differ less and less, so below 0 the step grows by 1 / 4 for each `powers_per_stride`.
inline constexpr int prior_point_count = 256;
inline constexpr std::size_t powers_per_unit = 4;
inline constexpr double powers_per_stride = 2;

/// The sums over the grid of y^s times the ends' factor and the chance of being missed, at y = stretch x and
/// s = first + i / 4. The expected f_j goes as the sum at s = j - power, so one table serves every class and power.
inline std::vector<double> shape_moments(const std::vector<abundance_node>& grid, const shape_ends& ends,
                                         double stretch, double first, std::size_t span_of_s) {
    constexpr double least_moment = 1e-150;
    constexpr double negligible_share = 1e-9;
    std::vector<double> moments(span_of_s * powers_per_unit, least_moment);
    for (std::size_t place = grid.size(); place-- > 0;) { // from the top, so that small terms can stop early
        const abundance_node& node = grid[place];
        const double y = stretch * node.abundance;
        const double root = std::sqrt(std::sqrt(y));
        const double term = exp_or_zero(ends.log_factor(node) - node.hazard + first * std::log(y));
        if (term == 0) continue;
        std::array<double, powers_per_unit> terms{term, term * root, term * root * root, term * root * root * root};
        for (std::size_t unit = 0; unit < span_of_s; ++unit) {
            if (y < 1 && terms[0] < negligible_share * moments[unit * powers_per_unit]) break;
            for (std::size_t i = 0; i < powers_per_unit; ++i) moments[unit * powers_per_unit + i] += terms[i];
            for (double& each : terms) each *= y;
        }
    }
    return moments;
}

/// The shapes of every power at one point of the prior. Each weight is the log of the prior times the likelihood,
/// which is the multinomial one of the f_j given their sum, tempered.
inline std::vector<weighted_shape> weigh_powers(const prior_point& point, const rare_classes& rare,
                                                const std::vector<abundance_node>& grid, const population& strays) {
    const double top_power = most_power - point.power_offset / powers_per_unit;
    const auto power_count = static_cast<std::size_t>((top_power - least_power) * powers_per_unit);
    const double stretch = 1 + point.ends.cutoff; // which keeps high moments in range
    const std::vector<double> moments =
        shape_moments(grid, point.ends, stretch, -top_power, power_count / powers_per_unit + rare_class_count + 1);
    per_class factors{}; // the expected f_j over its moment
    for (std::size_t j = 0; j < rare.used; ++j) factors[j] = rare.ways[j] * std::pow(stretch, -to<double>(j + 1));

    const double trust = most_trusted_categories / (most_trusted_categories + rare.categories);
    const double stray_share = point.ends.stray_share;
    std::vector<weighted_shape> shapes;
    for (std::size_t i = 0, stride = 1; i < power_count; i += stride) {
        const double power = top_power - to<double>(i) / powers_per_unit;
        stride = 1 + static_cast<std::size_t>(larger(-power, 0.0) / powers_per_stride);
        per_class body{};
        for (std::size_t j = 0; j < rare_class_count; ++j)
            body[j] = factors[j] * moments[i + (j + 1) * powers_per_unit];
        const double level = (1 - stray_share) / std::accumulate(body.begin(), body.end(), 0.0);
        double log_likelihood = 0;
        for (std::size_t j = 0; j < rare.used; ++j)
            if (rare.seen[j] > 0)
                log_likelihood += rare.seen[j] * std::log(level * body[j] + stray_share * strays.expected[j]);
        shapes.push_back({point.ends, power,
                          trust * log_likelihood + std::log(to<double>(stride) * power_density(power)),
                          level * moments[i] + stray_share * strays.unseen});
    }
    return shapes;
}

/// The shapes that have any posterior weight to speak of. The weights have no particular sum.
inline std::vector<weighted_shape> posterior_shapes(const rare_classes& rare, const std::vector<abundance_node>& grid,
                                                    const population& strays) {
    constexpr double negligible_log_weight = 10;
    std::vector<weighted_shape> kept;
    double best = -infinity<double>();
    for (int index = 0; index < prior_point_count; ++index) {
        const std::vector<weighted_shape> shapes = weigh_powers(nth_prior_point(index, rare.scale), rare, grid, strays);
        for (const weighted_shape& shape : shapes) best = larger(best, shape.weight);
        for (const weighted_shape& shape : shapes)
            if (shape.weight > best - negligible_log_weight) kept.push_back(shape);
    }
    for (weighted_shape& shape : kept) shape.weight = exp_or_zero(shape.weight - best);
    return kept;
}

inline constexpr int representative_count = 32;

/// Ranks the shapes by how much they leave unseen, and takes the middle one of each stratum, with the stratum's
/// weight. The strata narrow towards both ends, which decide an interval. The weights sum to 1.
inline std::vector<weighted_shape> representatives(std::vector<weighted_shape> shapes) {
    std::sort(shapes.begin(), shapes.end(), [](const auto& a, const auto& b) { return a.unseen < b.unseen; });
    double total = 0;
    for (const weighted_shape& shape : shapes) total += shape.weight;
    const auto edge = [](double stratum) {
        return (1 - std::cos(std::numbers::pi * stratum / representative_count)) / 2;
    };

    std::vector<weighted_shape> chosen;
    std::size_t next = 0;
    double passed = shapes[0].weight;
    for (int stratum = 0; stratum < representative_count; ++stratum) {
        while (passed < total * edge(stratum + 0.5) && next + 1 < shapes.size()) {
            ++next;
            passed += shapes[next].weight;
        }
        chosen.push_back(shapes[next]);
        chosen.back().weight = edge(stratum + 1) - edge(stratum);
    }
    return chosen;
}

/// The number of categories at each node, such that a sample is expected to show as many rare ones as it did.
inline std::vector<double> categories_by_node(const weighted_shape& shape, const rare_classes& rare,
                                              const std::vector<abundance_node>& grid, const population& strays) {
    std::vector<double> categories = population(shape.ends, shape.power, rare, grid).categories;
    for (std::size_t i = 0; i < grid.size(); ++i)
        categories[i] = rare.categories * std::lerp(categories[i], strays.categories[i], shape.ends.stray_share);
    return categories;
}

} // namespace conjugate::detail
