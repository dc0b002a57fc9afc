// Gamma variates, and the Beta and Dirichlet draws made from them.
#pragma once

#include <conjugate/detail/gamma/deviance.hpp>
#include <conjugate/detail/samplers/normal.hpp>
#include <conjugate/detail/support/lists.hpp>

#include <algorithm>
#include <span>

namespace conjugate::detail {

/// The method of Marsaglia and Tsang (2000) for a shape of 1 or more: d (1 + c z)^3, accepted or not.
template <class Real> struct gamma_method {
    Real d;
    Real c;

    static gamma_method of(const Real& shape) {
        const Real d = shape - Real(1) / 3;
        return {d, 1 / (3 * sqrt(d))};
    }

    /// The variate for a normal z and a uniform u, or 0 if it is rejected. With t = c z, the log of the chance of
    /// acceptance is 3 d (log(1 + t) - t + t^2/2 - t^3/3), which is at least -3 d t^4 / (4 min(1, 1 + t)): the squeeze.
    /// The full test takes it as a deviance, which does not cancel at large shapes.
    [[nodiscard]] CONJUGATE_INLINE Real candidate(const Real& z, const Real& u) const {
        constexpr double narrow_shape = 1e4; // from here on t is so small that 1 + t should be rounded only once
        const Real t = c * z;
        const Real excess = t * (3 + t * (3 + t));
        const Real cube = d < narrow_shape ? Real((1 + t) * (1 + t) * (1 + t)) : Real(1 + excess);
        const Real least = 1 + (t - abs(t)) / 2; // min(1, 1 + t), with no branch for the CPU to guess
        const bool accepted =
            0.75 * d * (t * t) * (t * t) <= u * least || (t > -1 && passes_full_test(z, u, cube, excess));
        return accepted ? Real(d * cube) : Real(0);
    }

    [[nodiscard]] CONJUGATE_NOINLINE bool passes_full_test(Real z, Real u, Real cube, Real excess) const {
        return log(1 - u) < z * z / 2 + minus_deviance<Real>(d, {d, cube, -d * excess}).value;
    }

    template <class Engine> [[nodiscard]] Real draw(Engine& engine) const {
        for (int attempt = 0; attempt < most_attempts; ++attempt) {
            const Real z = ziggurat::instance().draw(engine);
            Real variate = candidate(z, uniform<Real>(engine));
            if (variate > 0) return variate;
        }
        refuse_engine();
    }
};

/// A gamma variate as size * exp(-damping / damping_unit). Below a shape of 1 it is Gamma(shape + 1) U^(1 / shape),
/// which underflows long before the shape does. In this unit, not even its log can overflow.
template <class Real> struct gamma_variate {
    static Real damping_unit() { return epsilon<Real>() / 1024; }

    Real size;
    Real damping;

    /// The variate, relative to one of that damping.
    [[nodiscard]] Real weight(const Real& least_damping) const {
        return damping == least_damping ? size : Real(size * exp((least_damping - damping) / damping_unit()));
    }

    /// log(this / other)
    [[nodiscard]] Real log_over(const gamma_variate& other) const {
        return log_quotient<Real>(size, other.size) + (other.damping - damping) / damping_unit();
    }
};

template <class Real, class Engine> inline gamma_variate<Real> draw_gamma(const Real& shape, Engine& engine) {
    const bool is_damped = shape < 1;
    const Real size = gamma_method<Real>::of(is_damped ? Real(shape + 1) : shape).draw(engine);
    if (!is_damped) return {size, Real(0)};
    return {size, -log(uniform<Real>(engine)) * (gamma_variate<Real>::damping_unit() / shape)};
}

template <class Real, class Engine>
std::array<gamma_variate<Real>, 2> draw_gammas(const Real& a, const Real& b, Engine& engine) {
    return {draw_gamma(a, engine), draw_gamma(b, engine)};
}

template <class Real, class Shapes, class Engine>
std::vector<gamma_variate<Real>> draw_gammas(const Shapes& alphas, Engine& engine) {
    return tabulate<gamma_variate<Real>>(alphas.size(),
                                         [&](std::size_t i) { return draw_gamma(to<Real>(alphas[i]), engine); });
}

/// Writes each variate's share of their sum, and uses the variates up.
template <class Real, class Shares> void store_shares(std::span<gamma_variate<Real>> variates, Shares&& shares) {
    const Real least = std::ranges::min_element(variates, {}, &gamma_variate<Real>::damping)->damping;
    Real total(0);
    for (auto& variate : variates) {
        variate.size = variate.weight(least);
        total += variate.size;
    }
    for (std::size_t i = 0; i < variates.size(); ++i)
        shares[i] = static_cast<element_of<Shares>>(Real(variates[i].size / total));
}

/// Writes the log of each of the first shares, which keeps its relative accuracy where the share rounds to 0 or to 1.
template <class Real, class Logs> void store_log_shares(std::span<const gamma_variate<Real>> variates, Logs& logs) {
    const Real least = std::ranges::min_element(variates, {}, &gamma_variate<Real>::damping)->damping;
    std::size_t top = 0;
    Real top_weight(0);
    Real others(0);
    for (std::size_t i = 0; i < variates.size(); ++i) {
        const Real weight = variates[i].weight(least);
        others += smaller(weight, top_weight);
        top = weight > top_weight ? i : top;
        top_weight = larger(weight, top_weight);
    }
    const gamma_variate<Real> total{top_weight + others, least};
    for (std::size_t i = 0; i < logs.size(); ++i)
        logs[i] =
            static_cast<element_of<Logs>>(i == top ? log_share<Real>(top_weight, others) : variates[i].log_over(total));
}

template <class Real, class Engine> inline unit_point<Real> draw_beta(const Real& a, const Real& b, Engine& engine) {
    const auto [heads, tails] = draw_gammas(a, b, engine);
    const Real least = smaller(heads.damping, tails.damping);
    return from_odds(heads.weight(least), tails.weight(least));
}

template <class Share, class Shapes, class Engine>
std::vector<Share> draw_dirichlet(const Shapes& alphas, Engine& engine) {
    auto variates = draw_gammas<working<Share>>(alphas, engine);
    std::vector<Share> shares(alphas.size());
    store_shares<working<Share>>(variates, shares);
    return shares;
}

} // namespace conjugate::detail
