// Weighted populations that stand for the posterior: the nodes of the trapezoid rule, in rows of one u = log A along
// v = logit mu. Both are first stretched, so that a long tail takes few nodes.
#pragma once

#include <conjugate/detail/shrink/prior_peaks.hpp>
#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/solvers/quadrature.hpp>

namespace conjugate::detail {

struct prior_node {
    double logit_mean;
    rate_population population;
    double weight;
};

/// The nodes of one concentration, in rising order of the mean.
using prior_row = std::vector<prior_node>;

/// Beyond A = the number of trials, and below A = e^-4, the posterior is little but the prior's exponential tails in u.
/// So the rows are evenly spaced in t, where u = t + e^(t - high) - e^(low - t).
template <class Groups> class prior_grid {
public:
    explicit prior_grid(Groups groups)
        : posterior_(groups), guesses_(likely_peaks(groups)), high_(std::ceil(log(2 + posterior_.all_trials())) + 1) {}

    /// In rising order of concentration. The weights sum to 1.
    std::vector<prior_row> rows() {
        std::vector<prior_row> rows;
        double total = 0;
        for (const double t : resolving_places()) {
            if (depth_of(slice_at(t).log_mass) > negligible_depth) continue;
            for (const prior_node& node : rows.emplace_back(row_of(slice_at(t)))) total += node.weight;
        }
        for (prior_row& row : rows)
            for (prior_node& node : row) node.weight /= total;
        return rows;
    }

private:
    static constexpr double low = -4;
    static constexpr double negligible_depth = 21; // in logs, below the heaviest peak
    static constexpr double log_accuracy = 14;     // the rule's error is to be about e to the minus this

    /// The posterior at one t, before it has nodes.
    struct slice {
        double u;
        double log_stretch; // of du / dt
        std::vector<fitted_peak> peaks;
        double log_mass; // of its heaviest peak, for each unit of t
    };

    [[nodiscard]] double depth_of(double log_mass) const { return log_heaviest_ - log_mass; }

    /// Each t that recurs is a short binary fraction, and so is exact. The first must be the greatest.
    const slice& slice_at(double t) {
        const auto above = slices_.lower_bound(t);
        if (above != slices_.end() && above->first == t) return above->second;
        const double u = t + exp(t - high_) - exp(low - t);
        slice added{u, log(1 + exp(t - high_) + exp(low - t)),
                    peaks_from(posterior_, u, above == slices_.end() ? guesses_ : above->second.peaks), 0};
        added.log_mass = added.log_stretch + (std::ranges::max)(added.peaks, {}, &fitted_peak::log_mass).log_mass;
        log_heaviest_ = larger(log_heaviest_, added.log_mass);
        return slices_[t] = added;
    }

    /// There can be several peaks in t, so all of it is scanned. Then the step is halved wherever there may be mass,
    /// until it is short enough for the curvature everywhere.
    std::vector<double> resolving_places() {
        constexpr double tail_length = 4;        // in t, which is 55 in u
        constexpr double widest_step = 0.5;      // a group's own posterior changes too much over a whole unit of u
        constexpr std::size_t most_places = 200; // so many resolve anything but a jump in Laplace's approximation
        slice_at(high_ + tail_length);
        std::vector<double> places; // in falling order
        for (auto t = static_cast<int>(high_ + tail_length) - 1; t > low - tail_length; t -= 2) places.push_back(t);
        const auto log_mass = [&](double t) {
            return slice_at(std::clamp(t, low - tail_length, high_ + tail_length)).log_mass;
        };

        for (int halving = 0; halving < std::numeric_limits<double>::digits; ++halving) {
            const double step = std::ldexp(2, -halving);
            for (const double t : places) slice_at(t);
            bool is_resolved = step <= widest_step;
            std::vector<double> finer;
            for (const double t : places) {
                const double over_next = log_mass(t) - log_mass(t + step);
                const double over_last = log_mass(t) - log_mass(t - step);
                const double curvature = larger(over_last + over_next, 0.0); // in units of the step
                // A parabola rises above the highest of three points by at most an eighth of that. This is twice as
                // much.
                const double hidden_rise = over_last >= 0 && over_next >= 0 ? curvature / 4 : 0;
                const double depth = larger(depth_of(log_mass(t) + hidden_rise), 0.0);
                if (depth > negligible_depth) continue;
                const double accuracy = log_accuracy - 1 - depth;
                if (accuracy > 0 && step > trapezoid_step(curvature / (step * step), accuracy)) is_resolved = false;
                for (const double next : {t + step / 2, t, t - step / 2})
                    if (low - tail_length <= next && next < (finer.empty() ? high_ + tail_length : finer.back()))
                        finer.push_back(next);
            }
            if (is_resolved || finer.size() > 2 * most_places) return {places.rbegin(), places.rend()};
            places = finer;
        }
        fail_to_converge("prior_grid");
    }

    /// The nodes of a row lie where this function of v is a whole number. It is the sum over the peaks of
    /// c asinh((v - place) / (c step)): so the nodes are a step apart at a peak, and far from it, 1 / c of their
    /// distance.
    [[nodiscard]] tangent node_number(std::span<const fitted_peak> peaks, double v) const {
        constexpr double c = 7; // with 5, a mean among rare successes is off by 5e-6
        // The step is shortened to allow for the stretching. A group with a twentieth of the trials also moves the peak
        // by standing apart, and so may give it a shoulder, which Laplace's approximation does not see.
        const bool may_have_shoulder = 20 * posterior_.most_trials() > posterior_.all_trials();
        const double shortening = may_have_shoulder ? 0.6 : 0.8;
        tangent sum{0, 0};
        for (const fitted_peak& peak : peaks) {
            const double step = shortening * trapezoid_step(1 / (peak.width * peak.width), log_accuracy);
            const double x = (v - peak.place) / (c * step);
            sum = {sum.value + c * std::asinh(x), sum.slope + 1 / (step * sqrt(1 + x * x))};
        }
        return sum;
    }

    /// Walks each way from a peak, until it is past all the others and the density is negligible.
    prior_row row_of(slice at) {
        constexpr int most_nodes_each_way = 2500; // more than ten of the narrowest peaks can take
        constexpr double farthest = 90;           // a tail of 20 past the log of more trials than there can be
        constexpr double tolerance = 1e-5;        // the last step squares it
        constexpr double deepest = 200;           // no weight is 0, so that any set of nodes has a mean
        std::erase_if(at.peaks, [&](const fitted_peak& peak) {
            return depth_of(peak.log_mass + at.log_stretch) > negligible_depth;
        });
        const double first_number = node_number(at.peaks, at.peaks[0].place).value;
        prior_row row;
        for (const int direction : {-1, 1}) {
            double v = at.peaks[0].place;
            for (int node = direction < 0 ? 0 : 1; node < most_nodes_each_way; ++node) {
                const auto numbers_short = [&](double place) {
                    const tangent number = node_number(at.peaks, place);
                    return tangent{first_number + direction * node - number.value, -number.slope};
                };
                v = newton_root(numbers_short, v, -2 * farthest, 2 * farthest, tolerance);
                const double depth = depth_of(posterior_.log_density(at.u, v) + at.log_stretch);
                row.push_back({v, rate_population{{from_logit(v), exp(at.u)}},
                               exp(-smaller(depth, deepest)) / node_number(at.peaks, v).slope});
                // The density decides, not the node's weight: a narrow peak may stand on a low but wide base.
                const auto is_passed = [&](const fitted_peak& peak) { return direction * (v - peak.place) > 0; };
                if (abs(v) > farthest || (depth > negligible_depth && std::ranges::all_of(at.peaks, is_passed))) break;
            }
            if (direction < 0) std::ranges::reverse(row);
        }
        return row;
    }

    prior_posterior<Groups> posterior_;
    std::vector<fitted_peak> guesses_;
    double high_;
    double log_heaviest_ = -infinity<double>(); // of the slices so far
    std::map<double, slice> slices_;            // by t
};

} // namespace conjugate::detail
