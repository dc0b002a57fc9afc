// Weighted populations that stand for the posterior: a row for each slice in u = log A, with nodes along v = logit mu.
// For the trapezoid rule v is first stretched, so that a long tail takes few nodes.
#pragma once

#include <conjugate/detail/shrink/concentration_scan.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

struct prior_node {
    double logit_mean;
    unit_point<double> mean;
    double weight;
};

/// The nodes of one concentration, in rising order of the mean.
struct prior_row {
    double concentration;
    std::vector<prior_node> nodes;
};

/// The nodes of a row lie where this function of v is a whole number. It is the sum over the peaks of
/// c asinh((v - place) / (c step)): so the nodes are a step apart at a peak, and far from it, 1 / c of their distance.
inline tangent node_number(std::span<const prior_peak> peaks, double margin, double v) {
    constexpr double c = 7; // with 5, a mean among rare successes is off by 5e-6
    tangent sum{0, 0};
    for (const prior_peak& peak : peaks) {
        const double step = margin * trapezoid_step(1 / (peak.width * peak.width), grid_log_accuracy);
        const double x = (v - peak.place) / (c * step);
        sum.value += c * std::asinh(x);
        sum.slope += 1 / (step * sqrt(1 + x * x));
    }
    return sum;
}

/// The trapezoid rule along a slice, with weights relative to e^log_heaviest.
template <class Posterior>
prior_row trapezoid_row(Posterior& posterior, const prior_slice& slice, double log_heaviest) {
    constexpr int most_nodes_each_way = 2000;  // over twice what nine of the narrowest peaks take
    constexpr double farthest = 90;            // a tail of 20 past the log of more trials than there can be
    constexpr double tolerance = 1e-5;         // the last step squares it
    constexpr double least_log_density = -200; // no weight is 0, so that any set of nodes has a mean
    const double log_scale = slice.log_weight - log_heaviest;
    const std::vector<prior_peak> peaks = slice.weighty_peaks(log_heaviest);

    // The step is shortened to allow for the stretching. A group with a good share of the trials also moves the peak by
    // standing apart, and so may give it a shoulder, which Laplace's approximation does not see.
    constexpr double good_share = 0.05;
    const double margin = posterior.most_trials() > good_share * posterior.all_trials() ? 0.6 : 0.8;

    prior_row row{exp(slice.log_concentration), {}};
    const double start = peaks[0].place;
    const double first_number = node_number(peaks, margin, start).value;
    for (const int direction : {-1, 1}) {
        double v = start;
        for (int node = direction < 0 ? 0 : 1; node < most_nodes_each_way; ++node) {
            const auto numbers_short = [&](double at) {
                const tangent number = node_number(peaks, margin, at);
                return tangent{first_number + direction * node - number.value, -number.slope};
            };
            v = newton_root(numbers_short, v, -farthest, farthest, tolerance);
            const double log_density = posterior.log_density(slice.log_concentration, v) + log_scale;
            row.nodes.push_back(
                {v, from_logit(v), exp(larger(log_density, least_log_density)) / node_number(peaks, margin, v).slope});

            // The density decides, not the node's weight: a narrow peak may stand on a low but wide base.
            bool goes_on = log_density > -negligible_log_weight || node == 0;
            for (const prior_peak& peak : peaks) goes_on |= direction * (peak.place - v) > 0;
            if (!goes_on || abs(v) > farthest - 1) break;
        }
        if (direction < 0) std::reverse(row.nodes.begin(), row.nodes.end());
    }
    return row;
}

/// The same by Gauss and Hermite's rule, around the slice's heaviest peak.
template <class Posterior> prior_row hermite_row(Posterior& posterior, const prior_slice& slice, double log_heaviest) {
    const prior_peak peak = *std::ranges::max_element(slice.peaks, {}, &prior_peak::log_mass);
    prior_row row{exp(slice.log_concentration), {}};
    for (const auto& [z, log_weight] : hermite_rule) {
        const double v = peak.place + z * peak.width;
        const double log_density = posterior.log_density(slice.log_concentration, v) - log_heaviest;
        row.nodes.push_back({v, from_logit(v), peak.width * exp(log_density + slice.log_weight + log_weight)});
    }
    return row;
}

/// The rows, in rising order of concentration. The weights sum to 1.
template <class Groups> std::vector<prior_row> prior_grid(const Groups& groups) {
    prior_posterior posterior(groups);
    const auto [slices, log_heaviest, is_hermite] = concentration_scan(posterior).covering_slices();
    std::vector<prior_row> rows;
    double total = 0;
    for (const prior_slice& slice : slices) {
        if (slice.log_mass < log_heaviest - negligible_log_weight) continue;
        rows.push_back(is_hermite ? hermite_row(posterior, slice, log_heaviest)
                                  : trapezoid_row(posterior, slice, log_heaviest));
        for (const prior_node& node : rows.back().nodes) total += node.weight;
    }
    for (prior_row& row : rows)
        for (prior_node& node : row.nodes) node.weight /= total;
    return rows;
}

} // namespace conjugate::detail
