// How far one arm is ahead of a rival, beside what chance alone would give.
//
// If two arms have one rate, then given the successes of both together, the first arm's share of them is
// hypergeometric, whatever that rate is. The same holds within each stratum, and the strata's moments add up (Mantel
// and Haenszel 1959). A hypergeometric count is also a sum of independent coins, since the roots of its generating
// function are real. The bounds below rest on that.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/compare/two_arms.hpp>

namespace conjugate::detail {

struct lead {
    double excess = 0;       // the arm's successes, less those expected of equal arms
    double variance = 0;     // of the excess, among equal arms
    double third_moment = 0; // the same

    /// Both have trials.
    void add_stratum(const trials& arm, const trials& rival) {
        const double own = to<double>(arm.total());
        const double other = to<double>(rival.total());
        const double won = to<double>(arm.successes()) + to<double>(rival.successes());
        const double lost = to<double>(arm.failures()) + to<double>(rival.failures());
        const double all = own + other;
        const double added_variance = own * other / all * (won * lost / all) / (all - 1);
        excess += (to<double>(arm.successes()) * to<double>(rival.failures()) -
                   to<double>(rival.successes()) * to<double>(arm.failures())) /
                  all;
        variance += added_variance;
        if (all > 2) third_moment += added_variance * (other - own) / all * (lost - won) / (all - 2);
    }
};

/// Fisher's exact one-sided p-value: the chance that equal arms give this lead or more. It is the chance that the rival
/// is ahead, once the arm is given one more failure and the rival one more success (Altham 1969).
CONJUGATE_ON_DEMAND inline double chance_of_such_a_lead(const trials& arm, const trials& rival) {
    if (arm.successes() == 0 || rival.failures() == 0) return 1;
    return chance_above({to<double>(rival.successes()) + 1, to<double>(rival.failures())},
                        {to<double>(arm.successes()), to<double>(arm.failures()) + 1}, 0);
}

/// The same over several strata, whose exact sum would be a long convolution. Of all sums of coins with a given
/// variance, a Poisson count is the most skewed, so its tail p stands in. The exact tail can be above that, by as much
/// as 1.5 p^2 for a lone coin, so 2 p^2 is added. That has been enough in every table tried, but is not proved.
CONJUGATE_ON_DEMAND inline double chance_of_such_a_lead(const lead& ahead) {
    if (ahead.excess <= 0) return 1;
    // P(a Poisson count >= k) = I_x(k, b), in the limit of a large b with x (k + b) at the count's mean.
    constexpr double large_b = 1e40;
    const beta_density<double> shapes(ahead.variance + ahead.excess, large_b);
    const double p = beta_tails(shapes, {ahead.variance / large_b, 1}, ahead.excess).probability(side::lower);
    return smaller(p + 2 * p * p, 1.0);
}

/// A ratio of marginal likelihoods: that the arm is the better by some log odds ratio t, against equal arms.
///
/// For one t it is e^(t excess) / E[e^(t excess)], where the mean is over equal arms. The log of that mean is at most
/// variance (cosh t - 1) + third_moment (sinh t - t), since for one coin its second derivative in t is
/// pq / (q e^(-t/2) + p e^(t/2))^2 <= pq (q e^t + p e^-t). That bound stands in for it, and can only lower the ratio.
///
/// The prior has t = 4, 2, 1, 1/2, ..., down to the least that any counts could show. Its weights fall as a Cauchy
/// density does, from t = 1/4, which is a lift of 28% in a rare outcome. Any prior is valid; this one is quick to find
/// lifts from 1% to several times.
inline double evidence_of_lead(const lead& ahead) {
    constexpr int steps = 34;
    constexpr int likeliest_step = 4;
    constexpr double half_width = 3;  // in steps
    constexpr double log_ample = 100; // past any threshold, and far from overflow
    double evidence = 0;
    double total_weight = 0;
    double t = 4;
    for (int step = 0; step < steps; ++step, t /= 2) {
        const double distance = (step - likeliest_step) / half_width;
        const double weight = 1 / (1 + distance * distance);
        const double growth = std::expm1(t); // which keeps the digits of cosh t - 1 at a small t
        const double cosh_less_one = growth * growth / (2 * (1 + growth));
        const double log_mean = ahead.variance * cosh_less_one + ahead.third_moment * (growth - cosh_less_one - t);
        evidence += weight * exp(std::clamp(t * ahead.excess - log_mean, -log_ample, log_ample));
        total_weight += weight;
    }
    return evidence / total_weight;
}

} // namespace conjugate::detail
