#include "support/checks.hpp"
#include "support/experiments.hpp"

#include <conjugate/inference/split.hpp>

TEST_CASE("The split's p-value is the inverse of a Bayes factor, and notices a change between strata") {
    const auto log_beta = [](double a, double b) { return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b); };
    const double log_factor = log_beta(990, 170) - log_beta(90, 10) - 900 * std::log(0.9) - 160 * std::log(0.1);
    CHECK_CLOSE(cj::split_p_value({900, 160}, {9, 1}), std::exp(-log_factor), 1e-9);
    CHECK(cj::split_p_value({500, 500, 0}, {1, 1, 0}) == 1);
    CHECK(cj::split_p_value({500, 500, 1}, {1, 1, 0}) == 0);
    CHECK(cj::split_p_value({0, 0}, {1, 1}) == 1);
    CHECK_REFUSED("sizes must have size 2", cj::split_p_value({1, 2, 3}, {1, 1}));
    CHECK_REFUSED("planned_shares[1] must be 0 or more", cj::split_p_value({1, 2}, {2, -1}));
    CHECK_REFUSED("finite sum above 0", cj::split_p_value({1, 2}, {0, 0}));

    std::mt19937_64 engine(25); // NOLINT(cert-msc*)
    for (const std::int64_t users : {2, 10'000}) {
        int alarms = 0;
        for (int run = 0; run < 200; ++run) {
            std::vector<arm_trials> days(30);
            for (arm_trials& day : days) day = simulate({users, {0.5, 0.5}, {0, 0}}, engine);
            alarms += cj::split_p_value(days) < 0.01 ? 1 : 0;
            days[0] = {of(0, 5500), of(0, 4500)};
            if (users > 2) CHECK(cj::split_p_value(days) < 0.01);
        }
        CHECK(alarms <= 2);
    }
}
