// Weighted populations that stand for the posterior: the nodes of the trapezoid rule in u = log A, and at each u, in
// v = logit mu. Both variables are first stretched, so that a long tail takes few nodes.
#pragma once

#include <conjugate/detail/shrink/prior_peaks.hpp>
#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/solvers/trapezoid.hpp>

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

/// Whatever is lighter than the heaviest row by this much, in logs, is left out.
inline constexpr double negligible_log_weight = 21;

/// The rule's error is to be about e to the minus this.
inline constexpr double grid_log_accuracy = 14;

/// The posterior at one concentration, before it has nodes.
struct prior_slice {
    double position; // the t of concentration_scan
    double log_concentration;
    double log_stretch; // log(du / dt)
    std::vector<prior_peak> peaks;
    double log_mass; // of its heaviest peak, for each unit of t
};

/// Finds the concentrations that the rows need.
///
/// Beyond A = the number of trials, and below A = e^-4, the posterior is little but the prior's exponential tails in u.
/// So the rows are evenly spaced in t, where u = t + e^(t - high) - e^(low - t).
template <class Posterior> class concentration_scan {
public:
    explicit concentration_scan(Posterior& posterior)
        : posterior_(posterior), high_(std::ceil(log(2 + posterior.all_trials())) + 1) {}

    /// Evenly spaced slices that cover the mass and resolve it, in rising order. There can be several peaks in u, so
    /// all of it is scanned. Then the spacing is halved, again and again, wherever there may be mass.
    std::vector<prior_slice> covering_slices() {
        constexpr int tail_length = 4; // in t, which is 55 in u
        constexpr int first_step = 2;
        constexpr double widest_step = 0.5;      // a group's own posterior changes too much over a whole unit of u
        constexpr int most_halvings = 31;        // enough for 1e17 groups
        constexpr std::size_t most_slices = 200; // only a jump in Laplace's approximation could ask for more
        std::vector<double> candidates;          // in falling order, as the peaks are followed
        for (auto t = static_cast<int>(high_) + tail_length - 1; t > low - tail_length; t -= first_step)
            candidates.push_back(t);

        std::vector<double> kept;
        for (int halving = 0; halving <= most_halvings; ++halving) {
            const double step = std::ldexp(first_step, -halving);
            double heaviest = -infinity<double>();
            for (const double t : candidates) heaviest = larger(heaviest, slice(t).log_mass);

            kept.clear();
            bool is_resolved = step <= widest_step;
            for (const double t : candidates) {
                const auto [bend, hidden_rise] = shape_at(t, step);
                const double depth = larger(heaviest - slice(t).log_mass - hidden_rise, 0.0);
                if (depth < negligible_log_weight) kept.push_back(t);
                const double accuracy_needed = grid_log_accuracy - 1 - depth;
                if (accuracy_needed > 0 && step > trapezoid_step(bend / (step * step), accuracy_needed))
                    is_resolved = false;
            }
            if (is_resolved || kept.size() > most_slices) break;

            candidates.clear();
            for (const double t : kept)
                for (const double next : {t + step / 2, t, t - step / 2})
                    if (is_in_range(next) && (candidates.empty() || next < candidates.back()))
                        candidates.push_back(next);
        }
        std::vector<prior_slice> slices;
        for (std::size_t i = kept.size(); i > 0; --i) slices.push_back(slice(kept[i - 1]));
        return slices;
    }

private:
    static constexpr double low = -4;

    /// Further out, u is over 50 past the ends.
    [[nodiscard]] bool is_in_range(double t) const { return low - 4 <= t && t <= high_ + 4; }

    struct local_shape {
        double bend;        // minus the second difference of the log-mass, if that is positive
        double hidden_rise; // how much higher a peak between the slices may be
    };

    /// A parabola rises above the highest of three points by at most an eighth of its bend. Twice that is allowed for.
    local_shape shape_at(double t, double step) {
        if (!is_in_range(t - step) || !is_in_range(t + step)) return {0, 0};
        const double here = slice(t).log_mass;
        const double over_next = here - slice(t + step).log_mass;
        const double over_last = here - slice(t - step).log_mass;
        const double bend = larger(over_next + over_last, 0.0);
        return {bend, over_next >= 0 && over_last >= 0 ? bend / 4 : 0};
    }

    /// The reference lasts until the next call. Each t is a short binary fraction, and so compares exactly.
    const prior_slice& slice(double t) {
        auto above = known_.begin();
        while (above != known_.end() && above->position < t) ++above;
        if (above != known_.end() && above->position == t) return *above;

        const double upwards = exp(t - high_);
        const double downwards = exp(low - t);
        prior_slice added{t, t + upwards - downwards, log(1 + upwards + downwards), {}, -infinity<double>()};
        const double u = added.log_concentration;
        added.peaks = known_.empty()
                          ? first_peaks(posterior_, u)
                          : followed_peaks(posterior_, u, above == known_.end() ? above[-1].peaks : above->peaks);
        for (const prior_peak& peak : added.peaks)
            added.log_mass = larger(added.log_mass, peak.log_mass() + added.log_stretch);
        return *known_.insert(above, std::move(added));
    }

    Posterior& posterior_;
    double high_;
    std::vector<prior_slice> known_; // in rising order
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

/// The nodes of a slice, with weights relative to e^log_heaviest.
template <class Posterior> prior_row row_along(Posterior& posterior, const prior_slice& slice, double log_heaviest) {
    constexpr int most_nodes_each_way = 2000;  // over twice what nine of the narrowest peaks take
    constexpr double farthest = 90;            // a tail of 20 past the log of more trials than there can be
    constexpr double tolerance = 1e-5;         // the last step squares it
    constexpr double least_log_density = -200; // no weight is 0, so that any set of nodes has a mean
    const double log_scale = slice.log_stretch - log_heaviest;
    std::vector<prior_peak> peaks;
    for (const prior_peak& peak : slice.peaks)
        if (peak.log_mass() + log_scale >= -negligible_log_weight - 1) peaks.push_back(peak);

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

/// The rows, in rising order of concentration. The weights sum to 1.
template <class Groups> std::vector<prior_row> prior_grid(const Groups& groups) {
    prior_posterior posterior(groups);
    const std::vector<prior_slice> slices = concentration_scan(posterior).covering_slices();
    double log_heaviest = -infinity<double>();
    for (const prior_slice& slice : slices) log_heaviest = larger(log_heaviest, slice.log_mass);

    std::vector<prior_row> rows;
    double total = 0;
    for (const prior_slice& slice : slices) {
        if (slice.log_mass < log_heaviest - negligible_log_weight) continue;
        rows.push_back(row_along(posterior, slice, log_heaviest));
        for (const prior_node& node : rows.back().nodes) total += node.weight;
    }
    for (prior_row& row : rows)
        for (prior_node& node : row.nodes) node.weight /= total;
    return rows;
}

} // namespace conjugate::detail
