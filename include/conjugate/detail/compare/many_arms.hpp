// The chance that each arm is the best, and what choosing it loses. An Arm is a windowed_arm or a score_arm.
#pragma once

#include <conjugate/detail/compare/bell_integral.hpp>
#include <conjugate/detail/compare/score_integral.hpp>
#include <conjugate/detail/support/lists.hpp>

#include <algorithm>

namespace conjugate::detail {

/// The indices of the arms whose chance of being the best does not plainly underflow.
CONJUGATE_ON_DEMAND inline std::vector<std::size_t> contenders(std::span<const windowed_arm> arms) {
    unit_point<double> bar{0, 1}; // the highest rate that some arm exceeds with all but a vanishing chance
    for (const windowed_arm& arm : arms) {
        const unit_point<double> least = beta_quantile(arm.shapes(), side::lower, least_normal<double>());
        if (precedes(bar, least)) bar = least;
    }
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < arms.size(); ++i)
        if (beta_tails(arms[i].shapes(), bar).log_probability(side::upper) > -log_underflow) indices.push_back(i);
    return indices;
}

template <class Real> std::vector<std::size_t> contenders(std::span<const score_arm<Real>> arms) {
    return tabulate<std::size_t>(arms.size(), [](std::size_t i) { return i; });
}

template <class Arm> std::vector<Arm> chosen(const std::vector<Arm>& arms, const std::vector<std::size_t>& indices) {
    return tabulate<Arm>(indices.size(), [&](std::size_t i) { return arms[indices[i]]; });
}

/// The integrals of products of the arms' densities and tails by the trapezoid rule, if that is valid and quick.
/// Each product peaks somewhere among the arms' means, so the step suits the greatest curvature there.
template <class Integrands>
std::optional<std::vector<double>> integrate_many_bells(std::span<const windowed_arm> arms, std::size_t size,
                                                        Integrands f) {
    if (!are_bells(arms)) return std::nullopt;
    double lowest = 1;
    double highest = 0;
    double total = 0;
    double least_total = infinity<double>();
    for (const windowed_arm& arm : arms) {
        const double mean = arm.shapes().a / arm.shapes().total.hi;
        lowest = smaller(lowest, mean);
        highest = larger(highest, mean);
        total += arm.shapes().total.hi;
        least_total = smaller(least_total, arm.shapes().total.hi);
    }
    constexpr double most_disparity = 700; // past this, the widest arm spans too many steps
    if (total > most_disparity * least_total) return std::nullopt;
    const double most_central = std::clamp(0.5, lowest, highest);
    return integrate_bells(joint_peak(arms), total * most_central * (1 - most_central), size, f);
}

/// Mean scores have kinks, which that rule cannot take.
template <class Real, class Integrands>
std::optional<std::vector<double>> integrate_many_bells(std::span<const score_arm<Real>> /*arms*/, std::size_t /*size*/,
                                                        Integrands /*f*/) {
    return std::nullopt;
}

/// Sets each arm's density times every other arm's cdf. `log_lower` is scratch space.
template <class Arm, class Place>
void set_winning_densities(std::span<const Arm> arms, const Place& at, std::span<double> log_lower,
                           std::span<double> values) {
    double log_before = 0; // of the cdfs of the arms before i
    for (std::size_t i = 0; i < arms.size(); ++i) {
        log_lower[i] = arms[i].tails_at(at).log_probability(side::lower);
        values[i] = log_before;
        log_before += log_lower[i];
        // An arm's density is small where its own cdf is, so then every product has underflowed.
        if (values[i] < -log_underflow && log_before < -2 * log_underflow)
            return std::fill(values.begin(), values.end(), 0.0);
    }
    double log_after = 0;
    for (std::size_t left = arms.size(); left > 0; --left) {
        const std::size_t i = left - 1;
        values[i] = exp(arms[i].log_density_at(at) + (values[i] + log_after));
        log_after += log_lower[i];
    }
}

