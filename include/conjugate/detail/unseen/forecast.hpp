// The curve past the sample. `effort` is the further sampling, as a multiple of what was done.
//
// The model is asked once, at a few dozen efforts, and the answers are interpolated. That keeps a curve small and a
// prediction quick, and lets every quantile be made monotone.
#pragma once

#include <conjugate/detail/unseen/data_bounds.hpp>

namespace conjugate::detail {

/// The efforts to ask at: one just past the sample, then from 1 / 8 in steps of sqrt(2) to 32, of 2 to 4096, and of 4
/// until the whole grid is seen. For a table they instead close in on its end, where the chance of a new value may
/// fall to 0, by halving the rows that are left.
CONJUGATE_ON_DEMAND inline std::vector<double> knot_efforts(const rare_classes& rare, std::optional<double> rows_left) {
    constexpr double almost_none = 0x1p-20;
    constexpr int first_half_doubling = -6;
    constexpr int close_until = 10;
    constexpr int middling_until = 24;
    constexpr double hazard_that_finds_all = 40;
    constexpr int halvings = 8;
    const double whole_grid = hazard_that_finds_all * std::exp(abundance_depth) / rare.scale;
    const double last = rows_left ? *rows_left / rare.total : whole_grid;
    std::vector<double> efforts{almost_none * smaller(last, 1.0)};
    for (int half_doubling = first_half_doubling; efforts.back() < last;) {
        const double effort = std::exp2(half_doubling / 2.0);
        if (rows_left && effort >= last / 2) break;
        efforts.push_back(effort);
        half_doubling += half_doubling < close_until ? 1 : half_doubling < middling_until ? 2 : 4;
    }
    if (!rows_left) return efforts;
    for (int halving = 1; halving <= halvings; ++halving) efforts.push_back(last - std::ldexp(last, -halving));
    efforts.push_back(last);
    return efforts;
}

/// Each function gives the quantile at a normal score.
class forecast {
public:
    CONJUGATE_ON_DEMAND forecast(const frequencies& census, const survey& data, const resolution& fineness = {}) {
        const rare_classes rare(census, data.unit_count);
        std::optional<double> rows_left; // at least 1, since nothing is asked past a sample that is the whole table
        if (data.rows) rows_left = larger(to<double>(*data.rows - data.unit_count), 1.0);

        // With no rare category to fit, the model expects nothing new, and only the data's bounds leave room for more.
        quantile_ladder nothing{};
        nothing.fill(log_of_amount(0));
        for (const double effort : knot_efforts(rare, rows_left)) knots_.push_back({effort, nothing, nothing});
        if (rare.categories > 0) {
            const population_mixture mixture(rare, rows_left, fineness);
            for (forecast_knot& knot : knots_) knot = mixture.at(knot.effort);
        }
        hold_to_data(knots_, census, data);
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
