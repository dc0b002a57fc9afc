// Adaptive Gauss-Kronrod quadrature. Boost's driver takes one interval and one integrand; here many integrands share
// their nodes, on panels that the caller has placed where the mass is. A bell needs only the trapezoid rule.
#pragma once

#include <conjugate/detail/support/error.hpp>

#include <array>
#include <numbers>
#include <span>
#include <vector>

namespace conjugate::detail {

/// From origin + begin to origin + end. The sums are left to the integrand, which may be too narrow beside its distance
/// from 0 for one double to place a node.
struct panel {
    double origin;
    double begin;
    double end;

    /// The panel between two offsets, in either order.
    static panel between(double origin, double one, double other) {
        return {origin, smaller(one, other), larger(one, other)};
    }
};

struct panel_sums {
    panel range;
    std::vector<double> values;
    std::vector<double> errors; // Kronrod less Gauss: far more than the true error, for a smooth integrand

    [[nodiscard]] bool is_rough(std::span<const double> totals, double tolerance) const {
        for (std::size_t i = 0; i < totals.size(); ++i)
            if (abs(errors[i]) > tolerance * totals[i] + least_normal<double>()) return true;
        return false;
    }
};

// Kronrod's rule of 21 nodes on [-1, 1], from the centre outwards. Every other node belongs to Gauss's rule of 10.
// Boost has them too, in a header that would add a third to the time to compile the whole library.
inline constexpr std::array kronrod_nodes{0.0,
                                          0.148874338981631211,
                                          0.294392862701460198,
                                          0.433395394129247191,
                                          0.562757134668604683,
                                          0.679409568299024406,
                                          0.780817726586416897,
                                          0.865063366688984511,
                                          0.930157491355708226,
                                          0.973906528517171720,
                                          0.995657163025808081};
inline constexpr std::array kronrod_weights{0.149445554002916906,  0.147739104901338491,  0.142775938577060081,
                                            0.134709217311473326,  0.123491976262065851,  0.109387158802297642,
                                            0.0931254545836976055, 0.0750396748109199528, 0.0547558965743519960,
                                            0.0325581623079647275, 0.0116946388673718743};
inline constexpr std::array gauss_weights{0.295524224714752870, 0.269266719309996355, 0.219086362515982044,
                                          0.149451349150580593, 0.0666713443086881376};

template <class Integrands> panel_sums apply_rule(const panel& range, std::span<double> scratch, Integrands& f) {
    constexpr int gauss_nodes = 10;
    const double half = (range.end - range.begin) / 2;
    panel_sums sums{range, std::vector<double>(scratch.size()), std::vector<double>(scratch.size())};
    for (int node = -gauss_nodes; node <= gauss_nodes; ++node) {
        const auto j = static_cast<std::size_t>(node < 0 ? -node : node);
        f(range.origin, range.begin + half * (1 + std::copysign(kronrod_nodes[j], node)), scratch);
        const double weight = half * kronrod_weights[j];
        const double gauss_weight = j % 2 == 1 ? half * gauss_weights[j / 2] : 0;
        for (std::size_t i = 0; i < scratch.size(); ++i) {
            sums.values[i] += weight * scratch[i];
            sums.errors[i] += (weight - gauss_weight) * scratch[i];
        }
    }
    return sums;
}

/// The integrals of `size` nonnegative functions, each to its own relative tolerance. f(origin, offset, values) gives
/// them at origin + offset. The tolerance must be above the functions' rounding noise, or the method fails.
template <class Integrands>
std::vector<double> integrate(std::span<const panel> panels, std::size_t size, double tolerance, Integrands f) {
    std::vector<double> scratch(size);
    std::vector<panel_sums> sums;
    for (const panel& range : panels) sums.push_back(apply_rule(range, scratch, f));

    const std::size_t panel_limit = 2 * panels.size() + 2000;
    std::vector<double> totals;
    std::size_t summed = 0;
    do { // each pass but the last adds a panel
        summed = sums.size();
        totals.assign(size, 0);
        for (const panel_sums& part : sums)
            for (std::size_t i = 0; i < size; ++i) totals[i] += part.values[i];
        for (std::size_t p = 0; p < summed; ++p) {
            if (!sums[p].is_rough(totals, tolerance)) continue;
            if (sums.size() == panel_limit) fail_to_converge("integrate");
            const auto [origin, begin, end] = sums[p].range;
            const double middle = begin + (end - begin) / 2;
            sums[p] = apply_rule({origin, begin, middle}, scratch, f);
            sums.push_back(apply_rule({origin, middle, end}, scratch, f));
        }
    } while (sums.size() > summed);
    return totals;
}

/// The trapezoid rule's step for a relative error near e^-log_accuracy, on a bell whose log has the curvature c.
///
/// By Poisson's formula, the error is the bell's Fourier transform at w = 2 pi / step. The most skewed bells here are
/// densities of the log of a Gamma(c) variable, for which that is |Gamma(c + i w)| / Gamma(c). Its log is
/// -w^2 / 2c + w^4 / 12c^3 - ..., and two terms of the inverse series give a w that is large enough for any c.
inline double trapezoid_step(double curvature, double log_accuracy) {
    return 2 * std::numbers::pi / sqrt(2 * log_accuracy * (curvature + log_accuracy / 3));
}

} // namespace conjugate::detail
