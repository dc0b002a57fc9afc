#include "support/checks.hpp"

#include <conjugate/distributions/beta_binomial.hpp>
#include <conjugate/inference/compare.hpp>

using arm = cj::beta_distribution<double>;

namespace {

/// The definition: every pair of futures, each compared afresh.
double by_enumeration(const arm& p, const arm& q, int more, double confidence) {
    const auto after = [&](const arm& now, int k) { return arm(now.alpha() + k, now.beta() + (more - k)); };
    const auto chance = [&](const arm& now, int k) {
        return pdf(cj::beta_binomial_distribution(more, now.alpha(), now.beta()), k);
    };
    double sum = 0;
    for (int i = 0; i <= more; ++i) {
        for (int j = 0; j <= more; ++j) {
            const std::vector<double> best = cj::probability_best({after(p, i), after(q, j)});
            if (std::min(best[0], best[1]) <= 1 - confidence) sum += chance(p, i) * chance(q, j);
        }
    }
    return sum;
}

} // namespace

TEST_CASE("The chance of a decision is the sum over every future") {
    inputs random;
    for (int round = 0; round < 40; ++round) {
        const std::vector<double> shapes = random.shapes(4, round % 4 == 0 ? 1e-3 : 1, round % 4 == 0 ? 3 : 40);
        const arm p(shapes[0], shapes[1]);
        const arm q(shapes[2], shapes[3]);
        const int more = round % 13;
        const double confidence = 1 - random.log_uniform(1e-4, 0.5);
        CAPTURE(shapes, more, confidence);
        CHECK(std::abs(probability_of_decision(p, q, more, confidence) - by_enumeration(p, q, more, confidence)) <
              1e-12);
    }
}

TEST_CASE("A confidence near 1 is not lost to rounding along the walk") {
    const arm p(2, 1.5);
    const arm q(1.5, 3);
    CHECK_CLOSE(probability_of_decision(p, q, 60, 1 - 1e-15), by_enumeration(p, q, 60, 1 - 1e-15), 1e-11);
}

TEST_CASE("Reaching the confidence exactly is a decision") {
    // Only 2 of 2 against 0 of 2 decides, at exactly 19/20. Under flat arms, each pair of futures has the chance 1/9.
    CHECK_CLOSE(probability_of_decision(arm(1, 1), arm(1, 1), 2, 0.95), 2.0 / 9, 1e-13);
    CHECK(probability_of_decision(arm(1, 1), arm(1, 1), 2, 0.9501) == 0);
}

TEST_CASE("A large experiment decides as the normal approximation says") {
    // With as many trials again, the final z is normal about z sqrt(2), with a variance of 1.
    const arm p(5'002'000, 4'998'000);
    const arm q(5e6, 5e6);
    const double z = (mean(p) - mean(q)) / std::sqrt(variance(p) + variance(q));
    const auto above = [](double x) { return std::erfc(x / std::sqrt(2)) / 2; };
    CHECK_CLOSE(probability_of_decision(p, q, 10'000'000, 1 - above(2)),
                above(2 - z * std::sqrt(2)) + above(2 + z * std::sqrt(2)), 1e-3);
}

TEST_CASE("Decisions at the edges") {
    const arm flat(1, 1);
    CHECK(probability_of_decision(flat, flat, 10, 0.5) == 1);
    CHECK(probability_of_decision(flat, flat, 10, 1) == 0);
    CHECK(probability_of_decision(arm(90, 10), arm(10, 90), 0) == 1);
    // Each arm is all but certainly at an end, and they differ half the time.
    CHECK_CLOSE(probability_of_decision(arm(1e-300, 1e-300), arm(1e-300, 1e-300), 5), 0.5, 1e-11);
    CHECK_REFUSED("more_trials must not be negative, but is -1", probability_of_decision(flat, flat, -1));
    CHECK_REFUSED("confidence must lie in [0, 1], but is 95", probability_of_decision(flat, flat, 1, 95));
    CHECK_REFUSED("more_trials must leave at most 1e7 plausible numbers of successes",
                  probability_of_decision(flat, flat, cj::count::max));
}
