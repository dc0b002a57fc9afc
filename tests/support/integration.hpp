// Numeric integrals by Boost.Math, as a check on closed forms.
#pragma once

#include <boost/math/quadrature/tanh_sinh.hpp>

#include <array>
#include <functional>
#include <numbers>
#include <vector>

/// The integral over [0, 1] of f(x, 1 - x). The nearer end's distance is exact, so f may be singular at either.
inline double unit_integral(const std::function<double(double, double)>& f, double tolerance = 1e-11) {
    static boost::math::quadrature::tanh_sinh<double> rule(10, 1e-100);
    return rule.integrate([&](double x) { return f(x, 1 - x) + f(1 - x, x); }, 0.0, 0.5, tolerance);
}

/// The integral of f from 0 to `end`.
inline double integral_to(double end, const std::function<double(double)>& f) {
    return end * unit_integral([&](double x, double) { return f(end * x); });
}

/// The integral of f over the points with `size` positive coordinates that sum to 1, by a tanh-sinh rule of fixed step
/// in each. Boost's adaptive rule, nested three deep, takes a hundred times the points, and hours under emulation.
inline double simplex_integral(std::size_t size, const std::function<double(const std::vector<double>&)>& f) {
    constexpr double step = 1.0 / 7;
    constexpr int last_node = 26; // within 1e-27 of an end
    std::vector<double> point(size);
    const std::function<double(std::size_t, double)> from = [&](std::size_t i, double left) {
        point[i] = left;
        if (i + 1 == size) return f(point);
        double sum = 0;
        for (int node = -last_node; node <= last_node; ++node) {
            const double odds = std::exp(std::numbers::pi * std::sinh(node * step));
            const double x = odds / (1 + odds);
            const double y = 1 / (1 + odds);
            point[i] = left * x;
            sum += std::cosh(node * step) * x * y * from(i + 1, left * y);
        }
        return left * std::numbers::pi * step * sum;
    };
    return from(0, 1);
}

/// The product of x_i^(power_i).
inline double monomial(const std::vector<double>& x, const std::vector<double>& powers) {
    double product = 1;
    for (std::size_t i = 0; i < powers.size(); ++i) product *= std::pow(x[i], powers[i]);
    return product;
}
