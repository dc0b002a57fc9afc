// The model's belief about what more sampling finds: an average over the populations that fit the census.
// `effort` is the further sampling, as a multiple of what was done.
#pragma once

#include <conjugate/detail/unseen/corrected_shape.hpp>
#include <conjugate/detail/unseen/quantile_ladder.hpp>
#include <conjugate/detail/unseen/shape_posterior.hpp>
#include <conjugate/detail/unseen/table_laws.hpp>

#include <optional>

namespace conjugate::detail {

struct forecast_knot {
    double effort;
    quantile_ladder found;   ///< the expected number of new categories
    quantile_ladder missing; ///< the chance that the next draw is new
};

/// The error that the model cannot foresee, as the scale of a Student t in the log of a prediction. The constants are
/// tuned. Without the part that grows with the effort, the interval at 10 times the sample holds an even population 70%
/// of the time. A shape that is largely dust gets a further part, since a census says little of how much dust there is.
inline double surprise_at(double effort, double dust_share) {
    constexpr double least = 0.01;
    constexpr double per_log_effort = 0.017;
    constexpr double of_dust = 0.25;
    const double reach = larger(effort, 1.0);
    return least + per_log_effort * std::log(reach) + of_dust * dust_share * (1 - 1 / reach);
}

/// A slope is less certain than the curve that it adds up to, so the chance of a new category gets this many times the
/// surprise. It is tuned.
inline constexpr double surprise_of_slope = 2;

/// In weighing a table's laws, the values that were seen more than once count as at most this many. That leaves the
/// mean number of rows in doubt by about 2%, which is as finely as the laws are spaced.
inline constexpr double most_trusted_repeats_of_table = 3000;

/// A law can fit a sample and still be wrong about the rest. So the shapes always keep 5% of the weight, which is
/// enough to reach the ends of a 95% interval.
inline constexpr double most_weight_of_laws = 0.95;

/// The posterior over populations: the representative shapes, each corrected, and for a table the laws of its rows.
class population_mixture {
public:
    /// `rows_left` is given for a table of known size. The census must have a rare category.
    CONJUGATE_ON_DEMAND population_mixture(const rare_classes& rare, std::optional<double> rows_left,
                                           const resolution& fineness = {})
        : rare_(rare), grid_(abundance_grid(rare)) {
        const std::vector<weighted_shape> posterior = posterior_shapes(rare, grid_, fineness.prior_points);
        for (const weighted_shape& shape : representatives(posterior, fineness.representatives)) {
            shapes_.emplace_back(categories_by_node(shape, rare, grid_), rare, grid_);
            weights_.push_back(shape.weight);
            dust_shares_.push_back(shape.strays.is_dust ? shape.strays.share : 0);
        }
        if (rows_left) add_laws(*rows_left, posterior, fineness);
    }

    CONJUGATE_ON_DEMAND [[nodiscard]] forecast_knot at(double effort) const {
        // What a category at each node adds to the number found, and to the chance that the next draw is new.
        std::vector<double> found;
        std::vector<double> missing;
        std::vector<double> missing_squared;
        for (const abundance_node& node : grid_) {
            const double share = node.chance * rare_.units / rare_.total;
            found.push_back(-node.missed * std::expm1(-effort * node.hazard));
            const double still_missed = exp_or_zero(-(1 + effort) * node.hazard);
            if (still_missed == 0) continue; // as it is for all the commoner nodes
            missing.push_back(share * still_missed);
            missing_squared.push_back(share * missing.back());
        }
        // Where nearly all that was seen are singletons, a shape with no dust may be overlooking some. This is tuned.
        const double overlooked_dust = 0.7 * std::pow(rare_.seen[0] / rare_.categories, 4);
        std::vector<student_part> found_parts;
        std::vector<student_part> missing_parts;
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            const double surprise = surprise_at(effort, larger(dust_shares_[i], overlooked_dust));
            found_parts.push_back(part(weights_[i], shapes_[i].sum_of(found), surprise));
            // Which categories stay unseen is itself a matter of luck.
            log_belief chance = shapes_[i].sum_of(missing);
            chance.variance += std::log1p(shapes_[i].relative_luck(missing, missing_squared));
            missing_parts.push_back(part(weights_[i], chance, surprise_of_slope * surprise));
        }
        for (const weighted_law& law : laws_) {
            const table_sample::outlook ahead = table_->at(law.values, effort);
            const double variance = 1 / rare_.categories; // of the log of the number of values, given their law
            found_parts.push_back(part(law.weight, {std::log(ahead.found), variance}, surprise_at(0, 0)));
            missing_parts.push_back(part(law.weight, {std::log(ahead.missing), variance}, surprise_at(effort, 0)));
        }
        return {effort, ladder_of(found_parts), ladder_of(missing_parts)};
    }

private:
    static student_part part(double weight, const log_belief& belief, double surprise) {
        return {weight, belief.centre, std::hypot(std::sqrt(belief.variance) * student_scale_per_deviation, surprise)};
    }

    /// The shapes and the laws start with equal weights, and are then weighed by their evidence.
    CONJUGATE_ON_DEMAND void add_laws(double rows_left, const std::vector<weighted_shape>& shapes,
                                      const resolution& fineness) {
        const double trust = tempering(rare_.repeats, most_trusted_repeats_of_table);
        table_.emplace(rare_, rows_left);
        const std::vector<weighted_law> laws = table_->weigh_laws(trust);
        double log_odds = -infinity<double>();
        for (const weighted_law& law : laws) log_odds = log_add(log_odds, law.weight);
        log_odds -= log_evidence_of(shapes, trust, fineness.prior_points);
        const double weight_of_laws = most_weight_of_laws * exp_or_zero(-log_add(0, -log_odds));

        laws_ = representatives(laws, fineness.representatives);
        for (weighted_law& law : laws_) law.weight *= weight_of_laws;
        for (double& weight : weights_) weight *= 1 - weight_of_laws;
    }

    rare_classes rare_;
    std::vector<abundance_node> grid_;
    std::vector<corrected_shape> shapes_;
    std::vector<double> weights_;     ///< of the shapes
    std::vector<double> dust_shares_; ///< of the shapes
    std::optional<table_sample> table_;
    std::vector<weighted_law> laws_;
};

} // namespace conjugate::detail
