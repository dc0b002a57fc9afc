#include "support/checks.hpp"

#include <conjugate/detail/solvers/newton.hpp>
#include <conjugate/detail/solvers/root.hpp>
#include <conjugate/detail/solvers/search.hpp>
#include <conjugate/detail/solvers/smooth_sum.hpp>

TEST_CASE("A smooth sum matches closed forms") {
    using cj::detail::log_smooth_sum;
    const double rate = GENERATE(1e-9, 1e-3, 0.5, 30.0);
    CHECK(log_error(log_smooth_sum(10, 1e13, 0, 0, [&](double m) { return -rate * m; }),
                    -10 * rate - std::log(-std::expm1(-rate))) < 1e-14);
    CHECK_CLOSE(std::exp(log_smooth_sum(1, 1e20, 0, 0, [](double m) { return -2 * std::log(m); })),
                std::numbers::pi * std::numbers::pi / 6, 1e-13);
}

TEST_CASE("A search finds the least passing value from any guess") {
    using cj::detail::least_passing;
    for (int answer = 0; answer <= 20; ++answer)
        for (int guess = -1; guess <= 21; ++guess)
            CHECK(least_passing(0, 20, guess, [&](int k) { return k >= answer; }) == answer);
    for (const double answer : {0.0, 12345.0, 9e15, 1e200})
        CHECK_CLOSE(least_passing(0.0, 1e300, 7.0, [&](double k) { return k >= answer; }), answer, 3e-16);
}

TEST_CASE("Kronrod's rule is exact to degree 31, and Gauss's to degree 19") {
    for (int degree = 0; degree <= 31; ++degree) {
        const auto power = [&](double origin, double offset, std::span<double> value) {
            value[0] = std::pow(origin + offset, degree);
        };
        std::array<double, 1> scratch{};
        const auto sums = cj::detail::apply_rule({0, 0, 1}, scratch, power);
        CHECK_CLOSE(sums.values[0], 1.0 / (degree + 1), 4e-15);
        CHECK((std::abs(sums.errors[0]) < 1e-15) == (degree <= 19));
    }
}

TEST_CASE("A solver that does not converge throws") {
    using namespace cj::detail;
    const auto step_down = [](double x) { return x < 0.3 ? 1.0 : -1.0; };
    CHECK_CLOSE(falling_root(step_down, 0.0, 1.0, 0), 0.3, 1e-15);
    CHECK_REFUSED("did not converge", falling_root(step_down, 0.0, 1e300, 0));

    // With no slope, the bracket is halved onto the jump, even where that is at 0.
    CHECK(std::abs(newton_root([](double x) { return tangent{x < 0 ? 1.0 : -1.0, 0}; }, 1, -1, 2, 0)) < 1e-30);
    CHECK_REFUSED("did not converge", newton_root([](double) { return tangent{not_a_number, -1}; }, 0, -1, 1, 0));

    const auto noise = [](double, double x, std::span<double> value) { value[0] = 2 + std::sin(1e12 * x); };
    CHECK_REFUSED("did not converge", integrate(std::array{panel{0, 0, 1}}, 1, 1e-10, noise));
}
