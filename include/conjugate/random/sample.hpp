/// @file
/// One draw from each distribution.
///
/// A seed gives the same draws with every standard library, and no draw is ever NaN. An engine that is plainly not
/// random, such as one that always gives 0, may get a `std::domain_error`.
#pragma once

#include <conjugate/core/random_engine.hpp>
#include <conjugate/detail/samplers/binomial.hpp>
#include <conjugate/detail/samplers/gamma.hpp>
#include <conjugate/distributions/dirichlet_multinomial.hpp>
#include <conjugate/distributions/mean_score.hpp>
#include <conjugate/distributions/multinomial.hpp>

namespace conjugate {

/// 1 with probability p, otherwise 0.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const bernoulli_distribution<Real>& d, Engine& engine) {
    return detail::uniform<detail::working<Real>>(engine) < d.p() ? 1 : 0;
}

/// A number of successes.
/// @cost Constant, for any n.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const binomial_distribution<Real>& d, Engine& engine) {
    using W = detail::working<Real>;
    return detail::draw_binomial(d.n(), detail::unit_point<W>::at(detail::to<W>(d.p())), engine);
}

/// A number of successes, for a chance that is drawn first.
/// @cost Constant, for any n.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::int64_t sample(const beta_binomial_distribution<Real>& d, Engine& engine) {
    const auto chance = detail::draw_beta(detail::cache(d).alpha, detail::cache(d).beta, engine);
    return detail::draw_binomial(d.n(), chance, engine);
}

/// A category's index.
/// @cost The log of the number of categories.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::size_t sample(const categorical_distribution<Real>& d, Engine& engine) {
    return detail::cache(d).category_at(detail::uniform<detail::working<Real>>(engine));
}

/// The counts of n rolls.
/// @cost Linear in the categories, for any n.
template <plain_real Real, random_engine Engine>
[[nodiscard]] counts sample(const multinomial_distribution<Real>& d, Engine& engine) {
    return detail::draw_multinomial(d.n(), detail::cache(d).given(), detail::cache(d).from_here, engine);
}

/// The counts of n rolls, of a die that is drawn first.
/// @cost Linear in the categories, for any n.
template <plain_real Real, random_engine Engine>
[[nodiscard]] counts sample(const dirichlet_multinomial_distribution<Real>& d, Engine& engine) {
    using W = detail::working<Real>;
    const std::vector<W> die = detail::draw_dirichlet<W>(d.alphas(), engine);
    return detail::draw_multinomial(d.n(), die, detail::sums_from_each<W>(die), engine);
}

/// A chance in [0, 1].
/// @cost Constant.
template <plain_real Real, random_engine Engine>
[[nodiscard]] Real sample(const beta_distribution<Real>& d, Engine& engine) {
    return static_cast<Real>(detail::draw_beta(detail::cache(d).a, detail::cache(d).b, engine).x);
}

/// The log of a draw, which is still informative where the draw itself rounds to 0 or 1.
/// @cost Constant.
template <plain_real Real, random_engine Engine>
[[nodiscard]] Real sample_log(const beta_distribution<Real>& d, Engine& engine) {
    const auto variates = detail::draw_gammas(detail::cache(d).a, detail::cache(d).b, engine);
    std::array<Real, 1> logs{};
    detail::store_log_shares<detail::working<Real>>(variates, logs);
    return logs[0];
}

/// The shares of the categories, which sum to 1.
/// @cost Linear in the categories.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::vector<Real> sample(const dirichlet_distribution<Real>& d, Engine& engine) {
    return detail::draw_dirichlet<Real>(d.alphas(), engine);
}

/// The log of each share of a draw, which is still informative where the share itself rounds to 0 or 1.
/// @cost Linear in the categories.
template <plain_real Real, random_engine Engine>
[[nodiscard]] std::vector<Real> sample_log(const dirichlet_distribution<Real>& d, Engine& engine) {
    const auto variates = detail::draw_gammas<detail::working<Real>>(d.alphas(), engine);
    std::vector<Real> logs(d.size());
    detail::store_log_shares<detail::working<Real>>(variates, logs);
    return logs;
}

/// The mean score of a die that is drawn first.
/// @cost Linear in the categories.
template <class Real, random_engine Engine>
[[nodiscard]] Real sample(const mean_score_distribution<Real>& d, Engine& engine) {
    const auto& law = detail::cache(d).law;
    const auto shares = detail::draw_dirichlet<detail::working<Real>>(d.alphas(), engine);
    double sum = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) sum += shares[i] * d.scores()[i];
    return static_cast<Real>(std::clamp(sum, law.end(detail::side::lower), law.end(detail::side::upper)));
}

} // namespace conjugate
