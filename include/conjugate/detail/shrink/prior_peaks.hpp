// The peaks of the posterior along v = logit mu, at a fixed u = log A.
//
// There can be several. At a large A, any cluster of groups may be the ordinary ones, with all the others apart. The
// peaks widen and merge as A falls, so they are found at the largest A and followed downwards.
#pragma once

#include <conjugate/detail/shrink/prior_posterior.hpp>

namespace conjugate::detail {

struct prior_peak {
    double place; // its v
    double width; // the standard deviation of the normal curve that fits it
    double log_density = 0;

    /// The log of its integral over v by Laplace's approximation, up to a constant.
    [[nodiscard]] double log_mass() const { return log_density + log(width); }
};

/// The peak uphill of a guess, from parabolas through three points. It is accepted once the middle point is the highest
/// and the points are about a standard deviation apart, or as soon as is_enough(the parabola's peak, its rise above the
/// middle point) says so.
template <class Posterior, class Enough>
prior_peak climb(Posterior& posterior, double u, const prior_peak& guess, Enough is_enough) {
    constexpr int most_steps = 100;
    constexpr double widest = 2;    // the prior of v alone has a width of 1.4
    constexpr double farthest = 70; // the log of more trials than there can be
    constexpr double most_bend = 4; // points two standard deviations apart
    constexpr double least_bend = 0.05;
    constexpr double longest_jump = 8;     // in steps
    constexpr double longest_forecast = 1; // in v
    double v = guess.place;
    double step = guess.width;
    double middle = posterior.log_density(u, v);
    for (int round = 0; round < most_steps; ++round) {
        const double left = posterior.log_density(u, v - step);
        const double right = posterior.log_density(u, v + step);
        const double rise = (right - left) / 2;
        const double bend = 2 * middle - left - right;
        const bool has_near_vertex = abs(rise) < longest_jump * bend;
        const double shift = has_near_vertex ? rise / bend : std::copysign(longest_jump, rise);
        const double width = bend > 0 ? smaller(step / sqrt(bend), widest) : widest;
        if (abs(shift) <= 1 && bend <= most_bend && (bend >= least_bend || step == widest))
            return {v + shift * step, width, middle + rise * shift / 2};
        if (abs(rise) * step < longest_forecast * bend) {
            const double gain = rise * rise / (2 * bend);
            const prior_peak forecast{v + step * rise / bend, width, middle + gain};
            if (is_enough(forecast, gain)) return forecast;
        }

        // Go to the best of the vertex and the three points.
        const double before = v;
        const double vertex = std::clamp(v + shift * step, -farthest, farthest);
        const double at_vertex = posterior.log_density(u, vertex);
        if (at_vertex >= larger(middle, larger(left, right))) {
            v = vertex;
            middle = at_vertex;
        } else if (larger(left, right) > middle) {
            v += std::copysign(step, rise);
            middle = larger(left, right);
        }
        step = smaller(larger(smaller(width, 4 * step), abs(v - before) / 2), widest); // long while the peak is far
    }
    return {v, step, middle};
}

/// Adds a peak, unless it is there already.
CONJUGATE_ON_DEMAND inline void add_peak(std::vector<prior_peak>& peaks, const prior_peak& found) {
    for (const prior_peak& known : peaks)
        if (abs(known.place - found.place) < smaller(known.width, found.width)) return;
    peaks.push_back(found);
}

/// The peaks at u, from those at a nearby u. One that is sure to stay far below `log_heaviest` is placed only roughly.
template <class Posterior>
std::vector<prior_peak> followed_peaks(Posterior& posterior, double u, const std::vector<prior_peak>& nearby,
                                       double log_heaviest) {
    constexpr double hopeless_depth = 100;
    constexpr double most_error = 3; // in units of the gain, which comes from a parabola
    const auto is_hopeless = [&](const prior_peak& forecast, double gain) {
        return forecast.log_density + most_error * gain < log_heaviest - hopeless_depth;
    };
    std::vector<prior_peak> peaks;
    for (const prior_peak& guess : nearby) add_peak(peaks, climb(posterior, u, guess, is_hopeless));
    return peaks;
}

/// The raw logits, with their standard errors, of a few groups around which the ordinary ones may cluster: the most
/// precise groups, and those at evenly spaced ranks. A cluster outweighs the cost of setting all the other groups apart
/// only if it holds a good share of them, and then it holds one of those ranks.
template <class Groups> std::vector<prior_peak> likely_centres(const Groups& groups) {
    constexpr std::size_t most_precise = 4;
    constexpr int ranks = 5;
    struct candidate {
        prior_peak raw;
        double weight; // about what the likelihood gains if these groups are ordinary and mu is their rate
    };
    std::vector<candidate> candidates;
    std::vector<prior_peak> centres;
    double total = 0;
    for (const auto& [counts, copies] : groups) {
        const double successes = to<double>(counts.successes()) + 0.5;
        const double failures = to<double>(counts.failures()) + 0.5;
        const prior_peak raw{log(successes / failures), sqrt(1 / successes + 1 / failures)};
        candidates.push_back({raw, to<double>(copies) * log(1 + 1 / (raw.width * raw.width))});
        total += candidates.back().weight;

        auto place = centres.begin();
        while (place != centres.end() && place->width <= raw.width) ++place;
        centres.insert(place, raw);
        if (centres.size() > most_precise) centres.pop_back();
    }
    std::sort(candidates.begin(), candidates.end(),
              [](const candidate& p, const candidate& q) { return p.raw.place < q.raw.place; });
    double passed = 0;
    int rank = 0;
    for (const auto& [raw, weight] : candidates)
        for (passed += weight; rank < ranks && passed * ranks > (rank + 0.5) * total; ++rank) centres.push_back(raw);
    return centres;
}

/// The peaks at a u so large that the ordinary groups all have one rate.
template <class Posterior> std::vector<prior_peak> first_peaks(Posterior& posterior, double u) {
    std::vector<prior_peak> peaks;
    for (const prior_peak& centre : likely_centres(posterior.groups())) {
        // A search that comes within the group's standard error of a known peak would only lead there again.
        const auto is_known = [&](const prior_peak& reached, double /*gain*/ = 0) {
            return std::ranges::any_of(
                peaks, [&](const prior_peak& known) { return abs(known.place - reached.place) < centre.width; });
        };
        if (is_known(centre)) continue;
        const prior_peak found = climb(posterior, u, centre, is_known);
        if (!is_known(found)) peaks.push_back(found);
    }
    // A few groups may all stand apart, which gives a wide peak that is near none of them.
    constexpr std::size_t few_groups = 4;
    if (posterior.groups().size() <= few_groups)
        add_peak(peaks, climb(posterior, u, {0, 1}, [](const prior_peak&, double) { return false; }));
    return peaks;
}

} // namespace conjugate::detail
