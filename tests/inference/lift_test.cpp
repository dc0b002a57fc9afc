#include "support/checks.hpp"
#include "support/integration.hpp"

#include <conjugate/inference/compare.hpp>

using arm = cj::beta_distribution<double>;

TEST_CASE("The chance of a lift is its integral") {
    inputs random;
    for (int round = 0; round < 60; ++round) {
        const std::vector<double> shapes = random.shapes(4, round % 2 == 0 ? 0.5 : 1, 60);
        const arm p(shapes[0], shapes[1]);
        const arm q(shapes[2], shapes[3]);
        const double lift = mean(p) / mean(q) * random.log_uniform(0.5, 2) - 1;
        CAPTURE(shapes, lift);
        // Over the rate of whichever arm can take all of [0, 1].
        const auto integrand = [&](double x, double y) {
            const arm& whole = lift < 0 ? q : p;
            const double density = x < y ? pdf(whole, x) : pdf(arm(whole.beta(), whole.alpha()), y);
            return density * (lift < 0 ? survival(p, (1 + lift) * x) : cdf(q, x / (1 + lift)));
        };
        CHECK_CLOSE(probability_lift_above(p, q, lift), unit_integral(integrand), 1e-11);
    }
}

TEST_CASE("Arms whose cdfs are powers have exact lifts") {
    // The logs of Beta(a, 1) and Beta(b, 1) are exponential, so P(ratio > r) = a / (a + b) r^-b for r >= 1.
    const double a = GENERATE(1e-3, 0.3, 1.0, 40.0, 1e9, 1e18);
    const double b = a * GENERATE(0.2, 1.0, 7.0);
    CAPTURE(a, b);
    for (const double log_ratio : {0.0, 1e-6 / b, 0.5 / b, 200 / b}) {
        if (log_ratio > 700) continue;
        CHECK_CLOSE(probability_lift_above(arm(a, 1), arm(b, 1), std::expm1(log_ratio)),
                    a / (a + b) * std::exp(-b * log_ratio), 1e-11);
    }
    const auto [lower, upper] = lift_interval(arm(a, 1), arm(b, 1), 0.9);
    CHECK_CLOSE(lower, std::expm1(std::log(0.05 * (a + b) / b) / a), 1e-10);
    CHECK_CLOSE(upper, std::expm1(std::log(20 * a / (a + b)) / b), 1e-10);
}

TEST_CASE("Rare events have the lift of two Gamma variables") {
    // Their ratio G / H is above r when the Beta variable H / (G + H) is below 1 / (1 + r).
    const double trials = GENERATE(1e16, 1e20);
    const auto [lower, upper] = lift_interval(arm(30, trials), arm(12, trials));
    CHECK_CLOSE(cdf(arm(12, 30), 1 / (2 + upper)), 0.025, 1e-10);
    CHECK_CLOSE(survival(arm(12, 30), 1 / (2 + lower)), 0.025, 1e-10);
}

TEST_CASE("A lift's interval leaves equal tails, and turns over with the arms") {
    inputs random;
    for (int round = 0; round < 40; ++round) {
        const double trials = random.log_uniform(10, 1e9);
        const auto draw = [&] { return arm(0.5 + trials * random.log_uniform(0.01, 0.02), trials); };
        const arm p = draw();
        const arm q = draw();
        const double mass = 1 - random.log_uniform(1e-6, 1);
        CAPTURE(p.alpha(), q.alpha(), trials, mass);
        const auto [lower, upper] = lift_interval(p, q, mass);
        CHECK_CLOSE(probability_lift_above(p, q, upper), (1 - mass) / 2, 1e-9);
        CHECK_CLOSE(probability_lift_above(p, q, lower), (1 + mass) / 2, 1e-9);
        CHECK_CLOSE(1 + lift_interval(q, p, mass).lower, 1 / (1 + upper), 1e-9);
    }
}

TEST_CASE("Lifts at the edges") {
    const arm flat(1, 1);
    CHECK(lift_interval(flat, flat, 1) == cj::interval<double>{-1, inf});
    CHECK(lift_interval(arm(1e-9, 1), arm(1e-9, 1)) == cj::interval<double>{-1, inf});
    CHECK(lift_interval(arm(1e-9, 1), flat) == cj::interval<double>{-1, -1});
    CHECK(probability_lift_above(flat, flat, -1) == 1);
    CHECK(probability_lift_above(flat, flat, -inf) == 1);
    CHECK(probability_lift_above(flat, flat, inf) == 0);
    CHECK_CLOSE(probability_lift_above(flat, flat, 1e250), 0.5e-250, 1e-11);
    CHECK_CLOSE(probability_lift_above(flat, flat, -0.5), 0.75, 1e-13);
    CHECK_REFUSED("probability_lift_above: lift must be a number", probability_lift_above(flat, flat, not_a_number));
    CHECK_REFUSED("lift_interval: mass must lie in [0, 1], but is 95", lift_interval(flat, flat, 95));
    CHECK_REFUSED("lift_interval: the shapes of b must lie in", lift_interval(flat, arm(1e30, 1)));
}

TEST_CASE("Equal arms have a median lift and difference of exactly 0") {
    const arm same(11, 91);
    CHECK(lift_interval(same, same, 0) == cj::interval<double>{0, 0});
    CHECK(!std::signbit(difference_interval(same, same, 0).lower));
    CHECK(difference_interval(same, same, 0).upper == 0);
}
