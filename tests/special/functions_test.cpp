#include "support/checks.hpp"
#include "support/flush_to_zero.hpp"
#include "support/integration.hpp"

#include <conjugate/special/factorials.hpp>

#include <boost/math/quadrature/exp_sinh.hpp>

#include <numbers>

namespace {

double gamma_integral(double x) {
    return boost::math::quadrature::exp_sinh<double>().integrate(
        [&](double t) { return std::exp((x - 1) * std::log(t) - t); }, 1e-12);
}

} // namespace

TEST_CASE("A rising factorial is a quotient of Gamma integrals") {
    const double x = GENERATE(0.3, 1.0, 2.5, 17.0);
    const int n = GENERATE(0, 1, 6);
    CHECK_CLOSE(std::exp(cj::log_rising_factorial(x, n)), gamma_integral(x + n) / gamma_integral(x), 1e-12);
}

TEST_CASE("log_beta is the Beta integral, and its Gamma integrals") {
    const double a = GENERATE(0.2, 1.0, 3.5, 30.0);
    const double b = GENERATE(0.5, 2.0, 11.0);
    const double value = std::exp(cj::log_beta(a, b));
    CHECK_CLOSE(value, unit_integral([&](double x, double y) { return std::pow(x, a - 1) * std::pow(y, b - 1); }),
                1e-12);
    CHECK_CLOSE(value, gamma_integral(a) * gamma_integral(b) / gamma_integral(a + b), 1e-12);
}

TEST_CASE("log_multivariate_beta is the simplex integral") {
    const double area = simplex_integral(3, [](const auto& x) { return monomial(x, {-0.5, 1, 2.5}); });
    CHECK_CLOSE(std::exp(cj::log_multivariate_beta({0.5, 2.0, 3.5})), area, 1e-10);
    CHECK_CLOSE(cj::log_multivariate_beta({3, 2, 1}), -std::log(60), 1e-15);
    CHECK(cj::log_multivariate_beta({7.5}) == 0);
}

TEST_CASE("Coefficients match Pascal's triangle") {
    std::vector<double> row{1};
    for (std::size_t n = 0; n <= 50; ++n) {
        for (std::size_t k = 0; k <= n; ++k)
            CHECK(log_error(cj::log_binomial_coefficient(n, k), std::log(row[k])) < 1e-15);
        row.push_back(0);
        for (std::size_t k = n + 1; k > 0; --k) row[k] += row[k - 1];
    }
    CHECK_CLOSE(cj::log_multinomial_coefficient({1, 4, 4, 2}), std::log(34650), 1e-15);
    CHECK(cj::log_multinomial_coefficient({0, 9, 0}) == 0);
    CHECK_CLOSE(cj::log_binomial_coefficient(cj::count::max, 1), 63 * std::numbers::ln2, 1e-15);
}

TEST_CASE("The ends of the range of doubles") {
    CHECK_CLOSE(cj::log_beta(1e308, 1e308), -1e308 * std::log(4), 1e-15);
    CHECK_CLOSE(cj::log_rising_factorial(1e308, 3), 3 * std::log(1e308), 1e-15);
    if (!has_subnormals()) return;
    CHECK_CLOSE(cj::log_beta(5e-324, 1), -std::log(5e-324), 1e-15);
    CHECK_CLOSE(cj::log_rising_factorial(5e-324, 2), std::log(5e-324), 1e-15);
}

TEST_CASE("The special functions refuse bad arguments") {
    CHECK_REFUSED("conjugate::log_beta: a must be positive and finite, but is 0", cj::log_beta(0, 1));
    CHECK_REFUSED("b must be positive and finite, but is nan", cj::log_beta(1, not_a_number));
    CHECK_REFUSED("b must be positive and finite, but is inf", cj::log_beta(1, inf));
    CHECK_REFUSED("log_multivariate_beta: alphas[1] must be positive and finite, but is -2.5",
                  cj::log_multivariate_beta({1.0, -2.5}));
    CHECK_REFUSED("alphas must have at least one element", cj::log_multivariate_beta(std::vector<double>()));
    CHECK_REFUSED("log_rising_factorial: n must not be negative, but is -1", cj::log_rising_factorial(2, -1));
    CHECK_REFUSED("x must be positive", cj::log_rising_factorial(0, 1));
    CHECK_REFUSED("k must be at most n = 3, but is 4", cj::log_binomial_coefficient(3, 4));
    CHECK_REFUSED("n must be at most 2^63 - 1, but is 18446744073709551615", cj::log_binomial_coefficient(~0ULL, 4));
    CHECK_REFUSED("counts[2] must not be negative, but is -1", cj::log_multinomial_coefficient({1, 2, -1}));
    CHECK_REFUSED("the total must be at most 2^63 - 1",
                  cj::log_multinomial_coefficient({cj::count::max, std::int64_t{1}}));
}
