// What a census of draws settles about further draws, with no model of the population.
//
// Good and Toulmin (1956) showed that t times as many draws again are expected to find -sum (-t)^j f_j new categories.
// Past t = 1 that sum is too noisy to use, so it is smoothed by Euler's transform (Efron and Thisted 1976): the j-th
// term is weighed by P(L >= j), where L is binomial with m trials and chance 1 / (1 + t). More trials leave less bias
// and more noise. The bias is bounded for every population, by the lemmas of Orlitsky, Suresh and Wu (2016).
#pragma once

#include <conjugate/data/frequencies.hpp>
#include <conjugate/detail/unseen/quantile_ladder.hpp>

namespace conjugate::detail {

/// The mean of a Poisson count that is 0 with the chance of a normal tail: 3.69 at the score of a 95% interval.
/// At small scores it is cut down, so that an interval of no mass has no width.
inline double mean_that_may_hide(double score) { return smaller(-std::log(normal_cdf(-score)), 2 * score); }

/// An estimate that is a weighted sum of the f_j, with what is known of its error.
struct series_estimate {
    double value = 0;
    double variance = 0;
    double most_bias = 0;
    double step_up = 0;   ///< the most that one more category in the sample could add to the value
    double step_down = 0; ///< and the most that it could take away

    /// The confidence limit at a normal score. The steps allow for classes that are empty, or nearly so, by chance:
    /// for a single Poisson count this is Wilson's limit.
    [[nodiscard]] double limit(double score) const {
        const double skew = (score > 0 ? step_up : step_down) * mean_that_may_hide(std::abs(score)) / 2;
        const double margin = most_bias + skew + std::sqrt(score * score * variance + skew * skew);
        return score > 0 ? larger(value, 0.0) + margin : value - margin;
    }
};

class good_toulmin_series {
public:
    /// `fixed_total` says that the number of draws was chosen. The total of a census of plots is itself random.
    CONJUGATE_ON_DEMAND good_toulmin_series(const frequencies& census, bool fixed_total)
        : per_draw_(fixed_total ? 1 / to<double>(census.total()) : 0) {
        for (std::size_t j = 1; j < classes_.size(); ++j) classes_[j] = to<double>(census[j]);
    }

    /// The expected number of new categories in `effort` times as many draws again.
    [[nodiscard]] series_estimate found(double effort) const {
        return narrowest(effort, [&](const terms& smoothed, double bias_share) {
            terms weights{};
            double rarely_seen = 0;
            for (std::size_t j = 1; j <= most_trials; ++j) {
                weights[j] = -smoothed[j];
                rarely_seen += std::ldexp(classes_[j], -static_cast<int>(j));
            }
            // The bias is at most bias_share (truth + rarely_seen). Solving for the truth enlarges every margin.
            series_estimate sum = weighted_sum(weights);
            const double enlargement = 1 / (1 - bias_share);
            sum.most_bias = enlargement * bias_share * (larger(sum.value, 0.0) + rarely_seen);
            sum.variance *= enlargement * enlargement;
            sum.step_up *= enlargement;
            return sum;
        });
    }

    /// n times the share of the population that is still unseen after that effort. It is the slope of found().
    [[nodiscard]] series_estimate missing(double effort) const {
        return narrowest(effort, [&](const terms& smoothed, double bias_share) {
            terms weights{};
            double rarely_seen = 0;
            for (std::size_t j = 1; j <= most_trials + 1; ++j) {
                weights[j] = to<double>(j) * smoothed[j - 1];
                rarely_seen += std::ldexp(to<double>(j) * classes_[j], 1 - static_cast<int>(j));
            }
            series_estimate sum = weighted_sum(weights);
            sum.variance += 2 * classes_[2]; // which categories stay unseen is also a matter of luck (Esty 1983)
            sum.most_bias = bias_share * rarely_seen;
            return sum;
        });
    }

private:
    /// At twice the sample, this many trials leave a bias of 2^-24 of the answer.
    static constexpr std::size_t most_trials = 24;

    using terms = std::array<double, most_trials + 2>; ///< a number for each j, from 0 up

    /// The f_j are nearly independent Poisson counts. A fixed total removes the part of the variance that it explains.
    [[nodiscard]] series_estimate weighted_sum(const terms& weights) const {
        series_estimate sum;
        double covariance_with_total = 0;
        for (std::size_t j = 1; j < weights.size(); ++j) {
            sum.value += weights[j] * classes_[j];
            sum.variance += weights[j] * weights[j] * classes_[j];
            covariance_with_total += weights[j] * to<double>(j) * classes_[j];
            sum.step_up = larger(sum.step_up, weights[j]);
            sum.step_down = larger(sum.step_down, -weights[j]);
        }
        sum.variance = larger(sum.variance - covariance_with_total * covariance_with_total * per_draw_, 0.0);
        sum.step_down += 2 * weights[1] * classes_[1] * per_draw_; // a new doubleton takes the place of two singletons
        return sum;
    }

    /// Tries each number of trials m while the interval narrows. `sum_of` is given the terms (-t)^j P(L >= j), and
    /// P(L = 0), which scales the bias.
    template <class Sum> static series_estimate narrowest(double effort, Sum sum_of) {
        constexpr double negligible_share = 1e-30;
        const auto width = [](const series_estimate& sum) {
            return sum.most_bias + 2 * std::sqrt(sum.variance + sum.step_up * sum.step_down);
        };
        const double stop = effort / (1 + effort); // the chance that a trial fails
        terms smoothed{1};
        double bias_share = 1;
        series_estimate best;
        for (std::size_t trials = 1; trials <= most_trials && bias_share > negligible_share; ++trials) {
            for (std::size_t j = trials; j > 0; --j) smoothed[j] = stop * (smoothed[j] - smoothed[j - 1]);
            bias_share *= stop;
            const series_estimate sum = sum_of(smoothed, bias_share);
            if (trials > 1 && width(sum) >= width(best)) break;
            best = sum;
        }
        return best;
    }

    terms classes_{}; ///< f_j
    double per_draw_; ///< 1 / n, or 0 if the total is not fixed
};

} // namespace conjugate::detail
