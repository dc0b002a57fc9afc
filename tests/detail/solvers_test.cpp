#include "support/checks.hpp"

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
