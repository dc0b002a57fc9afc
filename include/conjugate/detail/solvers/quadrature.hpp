// Adaptive Gauss-Kronrod quadrature on Boost's nodes. Boost's own driver takes one interval and one integrand; here
// many integrands share their nodes, on panels that the caller has placed where the mass is.
#pragma once

#include <conjugate/core/real.hpp>

#include <boost/math/quadrature/gauss_kronrod.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace conjugate::inline CONJUGATE_TARGET::detail {

/// Positions carry extra digits, since an integrand may be narrow beside its distance from 0.
using position = long double;

struct panel {
    position begin;
    position end;
};

struct panel_sums {
    panel range;
    std::vector<double> values;
    std::vector<double> errors; // Kronrod less Gauss: far more than the true error, for a smooth integrand
};

template <class Integrands> panel_sums apply_rule(const panel& range, std::span<double> scratch, Integrands& f) {
    using kronrod = boost::math::quadrature::gauss_kronrod<double, 21>;
    using gauss = boost::math::quadrature::gauss<double, 10>;
    const position half = (range.end - range.begin) / 2;
    panel_sums sums{range, std::vector<double>(scratch.size()), std::vector<double>(scratch.size())};
    for (int node = -10; node <= 10; ++node) {
        const auto j = static_cast<std::size_t>(abs(node));
        f(range.begin + half * (1.0L + (node < 0 ? -1 : 1) * kronrod::abscissa()[j]), scratch);
        const double weight = static_cast<double>(half) * kronrod::weights()[j];
        const double gauss_weight = j % 2 == 1 ? static_cast<double>(half) * gauss::weights()[j / 2] : 0;
        for (std::size_t i = 0; i < scratch.size(); ++i) {
            sums.values[i] += weight * scratch[i];
            sums.errors[i] += (weight - gauss_weight) * scratch[i];
        }
    }
    return sums;
}

/// The integrals of `size` nonnegative functions, each to its own relative tolerance. f(x, values) gives them at x.
template <class Integrands>
std::vector<double> integrate(std::span<const panel> panels, std::size_t size, double tolerance, Integrands f) {
    std::vector<double> scratch(size);
    std::vector<panel_sums> sums;
    for (const panel& range : panels) sums.push_back(apply_rule(range, scratch, f));

    const std::size_t panel_limit = 2 * panels.size() + 500; // reached only if rounding noise exceeds the tolerance
    for (;;) {
        std::vector<double> totals(size);
        for (const panel_sums& part : sums)
            for (std::size_t i = 0; i < size; ++i) totals[i] += part.values[i];
        const std::size_t before = sums.size();
        for (std::size_t p = 0; p < before && sums.size() < panel_limit; ++p) {
            bool rough = false;
            for (std::size_t i = 0; i < size; ++i)
                rough |= abs(sums[p].errors[i]) > tolerance * totals[i] + least_normal<double>();
            if (!rough) continue;
            const panel whole = sums[p].range;
            const position middle = whole.begin + (whole.end - whole.begin) / 2;
            sums[p] = apply_rule({whole.begin, middle}, scratch, f);
            sums.push_back(apply_rule({middle, whole.end}, scratch, f));
        }
        if (sums.size() == before) return totals;
    }
}

} // namespace conjugate::inline CONJUGATE_TARGET::detail
