// One draw from each distribution.
#pragma once

#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/multinomial.hpp>
#include <conjugate/detail/samplers/binomial.hpp>
#include <conjugate/detail/samplers/gamma.hpp>

namespace conjugate::inline CONJUGATE_TARGET::detail {

template <class Real, class Engine>
std::array<gamma_variate<working<Real>>, 2> draw_gammas(const Real& a, const Real& b, Engine& engine) {
    return {draw_gamma<working<Real>>(a, engine), draw_gamma<working<Real>>(b, engine)};
}

template <class Real, class Engine>
std::vector<gamma_variate<working<Real>>> draw_gammas(const std::vector<Real>& alphas, Engine& engine) {
    return tabulate<gamma_variate<working<Real>>>(
        alphas.size(), [&](std::size_t i) { return draw_gamma<working<Real>>(alphas[i], engine); });
}

template <class Real, class Engine> unit_point<working<Real>> draw_beta(const Real& a, const Real& b, Engine& engine) {
    using W = working<Real>;
    auto variates = draw_gammas(a, b, engine);
    std::array<W, 2> shares{};
    store_shares<W>(variates, shares);
    return {shares[0], shares[1]};
}

template <class Share, class Real, class Engine>
std::vector<Share> draw_dirichlet(const std::vector<Real>& alphas, Engine& engine) {
    auto variates = draw_gammas(alphas, engine);
    std::vector<Share> shares(alphas.size());
    store_shares<working<Real>>(variates, shares);
    return shares;
}

/// Each count is binomial given those before it. from_here[i] is the sum of the weights from i on.
template <class W, class Weights, class Engine>
counts draw_multinomial(std::int64_t n, const Weights& weights, const std::vector<W>& from_here, Engine& engine) {
    counts drawn = counts::zeros(weights.size());
    for (std::size_t i = 0; drawn.total() < n; ++i)
        drawn.observe(i, draw_binomial(n - drawn.total(), from_odds<W>(weights[i], from_here[i + 1]), engine));
    return drawn;
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail

namespace conjugate::inline CONJUGATE_TARGET {

/// 0 or 1.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const bernoulli_distribution<Real>& d, Engine& engine) {
    return detail::uniform<detail::working<Real>>(engine) < d.p() ? 1 : 0;
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const binomial_distribution<Real>& d, Engine& engine) {
    return detail::draw_binomial(d.n(), detail::unit_point<detail::working<Real>>::at(d.p()), engine);
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const beta_binomial_distribution<Real>& d, Engine& engine) {
    return detail::draw_binomial(d.n(), detail::draw_beta(d.alpha(), d.beta(), engine), engine);
}

/// A category's index.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::size_t sample(const categorical_distribution<Real>& d, Engine& engine) {
    using W = detail::working<Real>;
    const std::vector<W>& from_here = detail::cache(d).from_here;
    const W level = detail::uniform<W>(engine) * from_here.front();
    const auto past = std::partition_point(from_here.begin(), from_here.end(), [&](const W& w) { return w >= level; });
    return static_cast<std::size_t>(past - from_here.begin()) - 1;
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] counts sample(const multinomial_distribution<Real>& d, Engine& engine) {
    return detail::draw_multinomial(d.n(), detail::cache(d).given, detail::cache(d).from_here, engine);
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] counts sample(const dirichlet_multinomial_distribution<Real>& d, Engine& engine) {
    using W = detail::working<Real>;
    const std::vector<W> die = detail::draw_dirichlet<W>(d.alphas(), engine);
    return detail::draw_multinomial(d.n(), die, detail::sums_from_each<W>(die), engine);
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] Real sample(const beta_distribution<Real>& d, Engine& engine) {
    return static_cast<Real>(detail::draw_beta(d.alpha(), d.beta(), engine).x);
}

/// The log of a draw, which is still informative where the draw itself rounds to 0 or 1.
template <plain_real Real, random_engine Engine>
[[nodiscard]] Real sample_log(const beta_distribution<Real>& d, Engine& engine) {
    auto variates = detail::draw_gammas(d.alpha(), d.beta(), engine);
    std::array<Real, 2> logs{};
    detail::store_log_shares<detail::working<Real>>(variates, logs);
    return logs[0];
}

template <plain_real Real, random_engine Engine>
[[nodiscard]] std::vector<Real> sample(const dirichlet_distribution<Real>& d, Engine& engine) {
    return detail::draw_dirichlet<Real>(d.alphas(), engine);
}

/// The log of each share of a draw.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::vector<Real> sample_log(const dirichlet_distribution<Real>& d, Engine& engine) {
    auto variates = detail::draw_gammas(d.alphas(), engine);
    std::vector<Real> logs(d.size());
    detail::store_log_shares<detail::working<Real>>(variates, logs);
    return logs;
}

} // namespace conjugate::inline CONJUGATE_TARGET
