// The population's entropy: a part that the sample estimates without bias, and a rest that lies along the curve.
//
// Let M(u) be the chance that a row is new once a share u of a table is taken, and s(u) = -log(1 - u). Then the entropy
// is the integral of M(u) / s(u) over [0, 1], by Frullani's formula. An endless population is the limit of a large
// table, where that becomes the sum over m of M(after m draws) / m (Zhang 2012).
#pragma once

#include <conjugate/detail/gamma/digamma.hpp>
#include <conjugate/detail/unseen/predictions.hpp>

namespace conjugate::detail {

/// The mean of f(r), where r is a standard exponential and f is smooth in log r. The trapezoid rule in log r errs by
/// 1e-8. What lies below `least` is left out.
template <class Function> double exponential_mean(Function f, double least) {
    constexpr double step = 0.5;
    constexpr double greatest = 25;
    double sum = 0;
    for (double r = greatest; r > least; r *= std::exp(-step)) sum += r * std::exp(-r) * f(r); // NOLINT(cert-flp30-c)
    return step * sum;
}

/// What each sighting of a category seen so often adds to the part of the entropy that is within the sample, times n.
/// For an endless population it is digamma(T) - digamma(times). For a table with q = n / N, it is less by q / times
/// of the mean of 1 / u - 1 / s(u). There u / q, the share of the sample before the first sighting, is Beta(1, times).
CONJUGATE_ON_DEMAND inline double surprisal(const survey& data, double times) {
    const double others = data.units - times;
    const double if_endless = log_growth<double>(others, times) + digamma_remainder_fall<double>(1, times, others);
    if (!data.rows) return if_endless;
    const double q = data.units / to<double>(*data.rows);
    const auto excess = [&](double r) {
        constexpr double series_below = 1e-4;
        const double u = larger(-q * std::expm1(-r / times), negligible_amount);
        return u < series_below ? 0.5 + u / 12 : 1 / u + 1 / std::log1p(-u);
    };
    constexpr double negligible_r = 1e-8;
    return if_endless - q * exponential_mean(excess, negligible_r) / times;
}

/// The part past the sample, for a curve that finds `found(effort)` new categories up to the effort `last`. The sum
/// over whole units is this integral and half of its first term (Euler and Maclaurin).
template <class Found> double entropy_past_sample(const survey& data, Found found, double last) {
    const std::vector<double> efforts = efforts_up_to(last);
    double sum = data.share_unsampled() * data.singletons / (2 * data.units);
    for (std::size_t i = 1; i < efforts.size(); ++i) {
        const double middle = (efforts[i - 1] + efforts[i]) / 2;
        // N s(u) / T, where 1 - u = (last - middle) / (1 + last)
        const double hazard = data.rows ? (1 + last) * std::log1p((1 + middle) / (last - middle)) : 1 + middle;
        sum += (found(efforts[i]) - found(efforts[i - 1])) / hazard;
    }
    return sum / data.total;
}

/// One end of that part. A category with c of N rows adds (c / N) E1(-log(chance of being missed)). That has no bound
/// as N grows, so an endless population is taken to have no category a million times rarer than its typical singleton,
/// whose expected count is about 2 f2 / f1. The bound enters only through its log.
CONJUGATE_ON_DEMAND inline double entropy_limit(const survey& data, side end, double score) {
    constexpr double rarest_below_singletons = 1e6;
    constexpr double negligible_share = 1e-5;
    const double reach = rarest_below_singletons * larger(data.singletons / (2 * data.doubletons + 2), 1.0);
    const double more = data.rows ? to<double>(*data.rows - data.unit_count) : reach * data.units;
    const auto worth = [&](double c, const sightings& kind) {
        const double missed = kind.chances[0];
        if (missed == 0) return 0.0;
        const double hazard = std::log1p(kind.any / guarded(missed));
        const double integral = // e^hazard E1(hazard)
            exponential_mean([&](double r) { return 1 / (hazard + r); }, negligible_share * smaller(hazard, 1.0));
        const double expected_count = c * data.units / (data.units + more);
        return expected_count * missed * (integral + data.share_unsampled() / (2 * data.units));
    };
    return limit_of_mean(data, more, worth, end, score) / data.total;
}

/// Chao, Wang and Jost (2013) take the unseen to be equally common, which is steady but runs low. The forecast is less
/// biased and noisier, and a blend of the two errs less than either. With few singletons the noise matters most, so
/// their estimate gets more weight. The three constants were tuned on simulated populations of known entropy.
inline double weight_of_even_tail(double singletons) {
    constexpr double with_none = 0.65;
    constexpr double with_many = 0.35;
    constexpr double halfway_at = 50;
    return std::lerp(with_none, with_many, singletons / (singletons + halfway_at));
}

/// For plots, a category's share is its chance of being in a plot over the sum of those. The errors of the two parts
/// are added, since more singletons raise both.
CONJUGATE_ON_DEMAND inline estimate entropy_of(const fitted_curve& curve, double score) {
    const survey& data = curve.data;
    const auto worth = [&](double times) { return times > 0 ? times * surprisal(data, times) / data.total : 0; };
    double within = 0;
    for (const auto [times, categories] : data.classes) within += categories * worth(times);
    const double dilution = (within - 1) / data.total; // of the other shares, by one more sighting
    const double variance =
        data.jackknife_variance([&](double times) { return worth(times) - worth(times - 1) - dilution; });
    // log N - digamma(N), near enough, completes a table's sum.
    within += data.rows ? 0.5 / to<double>(*data.rows) : std::log(data.total / data.units);

    const double last = curve.ahead.last_effort();
    const auto by_model = [&](double effort) { return curve.ahead.found(effort); };
    double rest = entropy_past_sample(data, by_model, last);
    if (!data.rows) {
        const double decay = 2 * larger(data.doubletons, 1) / larger(data.singletons, 1);
        const auto if_even = [&](double effort) { return -data.singletons / decay * std::expm1(-decay * effort); };
        rest = std::lerp(rest, entropy_past_sample(data, if_even, last), weight_of_even_tail(data.singletons));
    }
    const double luck = score * std::sqrt(variance);
    const double most =
        data.has_no_repeats() && !data.rows ? infinity<double>() : entropy_limit(data, side::upper, score);
    return {within + rest, within + smaller(entropy_limit(data, side::lower, score), rest) - luck,
            within + larger(most, rest) + luck};
}

} // namespace conjugate::detail
