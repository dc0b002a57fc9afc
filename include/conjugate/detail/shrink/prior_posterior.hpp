// What the groups say of their common prior, Beta(mu A, (1 - mu) A).
//
// The mean mu is uniform, and the concentration A has the density (1 + A)^(-3/2) / 2: a proper form of the prior in
// Gelman et al., Bayesian Data Analysis, section 5.3. The variables here are v = logit mu and u = log A.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/fit/count_grouper.hpp>
#include <conjugate/detail/fit/rising_sums.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/detail/solvers/newton.hpp>

#include <vector>

namespace conjugate::detail {

/// Groups with the same counts.
struct repeated_group {
    trials counts;
    std::int64_t copies;
};

/// The posterior along v, at one u. It has a single peak, since its log is concave in mu.
struct prior_slice {
    double log_concentration;
    double peak;        // the v of the peak
    double curvature;   // of the log-density there
    double log_density; // there, up to a constant

    /// The log of the integral over v, by Laplace's approximation.
    [[nodiscard]] double log_mass() const { return log_density - log(curvature) / 2; }
};

class prior_posterior {
public:
    /// The groups must outlive this.
    explicit prior_posterior(std::span<const repeated_group> groups) : groups_(groups) {
        count_grouper successes;
        count_grouper failures;
        count_grouper totals;
        for (const auto& [counts, copies] : groups) {
            for (std::int64_t copy = 0; copy < copies; ++copy) {
                successes.add(counts.successes());
                failures.add(counts.failures());
                totals.add(counts.total());
            }
            all_trials_ += to<double>(copies) * to<double>(counts.total());
        }
        successes_ = condensed<double>(successes.nonzero());
        failures_ = condensed<double>(failures.nonzero());
        totals_ = condensed<double>(totals.nonzero());
    }

    [[nodiscard]] double all_trials() const { return all_trials_; }

    /// The log of the density of (u, v), up to a constant.
    [[nodiscard]] double log_density(double u, double v) const {
        const double concentration = exp(u);
        const unit_point<double> mean = from_odds(exp(v), 1.0);
        const double log_prior = u - 1.5 * log_one_plus<double>(concentration) + log(mean.x * mean.y);
        return log_prior + log_likelihood(mean.x * concentration, mean.y * concentration);
    }

    [[nodiscard]] prior_slice slice_at(double u, double guessed_peak) const {
        const double concentration = exp(u);
        double curvature = 1;
        // At the peak, the odds are (1 + the successes' score) : (1 + the failures' score). In logs that is nearly
        // linear in v. It is scaled so that its value is the distance to the peak, in standard deviations.
        const auto deviations_short = [&](double v) {
            const unit_point<double> mean = from_odds(exp(v), 1.0);
            const rising_sums<double> hits = rising_sums_of(successes_, mean.x * concentration);
            const rising_sums<double> misses = rising_sums_of(failures_, mean.y * concentration);
            const double hit_fall = mean.y * (1 + hits.information) / (1 + hits.score);
            const double miss_fall = mean.x * (1 + misses.information) / (1 + misses.score);
            curvature = mean.y * mean.y * (1 + hits.information) + mean.x * mean.x * (1 + misses.information);
            const double distance = (log((1 + hits.score) / (1 + misses.score)) - v) / (hit_fall + miss_fall);
            return tangent{distance * sqrt(curvature), -sqrt(curvature)};
        };
        constexpr double tolerance = 0.01;
        const double farthest = log(2 + all_trials_); // no score is above the number of trials
        const double peak = newton_root(deviations_short, guessed_peak, -farthest, farthest, tolerance);
        return {u, peak, curvature, log_density(u, peak)};
    }

private:
    /// Up to this many trials in all, the sums of log rising factorials cancel to within about 1e-5.
    static constexpr double most_tallied_trials = 1e10;

    static double sum_of_log_rising(const std::vector<weighted_class<double>>& column, double shape) {
        compensated<double> sum;
        for (const auto& [times, groups] : column) sum += groups * tracked_log_rising(shape, times).value;
        return sum.value();
    }

    /// Up to a constant. Far fewer counts are distinct than pairs of them, so the tallies are the quicker way.
    [[nodiscard]] double log_likelihood(double alpha, double beta) const {
        if (all_trials_ <= most_tallied_trials)
            return sum_of_log_rising(successes_, alpha) + sum_of_log_rising(failures_, beta) -
                   sum_of_log_rising(totals_, alpha + beta);
        compensated<double> sum;
        for (const auto& [counts, copies] : groups_)
            sum += to<double>(copies) * log_compound<double>(std::array{counts.successes(), counts.failures()},
                                                             counts.total(), std::array{alpha, beta});
        return sum.value();
    }

    std::span<const repeated_group> groups_;
    std::vector<weighted_class<double>> successes_;
    std::vector<weighted_class<double>> failures_;
    std::vector<weighted_class<double>> totals_;
    double all_trials_ = 0;
};

} // namespace conjugate::detail
