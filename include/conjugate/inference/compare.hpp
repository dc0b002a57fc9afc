// Which arm is best? Each arm is a Beta: the posterior of its rate. Every answer is an integral of positive terms,
// so a tiny one keeps its relative accuracy.
#pragma once

#include <conjugate/detail/compare/arm_integral.hpp>
#include <conjugate/random/sample.hpp>
#include <conjugate/detail/solvers/root.hpp>

namespace conjugate {

template <class Range>
concept arm_list = std::ranges::forward_range<const Range> &&
    std::same_as<std::ranges::range_value_t<Range>,
                 beta_distribution<typename std::ranges::range_value_t<Range>::real_type>>;

} // namespace conjugate

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Arms> using arm_real = typename element<Arms>::real_type;

template <class Real>
const beta_density<double>& checked_arm(const char* function, const argument& what,
                                        const beta_distribution<Real>& arm) {
    for (const double shape : shapes_of(arm))
        if (shape < 1e-300 || shape > 1e20)
            fail(function, "the shapes of ", what, " must lie in [1e-300, 1e20], but one is ", shape);
    return cache(arm);
}

template <class Arms> std::vector<windowed_arm> checked_arms(const char* function, const Arms& arms) {
    std::vector<windowed_arm> checked;
    checked.reserve(static_cast<std::size_t>(std::ranges::distance(arms)));
    for (const auto& arm : arms) checked.emplace_back(checked_arm(function, {"arms", checked.size()}, arm));
    check_not_empty(function, "arms", checked.size());
    return checked;
}

/// P(A > B + margin): the integral of B's density times A's survival, over the rates that both can take.
inline double chance_above(const beta_density<double>& a, const beta_density<double>& b, double margin) {
    if (abs(margin) >= 1) return margin < 0 ? 1 : 0;
    const double lead = std::max(margin, 0.0);
    const double lag = std::max(-margin, 0.0);
    const std::array arms{windowed_arm(a, lead, lag), windowed_arm(b, lag, lead)};
    const double contested = integrate_over_arms(arms, 1, [&](const logistic& at, std::span<double> value) {
        const double density = exp(arms[1].log_density_at(at));
        value[0] = density > 0 ? density * arms[0].tails_at(at).probability(side::upper) : 0;
    })[0];
    return std::min(contested + beta_tails(b, unit_point<double>::at(lag)).probability(side::lower), 1.0);
}

/// The margin that A - B exceeds with probability `tail`, for tail <= 1/2.
inline double upper_difference(const beta_density<double>& a, const beta_density<double>& b, double tail) {
    if (tail == 0) return 1;
    const auto apart = [&](double p) {
        return beta_quantile(a, side::upper, p).x - beta_quantile(b, side::lower, p).x;
    };
    // Both arms are past their sqrt(tail) quantiles with chance `tail`; one is past its tail / 2 with no more.
    const double least = apart(sqrt(tail));
    const double most = apart(tail / 2);
    const auto excess = [&](double margin) { return sqrt(chance_above(a, b, margin)) - sqrt(tail); };
    return falling_root(excess, least, most, 1e-13 * (most - least), 100).root;
}

/// The indices of the arms whose chance of being the best does not plainly underflow.
inline std::vector<std::size_t> contenders(std::span<const windowed_arm> arms) {
    unit_point<double> bar{0, 1}; // some arm is surely above this
    for (const windowed_arm& arm : arms) {
        const unit_point<double> least = beta_quantile(arm.shapes(), side::lower, 1e-320);
        if (precedes(bar, least)) bar = least;
    }
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < arms.size(); ++i)
        if (beta_tails(arms[i].shapes(), bar).log_probability(side::upper) > -750) indices.push_back(i);
    return indices;
}

inline std::vector<windowed_arm> chosen(std::span<const windowed_arm> arms, const std::vector<std::size_t>& indices) {
    return tabulate<windowed_arm>(indices.size(), [&](std::size_t i) { return arms[indices[i]]; });
}

/// For each arm, the integral of its density times every other arm's cdf.
inline std::vector<double> chances_of_best(std::span<const windowed_arm> all) {
    const std::vector<std::size_t> indices = contenders(all);
    const std::vector<windowed_arm> arms = chosen(all, indices);
    std::vector<double> log_lower(arms.size());
    const auto integrals = integrate_over_arms(arms, arms.size(), [&](const logistic& at, std::span<double> values) {
        double after = 0;
        for (std::size_t i = arms.size(); i-- > 0;) {
            values[i] = after;
            after += log_lower[i] = arms[i].tails_at(at).log_probability(side::lower);
            if (values[i] < -800 && after < -1600) return std::fill(values.begin(), values.end(), 0.0);
        }
        double before = 0;
        for (std::size_t i = 0; i < arms.size(); before += log_lower[i++])
            values[i] = exp(arms[i].log_density_at(at) + (before + values[i]));
    });
    const double total = exact_sum<double>(integrals).hi;
    std::vector<double> chances(all.size());
    for (std::size_t i = 0; i < indices.size(); ++i) chances[indices[i]] = integrals[i] / total;
    return chances;
}

