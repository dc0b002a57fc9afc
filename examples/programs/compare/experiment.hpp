// What is asked of an experiment and what is found, be it of rates or of mean scores.
#pragma once

#include "split.hpp"
#include "strata.hpp"

#include <conjugate/core/estimate.hpp>

namespace example {

/// What the data have earned: no winner, a winner at one look, or a winner at any look.
enum class standing { none, best_at_one_look, best };

/// An arm against the control.
struct contrast {
    std::optional<conjugate::estimate> difference; ///< Of mean scores.
    std::optional<conjugate::estimate> lift;       ///< There is none for scores below 0, or over a mean of 0.
    double chance_better = 0;
    std::optional<double> chance_settled;
};

struct arm {
    group sums;
    double seen = 0;  ///< Its rate or mean with no prior. Under --by, that is on a common mix of the strata.
    double worth = 0; ///< How many trials that is worth. Under --by, it may be fewer than their number.
    bool is_mostly_prior = false;
    conjugate::estimate level{};
    double chance_best = 0;
    double expected_loss = 0;
    contrast over_control = {};
};

struct verdict {
    std::size_t leader = 0;
    std::size_t rival = 0; ///< The best arm that the leader has not beaten, or else the runner-up.
    standing earned = standing::none;
    std::optional<column_name> spoiled_by; ///< The column within which the leader's lead is gone.
    std::optional<double> size_needed;     ///< On each arm, to find a lead such as that over the rival.
};

struct experiment {
    explicit experiment(const options& given)
        : mass(given.fraction("--mass").value_or(0.95)), more_trials(given.whole("--more", 1)),
          is_lower_better(given.has("--lower-is-better")), has_scores(example::has_scores(given)) {}

    double mass;
    std::optional<std::int64_t> more_trials;
    bool is_lower_better;
    bool has_scores;

    std::int64_t rows = 0;
    std::optional<column_name> by;
    std::vector<std::string> too_varied;              ///< The columns within which the result could not be checked.
    std::vector<std::string> taken_as_results;        ///< Those that only tell whose score is 0.
    std::optional<conjugate::interval<double>> scale; ///< The lowest and the highest score.

    std::vector<arm> arms;
    std::size_t control = 0;
    std::optional<split_check> split;
    verdict outcome;

    [[nodiscard]] std::string measure() const { return has_scores ? "mean" : "rate"; }
    [[nodiscard]] std::string units() const { return has_scores ? "observations" : "trials"; }
    [[nodiscard]] bool has_lifts() const { return !scale || scale->lower >= 0; }
    [[nodiscard]] bool has_added_rows() const { return std::cmp_greater(rows, arms.size()); }
};

/// The chance with which verdict::size_needed finds the lead.
inline constexpr double planned_power = 0.8;

} // namespace example
