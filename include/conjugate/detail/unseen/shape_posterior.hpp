// The posterior over a family of populations, and the typical population under it.
#pragma once

#include <conjugate/detail/arithmetic/log_sum.hpp>
#include <conjugate/detail/unseen/shapes.hpp>

namespace conjugate::detail {

/// A family of populations, each of which is a `Form`, as a census judges them.
///
/// No population is exactly of a family, so the likelihood is tempered. What a census says of its shape lies in the
/// categories that were seen more than once. However many there are, they count as at most `most_repeats`.
template <class Form> class population_family {
public:
    explicit population_family(const abundance_grid& grid)
        : seen_(grid.seen), repeats_(grid.categories - grid.seen[1]) {}

    /// `expected` has the f_j from f_0, for each rare category that is seen. The likelihood is the multinomial one.
    void add(const Form& form, double prior, const per_times& expected) {
        double log_likelihood = 0;
        for (std::size_t j = 1; j < seen_.size(); ++j)
            if (seen_[j] > 0) log_likelihood += seen_[j] * std::log(larger(expected[j], negligible_amount));
        members_.push_back({form, std::log(prior), log_likelihood, expected[0]});
    }

    [[nodiscard]] double log_evidence(double most_repeats) const {
        double log_total = -infinity<double>();
        for (const member& each : members_) log_total = log_add(log_total, log_weight(each, most_repeats));
        return log_total;
    }

    /// Ranks the members by how much each leaves unseen, and picks evenly from the middle third of the posterior. Their
    /// average is near the median of any prediction, and unlike those medians it is itself a population.
    [[nodiscard]] std::vector<Form> typical(double most_repeats) {
        constexpr std::size_t picks = 16;
        const double log_total = log_evidence(most_repeats);
        std::ranges::sort(members_, {}, &member::unseen);
        std::vector<Form> picked;
        double passed = 0;
        for (const member& each : members_) {
            passed += exp_or_zero(log_weight(each, most_repeats) - log_total);
            while (picked.size() < picks && 3 * passed > 1 + (to<double>(picked.size()) + 0.5) / picks)
                picked.push_back(each.form);
        }
        return picked;
    }

private:
    struct member {
        Form form;
        double log_prior;
        double log_likelihood;
        double unseen;
    };

    [[nodiscard]] double log_weight(const member& each, double most_repeats) const {
        return each.log_prior + each.log_likelihood * most_repeats / (most_repeats + repeats_);
    }

    per_times seen_;
    double repeats_;
    std::vector<member> members_;
};

CONJUGATE_ON_DEMAND inline population_family<population_shape> weigh_shapes(const abundance_grid& grid) {
    population_family<population_shape> shapes(grid);
    abundance_shape last_strays{};
    per_times of_strays{}; // most points share their strays with the last one
    for (int index = 0; index < prior_points; ++index) {
        const population_shape point = nth_prior_point(index, grid.scale);
        if (point.strays != std::exchange(last_strays, point.strays))
            of_strays = population(point.strays, grid).expected;
        per_times expected = population(point.body, grid).expected;
        for (std::size_t j = 0; j < expected.size(); ++j)
            expected[j] = std::lerp(expected[j], of_strays[j], point.stray_share);
        shapes.add(point, 1.0 / prior_points, expected);
    }
    return shapes;
}

/// The number of categories at each node, such that a sample is expected to show as many rare ones as it did.
CONJUGATE_ON_DEMAND inline std::vector<double> typical_categories(population_family<population_shape>& shapes,
                                                                  const abundance_grid& grid) {
    constexpr double most_repeats = 110; // tuned: at 200, real censuses at 10 times the sample err by 3% more
    const std::vector<population_shape> typical = shapes.typical(most_repeats);
    std::vector<double> categories(grid.nodes.size());
    for (const population_shape& each : typical) {
        const population body(each.body, grid);
        const population strays(each.strays, grid);
        for (std::size_t i = 0; i < categories.size(); ++i)
            categories[i] += grid.categories / to<double>(typical.size()) *
                             std::lerp(body.categories[i], strays.categories[i], each.stray_share);
    }
    return categories;
}

} // namespace conjugate::detail
