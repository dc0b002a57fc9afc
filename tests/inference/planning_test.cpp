#include "support/checks.hpp"
#include "support/exact_chances.hpp"

#include <conjugate/inference/verdict.hpp>

TEST_CASE("The planned size has the power that was asked for, and one trial fewer has not") {
    const auto power_at = [](std::int64_t n, double low, double high, double level) {
        double power = 0;
        for (std::int64_t ahead = 0; ahead <= n; ++ahead)
            for (std::int64_t behind = 0; behind < ahead; ++behind)
                if (exact_tail({{of(ahead, n), of(behind, n)}}) <= level * (1 + 1e-12))
                    power += binomial_mass(ahead, n, high) * binomial_mass(behind, n, low);
        return power;
    };
    for (const auto& [rate, lift, power, confidence] :
         {std::array{0.2, 2.0, 0.8, 0.95}, {0.95, -0.5, 0.9, 0.99}, {0.05, 17.0, 0.3, 0.9}}) {
        const std::int64_t n = cj::trials_to_detect(rate, lift, power, confidence);
        const auto [low, high] = std::minmax({rate, rate * (1 + lift)});
        CHECK(power_at(n, low, high, (1 - confidence) / 2) >= power);
        CHECK(power_at(n - 1, low, high, (1 - confidence) / 2) < power);
    }
    CHECK(cj::trials_to_detect(1, -1) == 4); // 4 of 4 against 0 of 4 has a chance of 1 in 70
    // The textbook's formula, which is the limit for small lifts.
    CHECK_CLOSE(double(cj::trials_to_detect(0.1, 1e-4)), 2 * 0.09 * std::pow((1.959964 + 0.841621) / 1e-5, 2), 1e-3);
    // Rare successes are Poisson counts, so only the rate times the size matters.
    CHECK_CLOSE(double(cj::trials_to_detect(1e-15, 1)), 1e9 * double(cj::trials_to_detect(1e-6, 1)), 2e-3);
}

TEST_CASE("A plan for scores is the normal formula, with the guards that its size would meet") {
    // The mean is 1 and the variance 4, however the lift's sign falls.
    CHECK_CLOSE(double(trials_to_detect(cj::score_counts{{-1, 50}, {3, 50}}, 1e-4)),
                2 * 4 * std::pow((1.959964 + 0.841621) / 1e-4, 2), 1e-3);
    // Amounts that grow by 10% have 21% more variance, and the guards narrow the gap by their new range over n.
    const auto n = double(trials_to_detect(cj::score_counts{{0, 9900}, {1, 100}}, 0.1));
    CHECK_CLOSE(0.001 - 1.1 / n, (1.959964 + 0.841621) * std::sqrt(0.0099 * 2.21 / n), 1e-3);
    // An amount that comes once in 1e12 is not met, and so guards nothing.
    const cj::score_counts pilot{{0, 900'000'000'000}, {1, 100'000'000'000}};
    CHECK_CLOSE(double(trials_to_detect(pilot + cj::score_counts{{1000, 1}}, 0.2)),
                double(trials_to_detect(pilot, 0.2)), 1e-3);
    CHECK(trials_to_detect(pilot + cj::score_counts{{1000, 0}}, 0.2) > 5 * trials_to_detect(pilot, 0.2));
    CHECK_REFUSED("two different scores", trials_to_detect(cj::score_counts{{1, 0}, {5, 9}}, 0.1));
    CHECK_REFUSED("the two means must differ", trials_to_detect(cj::score_counts{{-1, 9}, {1, 9}}, 0.1));
    CHECK_REFUSED("more than 2^63 - 1", trials_to_detect(pilot, 1e-200));
}

TEST_CASE("Plans refuse bad arguments") {
    CHECK_REFUSED("rate * (1 + lift) must lie in [0, 1]", cj::trials_to_detect(0.6, 1));
    CHECK_REFUSED("must differ", cj::trials_to_detect(0.1, 0));
    CHECK_REFUSED("must differ", cj::trials_to_detect(0, 1));
    CHECK_REFUSED("lift must be finite", cj::trials_to_detect(0, inf));
    CHECK_REFUSED("power must lie strictly", cj::trials_to_detect(0.1, 0.1, 1));
    CHECK_REFUSED("more than 2^63 - 1 trials", cj::trials_to_detect(0.1, 1e-12));
    CHECK_REFUSED("more than 2^63 - 1 trials", cj::trials_to_detect(1e-300, 1));
}
