// The chance of an ordered sequence of draws, log(B(alpha + c) / B(alpha)), over unchecked cells.
#pragma once

#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/densities/dirichlet_density.hpp>
#include <conjugate/detail/densities/fixed_beta.hpp>
#include <conjugate/detail/gamma/factorials.hpp>
#include <conjugate/detail/gamma/log_beta.hpp>

#include <optional>

namespace conjugate::detail {

/// A few rolls of a small die, as a quotient of rising factorials that takes one log. There is no result where the
/// products could overflow or underflow, or where their rounding, about an epsilon for each draw, would show.
template <class Cells, class Shapes>
std::optional<double> log_sequence_mass_by_products(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                                    double total) {
    constexpr std::size_t most_cells = 16;
    constexpr std::int64_t most_draws = 64;
    constexpr double largest_total = 1e4;
    constexpr double least_chance = 1e-250;
    if (n > most_draws || alphas.size() > most_cells || total > largest_total || total < least_in_lane)
        return std::nullopt;
    double numerator = 1;
    auto shape = alphas.begin();
    for (const auto cell : cells) {
        numerator *= rising_product(to<double>(*shape), static_cast<std::int64_t>(cell));
        ++shape;
    }
    const double chance = numerator / rising_product(total, n);
    if (chance < least_chance) return std::nullopt;
    const tracked<double> result(log(chance), to<double>(n));
    return result.magnitude <= result.tolerated() ? std::optional(result.value) : std::nullopt;
}

CONJUGATE_BEGIN_CELL_TARGET
namespace across_cells {

/// With A the sum of the shapes, x = alpha + c and X = A + n, a count c has
///   c log(x / X) + (alpha - 1/2) log((x / X) / (alpha / A)) - log(X / A) / 2 + delta(x) - delta(alpha).
template <class Cells, class Shapes>
tracked_double log_sequence_mass(const Cells& cells, double n, const Shapes& alphas, compensated_double total) {
    const vec log_of_growth = 2 * half_log_growth(splat(n), splat(total.hi));
    return sum_over_cells<whole_term::subtracted>(alphas.size(), [&](cell_window at) CONJUGATE_INLINE_LAMBDA {
        const bounded shape(at.load(alphas, total.hi));
        const vec alpha = shape.value;
        const vec cell = at.load(cells, n);
        const tracked<vec> if_unseen(-alpha * log_of_growth);
        if (alphas.size() > lanes && !any_lane(cell > 0)) return shape.guard(if_unseen);

        const vec c = larger(cell, splat(1));
        const vec x = alpha + c;
        const vec other_shapes = at.others(total, alpha);
        const vec of_draws = -2 * c * half_log_growth(other_shapes + (n - c), x);
        const vec of_shape =
            (2 * alpha - 1) * half_log(x * total.hi, alpha * (total.hi + n), c * other_shapes - alpha * (n - c));
        const vec remainders = stirling_remainder(x) - stirling_remainder_of_shape(alpha);
        const tracked<vec> if_seen = tracked<vec>(of_draws) + of_shape + (remainders - log_of_growth / 2);
        return shape.guard(where_positive(cell, if_seen, if_unseen));
    });
}

} // namespace across_cells
CONJUGATE_END_CELL_TARGET

/// For any cells: in lanes, or else as the mass of the counts over the number of their orders. Both of those logs are
/// negative, so nothing cancels.
template <class Real, class Cells, class Shapes>
inline Real log_sequence_mass_by_logs(const Cells& cells, std::int64_t n, const Shapes& alphas,
                                      const compensated<Real>& total) {
    const auto general = [&]() -> Real {
        return log_compound<Real>(cells, n, alphas, total) - log_arrangements<plain<Real>>(cells, n);
    };
    const auto in_lanes = [&](auto sum) { return across_cells::log_sequence_mass(cells, to<double>(n), alphas, sum); };
    return in_lanes_or<Cells, Shapes>(total, n, in_lanes, general);
}

/// For a coin, as log B(a + s, b + f) - log B(a, b). There is no result where those cancel.
inline std::optional<double> log_sequence_mass_by_difference(double a, double b, double log_b, std::int64_t s,
                                                             std::int64_t f) {
    const tracked<double> result = tracked<double>(log_beta_of(a + to<double>(s), b + to<double>(f))) - log_b;
    return result.magnitude <= result.tolerated() ? std::optional(at_most_certain(result.value)) : std::nullopt;
}

/// For a die. `total` is the sum of the shapes.
template <class Real, class Cells, class Shapes>
inline Real log_sequence_mass(const Cells& cells, std::int64_t n, const Shapes& alphas,
                              const compensated<Real>& total) {
    if (n == 0 || alphas.size() == 1) return Real(0);
    if constexpr (std::same_as<Real, double>) {
        const std::optional<double> quick = log_sequence_mass_by_products(cells, n, alphas, total.hi);
        if (quick) return at_most_certain(*quick);
    }
    return at_most_certain(log_sequence_mass_by_logs(cells, n, alphas, total));
}

/// For a die, from a prior that knows its log B if it is that of a coin.
template <class Real, class Cells>
inline working<Real> log_sequence_mass(const Cells& cells, std::int64_t n, const dirichlet_density<Real>& prior) {
    if constexpr (std::same_as<Real, double>) {
        if (prior.log_b_of_pair && n > 0) {
            const auto s = static_cast<std::int64_t>(*std::ranges::begin(cells));
            const auto quick =
                log_sequence_mass_by_difference(prior.alphas[0], prior.alphas[1], *prior.log_b_of_pair, s, n - s);
            if (quick) return *quick;
        }
    }
    return log_sequence_mass(cells, n, prior.alphas, prior.total);
}

/// Out of line, which keeps the usual path from packing its counts into a vector.
template <class Real>
CONJUGATE_NOINLINE Real log_coin_mass_by_logs(std::int64_t s, std::int64_t f, const fixed_beta<Real>& prior) {
    return at_most_certain(log_sequence_mass_by_logs(std::array{s, f}, s + f, prior.shapes(), prior.total));
}

/// For a coin. A small log B of the prior can simply be taken away.
template <class Real> inline Real log_sequence_mass(std::int64_t s, std::int64_t f, const fixed_beta<Real>& prior) {
    if (s == 0 && f == 0) return Real(0);
    if constexpr (std::same_as<Real, double>) {
        if (prior.is_plain) [[likely]]
            return at_most_certain(log_beta_of(prior.a + to<double>(s), prior.b + to<double>(f)) - prior.log_b());
        if (prior.has_log_b() && prior.total.hi <= most_in_lane) {
            if (const auto quick = log_sequence_mass_by_difference(prior.a, prior.b, prior.log_b(), s, f))
                return *quick;
        }
    }
    return log_coin_mass_by_logs(s, f, prior);
}

} // namespace conjugate::detail
