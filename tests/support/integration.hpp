// Numeric integrals by Boost.Math, as a check on closed forms.
#pragma once

#include <boost/math/quadrature/tanh_sinh.hpp>

#include <array>
#include <functional>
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

/// The integral of f over the points with `size` positive coordinates that sum to 1.
inline double simplex_integral(std::size_t size, const std::function<double(const std::vector<double>&)>& f) {
    std::vector<double> point(size);
    const std::function<double(std::size_t, double)> from = [&](std::size_t i, double left) {
        if (i + 1 == size) return point[i] = left, f(point);
        return left * unit_integral(
                          [&](double x, double y) {
                              point[i] = left * x;
                              return left * std::min(x, y) > 1e-60 ? from(i + 1, left * y) : 0;
                          },
                          1e-8);
    };
    return from(0, 1);
}

/// The product of x_i^(power_i).
inline double monomial(const std::vector<double>& x, const std::vector<double>& powers) {
    double product = 1;
    for (std::size_t i = 0; i < powers.size(); ++i) product *= std::pow(x[i], powers[i]);
    return product;
}