/// mean(p) - mean(q), with its relative accuracy kept when they nearly agree.
inline double lead_of(const beta_density<double>& p, const beta_density<double>& q) {
    if (p.a > p.b && q.a > q.b) return lead_of(q.mirrored(), p.mirrored());
    const extended<double> first = extended<double>{p.a} / p.total;
    const extended<double> second = extended<double>{q.a} / q.total;
    return (first.hi - second.hi) + (first.lo - second.lo);
}

/// The loss of the arm with the highest mean is the integral over x of P(it is below x, and another is above).
/// Every other arm loses that, and its shortfall in mean besides.
inline std::vector<double> losses(std::span<const windowed_arm> all) {
    if (all.size() == 1) return {0};
    const auto leader = std::max_element(
        all.begin(), all.end(), [](const auto& p, const auto& q) { return lead_of(p.shapes(), q.shapes()) < 0; });
    std::vector<windowed_arm> arms(all.begin(), all.end());
    arms.erase(arms.begin() + (leader - all.begin()));
    arms = chosen(arms, contenders(arms));
    const std::size_t rivals = arms.size();
    arms.push_back(*leader);
    const double least = integrate_over_arms(arms, 1, [&](const logistic& at, std::span<double> value) {
        value[0] = exp(at.log_s.x + at.log_s.y + at.log_stretch) * leader->tails_at(at).probability(side::lower);
        double log_all_below = 0;
        for (std::size_t i = 0; i < rivals && value[0] > 0 && log_all_below > -40; ++i)
            log_all_below += arms[i].tails_at(at).log_probability(side::lower);
        value[0] *= -std::expm1(log_all_below);
    })[0];
    return tabulate<double>(all.size(),
                            [&](std::size_t i) { return least + lead_of(leader->shapes(), all[i].shapes()); });
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// P(a > b + margin)
template <at_most_double Real>
[[nodiscard]] Real probability_greater(const beta_distribution<Real>& a, const beta_distribution<Real>& b,
                                       const std::type_identity_t<Real>& margin = 0) {
    constexpr const char* function = "probability_greater";
    detail::check_number(function, "margin", margin);
    const auto& first = detail::checked_arm(function, "a", a);
    return static_cast<Real>(detail::chance_above(first, detail::checked_arm(function, "b", b), margin));
}

/// The equal-tailed interval of a - b.
template <at_most_double Real>
[[nodiscard]] interval<Real> difference_interval(const beta_distribution<Real>& a, const beta_distribution<Real>& b,
                                                 const std::type_identity_t<Real>& mass) {
    constexpr const char* function = "difference_interval";
    detail::check_probability(function, "mass", mass);
    const auto& first = detail::checked_arm(function, "a", a);
    const auto& second = detail::checked_arm(function, "b", b);
    const auto lower = static_cast<Real>(-detail::upper_difference(second, first, (1.0 - mass) / 2));
    const auto upper = static_cast<Real>(detail::upper_difference(first, second, (1.0 - mass) / 2));
    return {std::min(lower, upper), std::max(lower, upper)};
}

/// For each arm, the chance that its rate is the highest.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<detail::arm_real<Arms>>
[[nodiscard]] std::vector<detail::arm_real<Arms>> probability_best(const Arms& arms) {
    return detail::to_vector<detail::arm_real<Arms>>(
        detail::chances_of_best(detail::checked_arms("probability_best", arms)));
}

/// For each arm, E[highest rate - its rate]: what choosing it is expected to cost.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>>
requires at_most_double<detail::arm_real<Arms>>
[[nodiscard]] std::vector<detail::arm_real<Arms>> expected_loss(const Arms& arms) {
    return detail::to_vector<detail::arm_real<Arms>>(detail::losses(detail::checked_arms("expected_loss", arms)));
}

/// The index of an arm, drawn with its probability of being the best. Draws are compared as log-odds, which do not
/// round to a tie at 0 or 1.
template <arm_list Arms = std::initializer_list<beta_distribution<double>>, random_engine Engine>
requires plain_real<detail::arm_real<Arms>>
[[nodiscard]] std::size_t thompson_draw(const Arms& arms, Engine& engine) {
    using W = detail::working<detail::arm_real<Arms>>;
    std::size_t index = 0;
    std::size_t best = 0;
    W highest = -detail::infinity<W>();
    for (const auto& arm : arms) {
        const auto [heads, tails] = detail::draw_gammas(arm.alpha(), arm.beta(), engine);
        if (const W log_odds = heads.log_over(tails); log_odds > highest) {
            highest = log_odds;
            best = index;
        }
        ++index;
    }
    detail::check_not_empty("thompson_draw", "arms", index);
    return best;
}

} // namespace conjugate::inline CONJUGATE_TARGET
