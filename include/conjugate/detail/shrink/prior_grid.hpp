// Weighted priors that stand for the posterior of the prior: the nodes of the trapezoid rule in u = log A, and at each
// u, in v = logit mu.
#pragma once

#include <conjugate/detail/shrink/beta_mixture.hpp>
#include <conjugate/detail/shrink/prior_posterior.hpp>
#include <conjugate/detail/solvers/trapezoid.hpp>

#include <algorithm>
#include <map>

namespace conjugate::detail {

/// The priors of one concentration.
struct prior_row {
    double concentration;
    /// Whether neighbouring priors overlap. If not, their mixture is a staircase, and only its moments are right.
    bool is_smooth;
    std::vector<mixture_part> means; // a point for each prior
    mixture_part all_means;
};

/// Priors that are lighter than the heaviest by this much, in logs, are left out.
inline constexpr double negligible_log_weight = 20;

/// Evenly spaced slices that cover the mass and resolve it. With groups of unequal size there can be several peaks, so
/// all of u is scanned. Then the spacing is halved, again and again, wherever there may be mass.
inline std::vector<prior_slice> covering_slices(const prior_posterior& posterior) {
    std::map<double, prior_slice> known; // each u is a short binary fraction, and so exact
    const auto slice = [&](double u) -> const prior_slice& {
        const auto above = known.lower_bound(u);
        if (above != known.end() && above->first == u) return above->second;
        const double guess = known.empty() ? 0 : (above == known.end() ? std::prev(above) : above)->second.peak;
        return known.emplace_hint(above, u, posterior.slice_at(u, guess))->second;
    };

    // No peak lies beyond A = 1 / trials or A = trials, and from there the mass falls as A or as 1 / sqrt(A).
    const double log_trials = log(2 + posterior.all_trials());
    std::vector<double> candidates;
    for (auto u = -static_cast<int>(log_trials + negligible_log_weight); u < log_trials + 2 * negligible_log_weight;
         ++u)
        candidates.push_back(u);

    constexpr int most_halvings = 30;     // enough for 1e17 groups
    constexpr double greatest_bend = 0.5; // a step of 0.7 standard deviations
    constexpr double bulk_log_weight = 8; // lighter slices need not be resolved
    std::vector<prior_slice> slices;
    for (int halving = 0; halving <= most_halvings; ++halving) {
        const double step = std::ldexp(1.0, -halving);
        double heaviest = -infinity<double>();
        for (const double u : candidates) heaviest = larger(heaviest, slice(u).log_mass());

        slices.clear();
        bool is_resolved = halving > 0; // a group's own posterior changes too much over a whole unit of u
        for (const double u : candidates) {
            const double log_mass = slice(u).log_mass();
            const double bend = 2 * log_mass - slice(u - step).log_mass() - slice(u + step).log_mass();
            const double highest_nearby = log_mass + larger(bend, 0.0);
            if (highest_nearby > heaviest - negligible_log_weight) slices.push_back(slice(u));
            if (highest_nearby > heaviest - bulk_log_weight && bend > greatest_bend) is_resolved = false;
        }
        if (is_resolved) break;

        candidates.clear();
        for (const prior_slice& kept : slices)
            for (const double shift : {-step / 2, 0.0, step / 2}) candidates.push_back(kept.log_concentration + shift);
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
    }
    return slices;
}

/// The nodes along a slice, with weights relative to e^log_heaviest.
inline prior_row row_along(const prior_posterior& posterior, const prior_slice& slice, double log_heaviest) {
    // The step must also resolve each prior's own width, which narrows as A grows and as mu nears 1/2. Where that would
    // take too many nodes, a group's own trials count for next to nothing, and its mixture is very nearly a Beta.
    constexpr double most_refinement = 200; // of the curvature
    constexpr double log_accuracy = 14;
    const double concentration = exp(slice.log_concentration);
    const double most_central = larger(abs(slice.peak) - 2 / sqrt(slice.curvature), 0.0);
    const unit_point<double> central_mean = from_odds(exp(most_central), 1.0);
    const double own_curvature = concentration * central_mean.x * central_mean.y;
    prior_row row{concentration, own_curvature < most_refinement * slice.curvature, {}, {}};
    const double step = trapezoid_step(slice.curvature + (row.is_smooth ? own_curvature : 0), log_accuracy);

    constexpr int most_nodes_each_way = 2000; // over twice what the longest tail takes at the finest step
    constexpr double least_row_depth = 12;    // in logs: even a light row keeps its shape
    const double log_least =
        smaller(log_heaviest - negligible_log_weight + log(sqrt(slice.curvature)), slice.log_density - least_row_depth);
    for (const int direction : {-1, 1}) {
        for (int node = direction < 0 ? 0 : 1; node < most_nodes_each_way; ++node) {
            const double v = slice.peak + direction * node * step;
            const double log_density = posterior.log_density(slice.log_concentration, v);
            if (node > 0 && log_density < log_least) break;
            row.means.push_back({step * exp(log_density - log_heaviest), from_odds(exp(v), 1.0)});
        }
    }
    row.all_means = combined(row.means);
    return row;
}

/// The rows, in rising order of concentration. The weights sum to 1.
inline std::vector<prior_row> prior_grid(const prior_posterior& posterior) {
    const std::vector<prior_slice> slices = covering_slices(posterior);
    double log_heaviest = -infinity<double>();
    for (const prior_slice& slice : slices) log_heaviest = larger(log_heaviest, slice.log_mass());

    std::vector<prior_row> rows;
    double total = 0;
    for (const prior_slice& slice : slices) {
        if (slice.log_mass() < log_heaviest - negligible_log_weight) continue;
        rows.push_back(row_along(posterior, slice, log_heaviest));
        total += rows.back().all_means.weight;
    }
    for (prior_row& row : rows) {
        for (mixture_part& prior : row.means) prior.weight /= total;
        row.all_means.weight /= total;
    }
    return rows;
}

} // namespace conjugate::detail
