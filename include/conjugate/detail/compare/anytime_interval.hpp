// The rates that a ratio of marginal likelihoods has not ruled out (Robbins 1970).
#pragma once

#include <conjugate/data/trials.hpp>
#include <conjugate/detail/densities/cell_densities.hpp>
#include <conjugate/detail/solvers/newton.hpp>

namespace conjugate::detail {

/// The ends of all p at which evidence / likelihood(p) < 1 / level, for some trials and a level above 0. The evidence
/// is under Jeffreys's prior, which gives about the same width, in standard errors, at every rate.
CONJUGATE_ON_DEMAND inline std::array<unit_point<double>, 2> rates_not_ruled_out(std::int64_t s, std::int64_t f,
                                                                                 double level) {
    if (s > f) {
        const auto [lower, upper] = rates_not_ruled_out(f, s, level);
        return {upper.mirrored(), lower.mirrored()};
    }
    const double n = to<double>(s + f);
    const auto seen = unit_point<double>::at(to<double>(s) / n);
    // How far the log-likelihood may fall from its peak.
    const double allowed_fall = log_binomial_mass(s, f, seen).value - log(level) -
                                log_compound<double>(std::array{s, f}, s + f, std::array{0.5, 0.5});
    if (s == 0) return {seen, {-std::expm1(-allowed_fall / n), exp(-allowed_fall / n)}};

    // At a logit that is t greater, the fall is n log(1 + p (e^t - 1)) - s t.
    const auto end = [&](double direction) {
        const auto room_left = [&](double distance) {
            const double growth = std::expm1(direction * distance);
            const double fall = n * std::log1p(seen.x * growth) - to<double>(s) * direction * distance;
            const double slope = to<double>(s) * seen.y * abs(growth) / (1 + seen.x * growth);
            return tangent{allowed_fall - fall, -slope};
        };
        constexpr double farthest = 200;   // the fall passes any that is allowed before this
        constexpr double tolerance = 1e-6; // and Newton's last step squares it
        const double normal_guess = sqrt(2 * allowed_fall / (to<double>(s) * seen.y));
        return moved(seen, direction * newton_root(room_left, normal_guess, 0, farthest, tolerance));
    };
    return {end(-1), end(1)};
}

} // namespace conjugate::detail