template <class Arm> std::vector<double> chances_of_best(const std::vector<Arm>& all) {
    const std::vector<std::size_t> indices = contenders(std::span(all));
    const std::vector<Arm> contending = chosen(all, indices);
    const std::span<const Arm> arms = contending;
    std::vector<double> log_lower(arms.size());
    const auto winning_densities = [&](const auto& at, std::span<double> values) {
        set_winning_densities(arms, at, log_lower, values);
    };
    const auto among_bells = integrate_many_bells(arms, arms.size(), winning_densities);
    const auto integrals = among_bells ? *among_bells : integrate_over_arms(arms, arms.size(), winning_densities);
    const double total = exact_sum<double>(integrals).hi;
    std::vector<double> chances(all.size());
    for (std::size_t i = 0; i < indices.size(); ++i) chances[indices[i]] = integrals[i] / total;
    return chances;
}

/// mean(p) - mean(q), with its relative accuracy kept when they nearly agree.
inline double lead_of(const beta_density<double>& p, const beta_density<double>& q) {
    if (p.a > p.b && q.a > q.b) return lead_of(q.mirrored(), p.mirrored());
    return static_cast<double>(p.a / double_double(p.total) - q.a / double_double(q.total));
}

template <class Real> Real lead_of(const score_law<Real>& p, const score_law<Real>& q) {
    return (p.mean().hi - q.mean().hi) + (p.mean().lo - q.mean().lo);
}

/// The integral over x of P(the last arm is below x, and another is above).
template <class Arm> double loss_of_last(std::span<const Arm> arms) {
    const std::size_t rivals = arms.size() - 1;
    const auto last_below = [&](const auto& at) {
        return exp(log_length(at)) * arms.back().tails_at(at).probability(side::lower);
    };

    // The trapezoid rule needs single peaks. So it has an integrand for each rival: that it is the first above x.
    const auto parts = integrate_many_bells(arms, rivals, [&](const auto& at, std::span<double> values) {
        double all_below = last_below(at);
        for (std::size_t i = 0; i < rivals; ++i) {
            const tails<double> rival = arms[i].tails_at(at);
            values[i] = all_below * rival.probability(side::upper);
            all_below *= rival.probability(side::lower);
        }
    });
    if (parts) return exact_sum<double>(*parts).value();

    return integrate_over_arms(arms, 1, [&](const auto& at, std::span<double> value) {
        constexpr double negligible_log = -40; // 1 less its exponential rounds to 1
        value[0] = last_below(at);
        double log_all_below = 0;
        for (std::size_t i = 0; i < rivals && value[0] > 0 && log_all_below > negligible_log; ++i)
            log_all_below += arms[i].tails_at(at).log_probability(side::lower);
        value[0] *= -std::expm1(log_all_below);
    })[0];
}

/// Only the loss of the arm with the highest mean is integrated. Every other arm loses that, and its shortfall in mean.
template <class Arm> std::vector<double> losses(const std::vector<Arm>& all) {
    if (all.size() == 1) return {0};
    const auto leader = std::max_element(
        all.begin(), all.end(), [](const auto& p, const auto& q) { return lead_of(p.shapes(), q.shapes()) < 0; });
    std::vector<Arm> arms(all.begin(), all.end());
    arms.erase(arms.begin() + (leader - all.begin()));
    arms = chosen(arms, contenders(std::span<const Arm>(arms)));
    arms.push_back(*leader);
    const double least = loss_of_last<Arm>(arms);
    return tabulate<double>(all.size(),
                            [&](std::size_t i) { return least + lead_of(leader->shapes(), all[i].shapes()); });
}

/// For each shape, the chance that its Gamma variable is the greatest. The odds of a Beta(alpha, b) are such a variable
/// over a Gamma(b) one, which for so large a b is a constant to more digits than a double has.
template <class Real> std::vector<double> chances_of_largest(const std::vector<Real>& alphas) {
    const double b = 1e22 * larger<double>(*std::max_element(alphas.begin(), alphas.end()), 1);
    return chances_of_best(tabulate<windowed_arm>(
        alphas.size(), [&](std::size_t i) { return windowed_arm(beta_density<double>(alphas[i], b)); }));
}

} // namespace conjugate::detail
