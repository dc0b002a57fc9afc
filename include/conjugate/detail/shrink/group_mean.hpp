// One group's mean score under a score_prior.
//
// Ratings share a scale, so the prior is a Dirichlet: so many more ratings of each score. Amounts do not, as one shop's
// may be a hundred times another's. Their prior is on the mean itself, and works by ratios.
//
// In both, a group stands apart if its own scores all but prove that its mean is outside the middle half of the
// prior's. It then gets a weak prior.
#pragma once

#include <conjugate/core/estimate.hpp>
#include <conjugate/core/score_prior.hpp>
#include <conjugate/detail/rows/weighted_scores.hpp>
#include <conjugate/detail/shrink/group_spread.hpp>

namespace conjugate::detail {

/// A number below this share of another is lost in its rounding.
inline constexpr double least_ratio = 1e-20;

inline constexpr double apart_p_value = 0.001;
inline constexpr double apart_deviate = 3.09;      // the normal deviate with that tail
inline constexpr double quartile_deviate = 0.6745; // and that with a tail of 1/4

/// The test adds one rating at the end of the scale that is against the claim, as Clopper and Pearson's does.
CONJUGATE_ON_DEMAND inline bool ratings_stand_apart(const weighted_scores& seen, const weighted_scores& prior) {
    const double distance = mean_of(seen) - mean_of(prior);
    const double reach = quartile_deviate * sqrt(variance_of(prior) / (weight_of(prior) + 1));
    constexpr double least_deviate = 2.5; // spares most groups the integral
    if ((abs(distance) - reach) * sqrt(weight_of(seen)) <= least_deviate * sqrt(variance_of(seen))) return false;
    const auto [lowest, highest] = std::ranges::minmax(prior);
    return apart_p_value > (distance > 0 ? cdf(mean_score_of(seen, {{lowest.score, 1}}), mean_of(prior) + reach)
                                         : survival(mean_score_of(seen, {{highest.score, 1}}), mean_of(prior) - reach));
}

/// The posterior mean and interval under the Dirichlet, which for a group that stands apart is worth one rating.
CONJUGATE_ON_DEMAND inline estimate mean_rating(const weighted_scores& seen, weighted_scores prior, double mass) {
    if (ratings_stand_apart(seen, prior)) {
        const double concentration = larger(weight_of(prior), 1.0);
        for (weighted_score& each : prior) each.weight /= concentration;
    }
    constexpr double merged_width = 0.1; // on a long scale, the variance falls by under 0.5%
    prior.insert(prior.end(), seen.begin(), seen.end());
    const auto belief = mean_score_of(merged(std::move(prior), merged_width), {});
    const auto [lower, upper] = equal_tailed_interval(belief, mass);
    return bounded({mean(belief), lower, upper});
}

/// Half the deviance of a Gamma of shape 1, when its mean is e^d times the observation.
inline double gamma_deviance(double d) {
    constexpr double largest_exponent = 300; // far past any quantile, and short of overflow
    return larger(std::expm1(smaller(-d, largest_exponent)) + d, 0.0);
}

/// A quantile of d = log(true mean / observed mean), under a Gamma likelihood of that shape and a normal prior. It has
/// the normal deviate z: the signed root of the deviance from the mode is close to normal, about a third of the
/// skewness.
CONJUGATE_ON_DEMAND inline double log_ratio_at(double z, double shape, double centre, double variance) {
    constexpr double tolerance = 1e-7; // in standard deviations
    const double deviation = sqrt(variance);
    const auto slope_of_log = [&](double d) {
        const double pull = shape * (gamma_deviance(d) - d);
        return tangent{pull - (d - centre) / variance, -(shape + pull + 1 / variance)};
    };
    const double mode = newton_root(slope_of_log, 0, -abs(centre) - 1, abs(centre) + 1, tolerance / deviation);
    const double curvature = shape * (gamma_deviance(mode) - mode + 1);
    const double root = z + curvature / std::pow(curvature + 1 / variance, 1.5) / 3;
    const auto shortfall = [&](double step) {
        const double deviance = 2 * curvature * gamma_deviance(step) + step * step / variance;
        return tangent{root - std::copysign(sqrt(deviance), step), -sqrt(curvature + 1 / variance)}; // the mode's slope
    };
    const double reach = 2 * abs(root) * deviation; // twice the step under the prior alone
    return mode + newton_root(shortfall, 0, -reach, reach, tolerance);
}

/// The posterior median and interval. From the origin, the true means are log-normal, and a group's amounts spread in
/// proportion to their mean. That makes the Gamma its quasi-likelihood (Wedderburn 1974), whatever their law is.
CONJUGATE_ON_DEMAND inline estimate mean_amount(const weighted_scores& seen, const score_prior::band& prior,
                                                double origin, double mass) {
    if (!seen.empty()) origin = smaller(origin, 2 * seen[0].score);
    const double level = prior.mean - origin;
    const double own_level = seen.empty() ? 0 : mean_of(seen) - origin;
    const auto squared_ratio = [](double x, double y) {
        return std::pow(std::clamp(x / y, least_ratio, 1 / least_ratio), 2);
    };
    const double usual_dispersion = squared_ratio(prior.within, level); // the variance over the squared mean
    const double n = weight_of(seen);
    const double unit = own_level > 0 ? own_level : level;
    double variance = std::log1p(squared_ratio(prior.between, level)); // of the log of a true mean
    double centre = log(level) - log(unit) - variance / 2;
    double shape = 0;
    if (own_level > 0) {
        // A few amounts show little of their spread, and the less the longer its tail. So the usual dispersion counts
        // too. Leaving half its weight out of the freedom widens the interval about as Student's t would.
        const double usual_weight = 4 * (1 + usual_dispersion);
        const double squares = n * squared_ratio(sqrt(variance_of(seen)), own_level);
        shape = n * (n - 1 + usual_weight / 2) / (squares + usual_weight * usual_dispersion);
        const double gap = std::copysign(larger(abs(centre) - quartile_deviate * sqrt(variance), 0.0), centre);
        if (sqrt(2 * shape * gamma_deviance(gap)) > apart_deviate) variance = larger(variance, centre * centre);
    } else {
        // Nothing was spent. That lowers the prior as a Poisson count of 0 lowers a Gamma prior.
        const double expected_count = n / (1 + usual_dispersion);
        if (expected_count > -log(apart_p_value)) variance = larger(variance, 1.0);
        centre = -variance / 2 - std::log1p(expected_count * variance);
    }
    const auto at_deviate = [&](double z) {
        return origin +
               unit * exp(smaller(log_ratio_at(z, shape, centre, variance), log(10 * largest_score) - log(unit)));
    };
    if (mass == 1) return {at_deviate(0), origin, infinity<double>()};
    const double z = normal_deviate((1 - mass) / 2);
    return bounded({at_deviate(0), at_deviate(-z), at_deviate(z)});
}

/// For a valid prior.
CONJUGATE_ON_DEMAND inline estimate group_mean(const score_prior& prior, const score_counts& group, double mass) {
    const auto& band = std::ranges::upper_bound(prior.bands, group.total(), {}, &score_prior::band::least_total)[-1];
    if (prior.scale.empty()) return mean_amount(observed_scores(group), band, prior.origin, mass);
    const auto added = [&](std::size_t i) { return weighted_score{prior.scale[i], band.alphas[i]}; };
    return mean_rating(observed_scores(group), tabulate<weighted_score>(prior.scale.size(), added), mass);
}

} // namespace conjugate::detail
