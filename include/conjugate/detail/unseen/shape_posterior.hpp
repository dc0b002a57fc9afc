// The posterior over shapes, and a few shapes that stand for it.
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/unseen/shapes.hpp>

#include <numbers>

namespace conjugate::detail {

struct weighted_shape {
    shape_ends ends;
    stray_shape strays;
    double power;
    double weight; ///< a log, until representatives() has chosen the shape
    double unseen; ///< categories, for each rare one that is seen
    double log_prior = 0;
    double log_likelihood = 0; ///< not tempered
};

/// No population is exactly of the family, so the likelihood is tempered. What a census says of its shape lies in the
/// categories that were seen more than once, and however many there are, they count as at most this many. It is tuned:
/// at 200, predictions of real censuses at 10 times the sample err by 3% more.
inline constexpr double most_trusted_repeats = 110;

/// A singleton counts as this much of a repeat. It is tuned, and matters for a column that is nearly a key: without it,
/// the few pairs are put down to a long tail, and the range for K misses an even column.
inline constexpr double weight_of_singletons = 0.03;

/// The power of the likelihood at which `count` observations count as fewer than `most`.
inline double tempering(double count, double most) { return most / (most + count); }

/// How finely the posterior is summed. The manual gives the error that these defaults leave.
struct resolution {
    int prior_points = 512;
    int representatives = 32;
};

/// At each point of the prior, the posterior is summed over powers that are 1 / 4 apart. Even shapes differ less and
/// less, so below 0 the step grows by 1 / 4 for each `powers_per_stride`.
inline constexpr std::size_t powers_per_unit = 4;
inline constexpr double powers_per_stride = 2;

/// The table of M(s), the sum over the grid of y^s exp(log_factor - hazard), where y = stretch x and s = first + i / 4.
/// A shape's expected f_j is proportional to M(j - power), so this one table serves every class and every power.
CONJUGATE_ON_DEMAND inline std::vector<double> shape_moments(const std::vector<abundance_node>& grid,
                                                             const shape_ends& ends, double stretch, double first,
                                                             std::size_t span_of_s) {
    constexpr double least_moment = 1e-150;
    constexpr double negligible_share = 1e-9;
    std::vector<double> moments(span_of_s * powers_per_unit, least_moment);
    const double log_y_at_scale = std::log(stretch * grid[0].abundance) - grid[0].height;
    for (std::size_t place = grid.size(); place-- > 0;) { // commonest first, so that rare nodes can skip large s
        const abundance_node& node = grid[place];
        const double y = stretch * node.abundance;
        const double term = exp_or_zero(ends.log_factor(node) - node.hazard + first * (log_y_at_scale + node.height));
        if (term == 0) continue;
        const double root = std::sqrt(std::sqrt(y));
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
CONJUGATE_ON_DEMAND inline std::vector<weighted_shape> weigh_powers(const prior_point& point, const rare_classes& rare,
                                                                    const std::vector<abundance_node>& grid,
                                                                    const population& strays) {
    const double top_power = most_power - point.power_offset / powers_per_unit;
    const auto power_count = static_cast<std::size_t>((top_power - least_power) * powers_per_unit);
    const double stretch = 1 + point.ends.cutoff; // measuring x in these units keeps y^s from underflow
    const std::vector<double> moments =
        shape_moments(grid, point.ends, stretch, -top_power, power_count / powers_per_unit + rare_class_count + 1);
    per_class factors{}; // the expected f_j over its moment
    for (std::size_t j = 0; j < rare.used; ++j) factors[j] = rare.ways[j] * std::pow(stretch, -to<double>(j + 1));

    const double trust = tempering(rare.repeats + weight_of_singletons * rare.seen[0], most_trusted_repeats);
    const double stray_share = point.strays.share;
    std::vector<weighted_shape> shapes;
    shapes.reserve(power_count);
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
        const double log_prior = std::log(to<double>(stride) / powers_per_unit * power_density(power));
        shapes.push_back({point.ends, point.strays, power, log_prior + trust * log_likelihood,
                          level * moments[i] + stray_share * strays.unseen, log_prior, log_likelihood});
    }
    return shapes;
}

/// The shapes that have any posterior weight to speak of.
CONJUGATE_ON_DEMAND inline std::vector<weighted_shape>
posterior_shapes(const rare_classes& rare, const std::vector<abundance_node>& grid, int prior_points) {
    const population tail = strays_of({.share = 1, .is_dust = false, .bend = tail_bend}, rare, grid);
    std::vector<weighted_shape> kept;
    double best = -infinity<double>();
    for (int index = 0; index < prior_points; ++index) {
        const prior_point point = nth_prior_point(index, prior_points, rare.scale);
        const std::vector<weighted_shape> shapes =
            point.strays.is_dust ? weigh_powers(point, rare, grid, strays_of(point.strays, rare, grid))
                                 : weigh_powers(point, rare, grid, tail);
        for (const weighted_shape& shape : shapes) best = larger(best, shape.weight);
        for (const weighted_shape& shape : shapes)
            if (shape.weight > best - log_weight_left_out) kept.push_back(shape);
    }
    return kept;
}

/// The log of the prior mean of the likelihood to the power `trust`.
inline double log_evidence_of(const std::vector<weighted_shape>& shapes, double trust, int prior_points) {
    double log_total = -infinity<double>();
    for (const weighted_shape& shape : shapes)
        log_total = log_add(log_total, shape.log_prior + trust * shape.log_likelihood);
    return log_total - std::log(prior_points);
}

/// Chooses a few populations to stand for many, whose weights are logs. It ranks them by how much they leave unseen,
/// cuts their total weight into strata, and takes the middle population of each, with the stratum's weight. The strata
/// narrow towards both ends, which decide an interval. The new weights sum to 1.
template <class Weighted> std::vector<Weighted> representatives(const std::vector<Weighted>& all, int strata) {
    double best = -infinity<double>();
    for (const Weighted& each : all) best = larger(best, each.weight);
    std::vector<std::pair<double, std::size_t>> ranking;
    for (std::size_t i = 0; i < all.size(); ++i)
        if (all[i].weight >= best - log_weight_left_out) ranking.emplace_back(all[i].unseen, i);
    std::sort(ranking.begin(), ranking.end());
    std::vector<double> passed; // the weight up to each rank
    passed.reserve(ranking.size());
    for (const auto& [unseen, index] : ranking)
        passed.push_back((passed.empty() ? 0 : passed.back()) + exp_or_zero(all[index].weight - best));

    const auto edge = [&](double stratum) { return (1 - std::cos(std::numbers::pi * stratum / strata)) / 2; };
    std::vector<Weighted> chosen;
    std::size_t rank = 0;
    for (int stratum = 0; stratum < strata; ++stratum) {
        const double middle = passed.back() * edge(stratum + 0.5);
        while (passed[rank] < middle) ++rank;
        chosen.push_back(all[ranking[rank].second]);
        chosen.back().weight = edge(stratum + 1) - edge(stratum);
    }
    return chosen;
}

/// The number of categories at each node, such that a sample is expected to show as many rare ones as it did.
CONJUGATE_ON_DEMAND inline std::vector<double> categories_by_node(const weighted_shape& shape, const rare_classes& rare,
                                                                  const std::vector<abundance_node>& grid) {
    const population strays = strays_of(shape.strays, rare, grid);
    std::vector<double> categories = population(shape.ends, shape.power, rare, grid).categories;
    for (std::size_t i = 0; i < grid.size(); ++i)
        categories[i] = rare.categories * std::lerp(categories[i], strays.categories[i], shape.strays.share);
    return categories;
}

} // namespace conjugate::detail
