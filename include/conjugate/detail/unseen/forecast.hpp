// The curve past the sample. `effort` is the further sampling, as a multiple of what was done.
//
// The model is asked once, at a few dozen efforts, and the answers are interpolated. That keeps a curve small and a
// prediction quick, and lets every quantile be made monotone.
#pragma once

#include <conjugate/detail/unseen/corrected_shape.hpp>
#include <conjugate/detail/unseen/good_toulmin.hpp>
#include <conjugate/detail/unseen/quantile_ladder.hpp>
#include <conjugate/detail/unseen/shape_posterior.hpp>

namespace conjugate::detail {

struct forecast_knot {
    double effort;
    quantile_ladder found;   ///< the expected number of new categories
    quantile_ladder missing; ///< the chance that the next draw is new
};

/// The efforts to ask at: close together where the data say most, and on until the whole grid is seen.
inline std::vector<double> knot_efforts(const rare_classes& rare) {
    constexpr double almost_none = 0x1p-20;
    constexpr int first_half_doubling = -6;
    constexpr int close_until = 10;
    constexpr int middling_until = 24;
    constexpr double hazard_that_finds_all = 40;
    const double last = hazard_that_finds_all * std::exp(abundance_depth) / rare.scale;
    std::vector<double> efforts{almost_none};
    for (int half_doubling = first_half_doubling; efforts.back() < last;) {
        efforts.push_back(std::exp2(half_doubling / 2.0));
        half_doubling += half_doubling < close_until ? 1 : half_doubling < middling_until ? 2 : 4;
    }
    return efforts;
}

// What no model of this kind foresees, as the scale of a Student t in the log. It grows with the log of the effort.
inline constexpr double least_surprise = 0.01;
inline constexpr double surprise_per_log_effort = 0.03;
inline constexpr double most_surprise = 0.4;
inline constexpr double surprise_of_slope = 2;

inline double surprise_at(double effort) {
    return smaller(least_surprise + surprise_per_log_effort * std::log(larger(effort, 1.0)), most_surprise);
}

/// The posterior over populations: the representative shapes, each corrected.
class population_mixture {
public:
    explicit population_mixture(const rare_classes& rare) : rare_(rare), grid_(abundance_grid(rare)) {
        const population strays = strays_of(rare, grid_);
        for (const weighted_shape& shape : representatives(posterior_shapes(rare, grid_, strays))) {
            shapes_.emplace_back(categories_by_node(shape, rare, grid_, strays), rare, grid_);
            weights_.push_back(shape.weight);
        }
    }

    [[nodiscard]] forecast_knot at(double effort) const {
        // What a category at each node adds to the number found, and to the chance that the next draw is new.
        std::vector<double> found;
        std::vector<double> missing;
        std::vector<double> missing_squared;
        for (const abundance_node& node : grid_) {
            const double share = node.chance * rare_.units / rare_.total;
            found.push_back(-node.missed * std::expm1(-effort * node.hazard));
            missing.push_back(share * exp_or_zero(-(1 + effort) * node.hazard));
            missing_squared.push_back(share * missing.back());
        }
        const double surprise = surprise_at(effort);
        std::vector<student_part> found_parts;
        std::vector<student_part> missing_parts;
        for (std::size_t i = 0; i < shapes_.size(); ++i) {
            found_parts.push_back(part(i, shapes_[i].sum_of(found), surprise));
            // Which categories stay unseen is itself a matter of luck.
            log_belief chance = shapes_[i].sum_of(missing);
            chance.variance += std::log1p(shapes_[i].relative_luck(missing, missing_squared));
            missing_parts.push_back(part(i, chance, surprise_of_slope * surprise));
        }
        return {effort, ladder_of(found_parts), ladder_of(missing_parts)};
    }

private:
    [[nodiscard]] student_part part(std::size_t i, const log_belief& belief, double surprise) const {
        const double scale = std::sqrt(belief.variance) * student_scale_per_deviation;
        return {weights_[i], belief.centre + std::log(rare_.credibility), std::hypot(scale, surprise)};
    }

