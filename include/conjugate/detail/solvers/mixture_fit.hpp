// The maximum likelihood for a few Poisson counts, whose means are a sum of given columns with weights >= 0.
//
// The deviance is convex in the means. Each of Newton's steps minimises its quadratic approximation, which is a problem
// of non-negative least squares, and is shortened until the deviance falls (Wang 2007).
#pragma once

#include <conjugate/detail/arithmetic/elementary.hpp>
#include <conjugate/detail/solvers/nonnegative_least_squares.hpp>

namespace conjugate::detail {

/// No count is taken as known more closely than one of this size is, to 3 parts in 10,000. Closer fits would need a
/// finer grid of columns, and more digits than a double has.
inline constexpr double most_trusted_count = 1e7;

/// The factor on a count's deviance that gives it the variance count (1 + count / most_trusted_count).
inline double trust_in(double count) { return 1 / (1 + count / most_trusted_count); }

template <std::size_t Cells> class mixture_fit {
public:
    using cells = std::array<double, Cells>;

    explicit mixture_fit(std::vector<cells> columns) : solver_(std::move(columns)) {}

    /// The least deviance of the counts from cell `first` on. `means` must be a sum of the columns, and positive
    /// wherever a count is. It is moved to the best such sum.
    double least_deviance(const cells& counts, std::size_t first, cells& means) {
        constexpr int most_steps = 500; // a mean may have to double 200 times
        constexpr double tolerance = 1e-10;
        constexpr double first_least_curvature = 1e-3;
        double current = deviance(counts, first, means);
        for (int step = 0; step < most_steps; ++step) {
            const cells goal = newton_goal(counts, first, means, first_least_curvature / (1 + step * step));
            const double before = current;
            const double negligible = tolerance * (1 + current);
            // A whole step may take a mean to 0, so the next try stops just short. The later ones are halved.
            constexpr double nearly_whole = 0.99;
            constexpr int most_tries = 20;
            for (int tries = 0; tries < most_tries; ++tries) {
                const double share = tries == 0 ? 1 : std::ldexp(nearly_whole, 1 - tries);
                cells moved{};
                for (std::size_t j = 0; j < Cells; ++j) moved[j] = (1 - share) * means[j] + share * goal[j];
                const double there = deviance(counts, first, moved);
                if (there > current + negligible) continue;
                means = moved;
                current = there;
                break;
            }
            if (before - current <= negligible) return current;
        }
        fail_to_converge("mixture_fit");
    }

private:
    static double deviance(const cells& counts, std::size_t first, const cells& means) {
        double sum = 0;
        for (std::size_t j = first; j < Cells; ++j) {
            if (counts[j] > 0 && means[j] <= 0) return infinity<double>();
            const double excess = means[j] - counts[j];
            sum += trust_in(counts[j]) * (counts[j] > 0 ? excess - counts[j] * log_ratio(means[j], counts[j]) : excess);
        }
        return 2 * sum;
    }

    /// log(mean / count), which keeps its digits where the two are close.
    static double log_ratio(double mean, double count) {
        return 2 * mean > count ? std::log1p((mean - count) / guarded(count)) : log_quotient<double>(mean, count);
    }

    /// Half a cell's deviance has the slope 1 - count / mean, and the curvature count / mean^2. Least squares needs
    /// some curvature in an empty cell too, so that is given a little, and less as the steps go on. It changes their
    /// length, and not where they end.
    cells newton_goal(const cells& counts, std::size_t first, const cells& means, double least_curvature) {
        cells target{};
        cells scales{};
        for (std::size_t j = first; j < Cells; ++j) {
            const double mean = larger(means[j], least_normal<double>());
            const double curvature = larger(counts[j] / mean / mean, least_curvature / (1 + mean));
            target[j] = mean - (1 - counts[j] / mean) / curvature;
            scales[j] = std::sqrt(trust_in(counts[j]) * curvature);
        }
        return solver_.nearest(target, scales);
    }

    nonnegative_least_squares<Cells> solver_;
};

} // namespace conjugate::detail
