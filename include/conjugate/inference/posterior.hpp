/// @file
/// The conjugate updates, and what a belief predicts. Each cost is linear in the categories, unless stated.
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/updates.hpp>
#include <conjugate/detail/rows/cells.hpp>
#include <conjugate/distributions/categorical.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>

namespace conjugate {

/// The belief after the data: Beta(alpha + s, beta + f).
template <real Real>
[[nodiscard]] inline beta_distribution<Real> posterior(const beta_distribution<Real>& prior, const trials& data) {
    return {prior.alpha() + detail::to<Real>(data.successes()), prior.beta() + detail::to<Real>(data.failures())};
}

/// The belief after the data, where each trial counts `weight` times: Beta(alpha + weight s, beta + weight f).
/// @throws std::domain_error unless the weight is finite and not negative, and the shapes keep a finite sum.
template <real Real>
[[nodiscard]] beta_distribution<Real> posterior(const beta_distribution<Real>& prior, const trials& data,
                                                const std::type_identity_t<Real>& weight) {
    detail::check_weight("posterior", weight, detail::cache(prior).total.hi, data.total());
    return {detail::updated_shape(prior.alpha(), weight, data.successes()),
            detail::updated_shape(prior.beta(), weight, data.failures())};
}

/// The belief after the data: Dirichlet(alpha + weight c).
/// @param prior The belief before.
/// @param data A `counts`, or any list of integers.
/// @param weight How many times each draw counts.
/// @throws std::domain_error if the sizes differ, a count or the weight is negative, or the shapes' sum is not finite.
template <real Real, integer_list Row = counts>
[[nodiscard]] dirichlet_distribution<Real> posterior(const dirichlet_distribution<Real>& prior, Row&& data,
                                                     const std::type_identity_t<Real>& weight = Real(1)) {
    const auto& cells = detail::readable(data);
    const std::int64_t n = detail::checked_draws("posterior", cells, prior.size());
    detail::check_weight("posterior", weight, detail::cache(prior).total.hi, n);
    std::vector<Real> alphas = prior.alphas();
    auto alpha = alphas.begin();
    for (const count cell : cells) {
        *alpha = detail::updated_shape(*alpha, weight, cell.value());
        ++alpha;
    }
    return dirichlet_distribution<Real>(alphas);
}

/// The belief with its evidence faded: each shape becomes prior + factor (belief - prior).
/// @param belief What has been learnt so far.
/// @param prior What it fades towards.
/// @param factor The share of the evidence that is kept. Applied at each step, it leaves the belief resting on about
/// the last 1 / (1 - factor) steps.
/// @throws std::domain_error unless the factor lies in [0, 1].
template <real Real>
[[nodiscard]] beta_distribution<Real> discount(const beta_distribution<Real>& belief,
                                               const beta_distribution<Real>& prior,
                                               const std::type_identity_t<Real>& factor) {
    detail::check_probability("discount", "factor", factor);
    return {detail::discounted_shape(belief.alpha(), prior.alpha(), factor),
            detail::discounted_shape(belief.beta(), prior.beta(), factor)};
}

/// A die's belief with its evidence faded, shape by shape.
/// @throws std::domain_error unless the sizes agree, and the factor lies in [0, 1].
template <real Real>
[[nodiscard]] dirichlet_distribution<Real> discount(const dirichlet_distribution<Real>& belief,
                                                    const dirichlet_distribution<Real>& prior,
                                                    const std::type_identity_t<Real>& factor) {
    detail::check_size("discount", "prior", prior.size(), belief.size());
    detail::check_probability("discount", "factor", factor);
    return dirichlet_distribution<Real>(detail::tabulate<Real>(belief.size(), [&](std::size_t i) {
        return detail::discounted_shape(belief.alphas()[i], prior.alphas()[i], factor);
    }));
}

/// The chance that the next trial has that outcome, after the data: (alpha + s) / (alpha + beta + n) for a success.
/// @param prior The belief before the data.
/// @param data The trials so far.
/// @param success True or 1 for a success, false or 0 for a failure.
/// @throws std::domain_error for any other integer.
/// @cost Constant.
template <real Real, std::integral Outcome>
[[nodiscard]] Real predictive_probability(const beta_distribution<Real>& prior, const trials& data, Outcome success) {
    using W = detail::working<Real>;
    if constexpr (integer<Outcome>) detail::checked_index("predictive_probability", "success", success, 2);
    const auto& shapes = detail::cache(prior);
    const std::size_t cell = success ? 0 : 1;
    return static_cast<Real>((shapes.shapes()[cell] + detail::to<W>(detail::cells_of(data)[cell])) /
                             (shapes.total.hi + detail::to<W>(data.total())));
}

/// The chance that the next draw is of that category, after the data: (alpha_i + c_i) / (A + n).
/// @throws std::domain_error if the sizes differ, or there is no such category.
/// @cost Constant, since no posterior is built. That needs a `counts`, which knows its total.
template <real Real>
[[nodiscard]] inline Real predictive_probability(const dirichlet_distribution<Real>& prior, const counts& data,
                                                 count category) {
    using W = detail::working<Real>;
    detail::check_size("predictive_probability", "data", data.size(), prior.size());
    const std::size_t i = detail::checked_index("predictive_probability", "category", category, data.size());
    return static_cast<Real>((prior.alphas()[i] + detail::to<W>(data.data()[i])) /
                             (detail::cache(prior).total.hi + detail::to<W>(data.total())));
}

/// The distribution of the next trial.
template <real Real> [[nodiscard]] bernoulli_distribution<Real> predictive(const beta_distribution<Real>& d) {
    return bernoulli_distribution<Real>(mean(d));
}

/// The distribution of the successes in the next n trials.
/// @throws std::domain_error if n is negative.
template <real Real>
[[nodiscard]] beta_binomial_distribution<Real> predictive(const beta_distribution<Real>& d, count n) {
    return {detail::checked_count("predictive", "n", n), d.alpha(), d.beta()};
}

/// The distribution of the next draw.
template <real Real> [[nodiscard]] categorical_distribution<Real> predictive(const dirichlet_distribution<Real>& d) {
    return categorical_distribution<Real>(detail::own_shares<Real>{mean(d)});
}

/// The distribution of the counts of the next n draws.
/// @throws std::domain_error if n is negative.
template <real Real>
[[nodiscard]] dirichlet_multinomial_distribution<Real> predictive(const dirichlet_distribution<Real>& d, count n) {
    return {detail::checked_count("predictive", "n", n), d.alphas()};
}

/// @cond
// Common mistakes. The compiler shows the line of a deleted function, and so the cure beside it.
template <class Real, number S, number N>
void posterior(const beta_distribution<Real>&, S, N) = delete; // write posterior(prior, {successes(7), out_of(10)})
template <class Real, any_list List>
void posterior(const beta_distribution<Real>&, List&&) = delete; // a Beta takes one trials; counts need a Dirichlet
template <class Real, std::same_as<trials> Data>
void posterior(const dirichlet_distribution<Real>&, Data) = delete; // a Dirichlet takes counts; trials need a Beta
template <class Real, real_list List>
void posterior(const dirichlet_distribution<Real>&, List&&) = delete; // counts are integers: round each one
template <class Prior, other_integer_list List>
void predictive_probability(const Prior&, List&&, count) = delete; // pass a counts, which knows its total
/// @endcond

} // namespace conjugate