    rare_classes rare_;
    std::vector<abundance_node> grid_;
    std::vector<corrected_shape> shapes_;
    std::vector<double> weights_;
};

/// Moves the median by a factor, and the quantiles on that side with it. The others stay, in case the move is wrong.
inline void stretch(quantile_ladder& ladder, double log_factor) {
    for (std::size_t rung = 0; rung < rung_count; ++rung)
        if (rung_scores[rung] * log_factor >= 0) ladder[rung] += log_factor;
}

/// Makes `found` rise and `missing` fall. An interval is only ever widened for it.
inline void make_monotone(std::vector<forecast_knot>& knots) {
    for (std::size_t rung = 0; rung < rung_count; ++rung) {
        for (std::size_t i = 1; i < knots.size(); ++i) {
            const forecast_knot& before = knots[i - 1];
            if (rung >= median_rung) knots[i].found[rung] = larger(knots[i].found[rung], before.found[rung]);
            if (rung <= median_rung) knots[i].missing[rung] = smaller(knots[i].missing[rung], before.missing[rung]);
        }
        for (std::size_t i = knots.size() - 1; i-- > 0;) {
            const forecast_knot& after = knots[i + 1];
            if (rung < median_rung) knots[i].found[rung] = smaller(knots[i].found[rung], after.found[rung]);
            if (rung > median_rung) knots[i].missing[rung] = larger(knots[i].missing[rung], after.missing[rung]);
        }
    }
}

/// Each function gives the quantile at a normal score.
class forecast {
public:
    explicit forecast(const rare_classes& rare) {
        const population_mixture mixture(rare);
        for (const double effort : knot_efforts(rare)) knots_.push_back(mixture.at(effort));

        // Good and Turing's f1 / n is where the chance of a new category starts, if the model has it lower.
        const double good_turing = rare.credibility < 1 ? 0 : rare.seen[0] / rare.total;
        const double log_shortfall =
            good_turing > 0 ? larger(std::log(good_turing) - knots_[0].missing[median_rung], 0.0) : 0;
        double factor = 1;
        for (forecast_knot& knot : knots_) {
            if (knot.effort <= 1) factor = good_toulmin_factor(rare, knot.effort, std::exp(knot.found[median_rung]));
            stretch(knot.found, std::log(factor));
            stretch(knot.missing, std::log(factor) + log_shortfall / std::pow(1 + knot.effort - knots_[0].effort, 2));
            for (double& log_chance : knot.missing) log_chance = smaller(log_chance, 0.0);
        }
        make_monotone(knots_);
    }

    /// The expected number of new categories. Between knots it is a hyperbola, effort / (a + b effort), which is right
    /// both for a curve that is straight and for one that is flat.
    [[nodiscard]] double found(double effort, double score) const {
        if (effort >= knots_.back().effort) return quantile_at(knots_.back().found, score);
        if (effort <= knots_[0].effort) return quantile_at(knots_[0].found, score) * (effort / knots_[0].effort);
        const auto [before, after] = knots_around(effort);
        const double from = quantile_at(before.found, score);
        const double reached = quantile_at(after.found, score);
        if (from >= reached) return from;
        const double share = (1 / before.effort - 1 / effort) / (1 / before.effort - 1 / after.effort);
        return std::clamp(1 / std::lerp(1 / from, 1 / reached, share), from, reached);
    }

    /// The chance that the next draw is new. Between knots it is a power of the total effort.
    [[nodiscard]] double missing(double effort, double score) const {
        if (std::abs(score) > rung_scores.back()) return score > 0 ? 1 : 0;
        if (effort >= knots_.back().effort) return quantile_at(knots_.back().missing, score);
        if (effort <= knots_[0].effort) return quantile_at(knots_[0].missing, score);
        const auto [before, after] = knots_around(effort);
        const double share =
            (std::log1p(effort) - std::log1p(before.effort)) / (std::log1p(after.effort) - std::log1p(before.effort));
        quantile_ladder ladder{};
        for (std::size_t rung = 0; rung < rung_count; ++rung)
            ladder[rung] = std::lerp(before.missing[rung], after.missing[rung], share);
        return quantile_at(ladder, score);
    }

    [[nodiscard]] double last_effort() const { return knots_.back().effort; }

private:
    struct neighbours {
        const forecast_knot& before;
        const forecast_knot& after;
    };

    /// For an effort between the first knot and the last.
    [[nodiscard]] neighbours knots_around(double effort) const {
        std::size_t next = 1;
        while (knots_[next].effort <= effort) ++next;
        return {knots_[next - 1], knots_[next]};
    }

    std::vector<forecast_knot> knots_;
};

} // namespace conjugate::detail
