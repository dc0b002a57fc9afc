// Finds the concentrations u = log A at which the posterior has its mass, and the weights of a rule that integrates it.
#pragma once

#include <conjugate/detail/shrink/prior_peaks.hpp>
#include <conjugate/detail/solvers/trapezoid.hpp>

#include <array>

namespace conjugate::detail {

/// Whatever is lighter than the heaviest row by this much, in logs, is left out.
inline constexpr double negligible_log_weight = 21;

/// The rule's error is to be about e to the minus this.
inline constexpr double grid_log_accuracy = 14;

/// A node of Gauss and Hermite's rule for the standard normal curve, and the log of its weight over that curve's
/// height.
struct hermite_node {
    double z;
    double log_weight;
};

/// z^2 = 3 +- sqrt(6), with weights (3 -+ sqrt(6)) / 12. The rule is exact up to the seventh moment.
inline constexpr std::array<hermite_node, 4> hermite_rule{{{-2.3344142183389773, -0.35707146884294483},
                                                           {-0.741963784302726, -0.5141295420649455},
                                                           {0.741963784302726, -0.5141295420649455},
                                                           {2.3344142183389773, -0.35707146884294483}}};

/// The posterior at one concentration, before it has nodes.
struct prior_slice {
    double position; // the t of concentration_scan
    double log_concentration;
    double log_weight; // log(du / dt), plus that of the rule's weight
    std::vector<prior_peak> peaks;
    double log_mass; // of its heaviest peak, for each unit of t

    /// The peaks that are not negligible beside the heaviest of all the slices.
    CONJUGATE_ON_DEMAND [[nodiscard]] std::vector<prior_peak> weighty_peaks(double log_heaviest) const {
        std::vector<prior_peak> weighty;
        for (const prior_peak& peak : peaks)
            if (peak.log_mass() + log_weight >= log_heaviest - negligible_log_weight - 1) weighty.push_back(peak);
        return weighty;
    }
};

/// Slices in rising order, and the rule whose nodes they are.
struct slice_rule {
    std::vector<prior_slice> slices;
    double log_heaviest;
    bool is_hermite; // and if not, it is the trapezoid rule
};

/// Finds the concentrations that the rows need.
///
/// Beyond A = the number of trials, and below A = e^-4, the posterior is little but the prior's exponential tails in u.
/// So the rows are evenly spaced in t, where u = t + e^(t - high) - e^(low - t).
template <class Posterior> class concentration_scan {
public:
    explicit concentration_scan(Posterior& posterior)
        : posterior_(posterior), high_(std::ceil(log(2 + posterior.all_trials())) + 1) {}

    /// There can be several peaks in u, so all of it is scanned. Then the spacing is halved, again and again, wherever
    /// there may be mass, until the slices resolve it or show it to be one narrow bell.
    slice_rule covering_slices() {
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
            for (const double t : candidates) slice(t);

            kept.clear();
            bool is_resolved = step <= widest_step;
            for (const double t : candidates) {
                const local_shape shape = shape_at(t, step);
                const double depth = larger(log_heaviest_ - slice(t).log_mass - shape.hidden_rise(), 0.0);
                if (depth < negligible_log_weight) kept.push_back(t);
                const double accuracy_needed = grid_log_accuracy - 1 - depth;
                if (accuracy_needed > 0 && step > trapezoid_step(shape.bend() / (step * step), accuracy_needed))
                    is_resolved = false;
            }
            if (is_one_narrow_bell(kept, step)) return {hermite_slices(step), log_heaviest_, true};
            if (is_resolved || kept.size() > most_slices) break;

            candidates.clear();
            for (const double t : kept)
                for (const double next : {t + step / 2, t, t - step / 2})
                    if (is_in_range(next) && (candidates.empty() || next < candidates.back()))
                        candidates.push_back(next);
        }
        std::vector<prior_slice> slices;
        for (std::size_t i = kept.size(); i > 0; --i) slices.push_back(slice(kept[i - 1]));
        return {slices, log_heaviest_, false};
    }

private:
    static constexpr double low = -4;

    /// Further out, u is over 50 past the ends.
    [[nodiscard]] bool is_in_range(double t) const { return low - 4 <= t && t <= high_ + 4; }

    /// How far a slice's log-mass is above its two neighbours'.
    struct local_shape {
        double over_last = 0;
        double over_next = 0;

        [[nodiscard]] double bend() const { return larger(over_last + over_next, 0.0); }

        /// A parabola rises above the highest of three points by at most an eighth of its bend. This is twice that.
        [[nodiscard]] double hidden_rise() const { return over_last >= 0 && over_next >= 0 ? bend() / 4 : 0; }
    };

    local_shape shape_at(double t, double step) {
        if (!is_in_range(t - step) || !is_in_range(t + step)) return {};
        const double here = slice(t).log_mass;
        const double over_next = here - slice(t + step).log_mass;
        return {here - slice(t - step).log_mass, over_next};
    }

    /// It takes over a thousand groups to make a peak this narrow, and so it is all but normal, in u and in v.
    bool is_one_narrow_bell(const std::vector<double>& kept, double step) {
        constexpr double widest_bell = 0.03;  // its standard deviation
        constexpr double most_bend = 64;      // slices eight of those apart still place it well
        constexpr double farthest_slice = 10; // in standard deviations
        const double top = heaviest_position_;
        const double bend = shape_at(top, step).bend();
        if (step > widest_bell * sqrt(bend) || bend > most_bend) return false;
        return std::ranges::all_of(kept, [&](double t) {
            return abs(t - top) * sqrt(bend) <= farthest_slice * step &&
                   slice(t).weighty_peaks(log_heaviest_).size() <= 1;
        });
    }

    /// For the normal curve through the heaviest slice and its neighbours.
    std::vector<prior_slice> hermite_slices(double step) {
        const double top = heaviest_position_;
        const local_shape shape = shape_at(top, step);
        const double centre = top + step * (shape.over_last - shape.over_next) / (2 * shape.bend());
        std::vector<prior_slice> slices;
        for (const auto& [z, log_weight] : hermite_rule) {
            slices.push_back(slice(centre + z * step / sqrt(shape.bend())));
            slices.back().log_weight += log_weight;
        }
        return slices;
    }

    /// The reference lasts until the next call. Each t that recurs is a short binary fraction, and so is exact.
    const prior_slice& slice(double t) {
        auto above = known_.begin();
        while (above != known_.end() && above->position < t) ++above;
        if (above != known_.end() && above->position == t) return *above;

        const double upwards = exp(t - high_);
        const double downwards = exp(low - t);
        prior_slice added{t, t + upwards - downwards, log(1 + upwards + downwards), {}, -infinity<double>()};
        const double u = added.log_concentration;
        added.peaks =
            known_.empty()
                ? first_peaks(posterior_, u)
                : followed_peaks(posterior_, u, above == known_.end() ? above[-1].peaks : above->peaks, log_heaviest_);
        for (const prior_peak& peak : added.peaks)
            added.log_mass = larger(added.log_mass, peak.log_mass() + added.log_weight);
        if (added.log_mass > log_heaviest_) heaviest_position_ = t;
        log_heaviest_ = larger(log_heaviest_, added.log_mass);
        return *known_.insert(above, std::move(added));
    }

    Posterior& posterior_;
    double high_;
    double log_heaviest_ = -infinity<double>(); // of the slices so far
    double heaviest_position_ = 0;
    std::vector<prior_slice> known_; // in rising order
};

} // namespace conjugate::detail
