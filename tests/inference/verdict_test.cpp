#include "support/checks.hpp"
#include "support/exact_chances.hpp"
#include "support/experiments.hpp"
#include "support/score_sources.hpp"

#include <conjugate/inference/verdict.hpp>

using cj::looks;

namespace {

/// Two arms of any sizes, of which the first tends to be ahead.
arm_trials random_pair(inputs& random, double rate, double largest_size) {
    const double share = random.log_uniform(0.01, 0.5);
    const bool is_first_smaller = random.engine() % 2 == 0;
    return simulate({std::llround(random.log_uniform(2, largest_size)),
                     is_first_smaller ? std::vector{share, 1 - share} : std::vector{1 - share, share},
                     {rate, rate * 0.6}},
                    random.engine);
}

} // namespace

TEST_CASE("At one look, an arm wins just when the hypergeometric tail is within half of 1 - confidence") {
    inputs random;
    int tried = 0;
    for (int round = 0; round < 600; ++round) {
        const arm_trials pair = random_pair(random, random.log_uniform(0.01, 1), 3000);
        const double tail = exact_tail({pair});
        if (tail > 0.3 || tail < 1e-7) continue;
        ++tried;
        CHECK(clear_winner(pair, looks::one, 1 - 2 * tail * (1 + 1e-7)) == 0U);
        CHECK(!clear_winner(pair, looks::one, 1 - 2 * tail * (1 - 1e-7)));
        CHECK(cj::clear_winner({pair[1], pair[0]}, looks::one, 1 - 2 * tail * (1 + 1e-7)) == 1U);
    }
    CHECK(tried > 150);
    CHECK(cj::clear_winner({of(1, 1), of(0, 39)}, looks::one) == 0U); // exactly 1 in 40
    CHECK(!cj::clear_winner({of(1, 1), of(0, 38)}, looks::one));
}

TEST_CASE("No rule names a winner at a level below the exact tail, and within strata one look is close to it") {
    inputs random;
    int tried = 0;
    for (int round = 0; round < 400; ++round) {
        std::vector<arm_trials> strata(1 + random.engine() % 6);
        for (arm_trials& pair : strata) pair = random_pair(random, random.log_uniform(0.02, 1), 600);
        const double tail = exact_tail(strata);
        if (tail > 0.3 || tail < 1e-9) continue;
        ++tried;
        for (const looks plan : {looks::one, looks::any}) CHECK(!clear_winner(strata, plan, 1 - 2 * tail * 0.999));
    }
    CHECK(tried > 150);
    const std::vector<arm_trials> large{{of(330, 1000), of(300, 1000)}, {of(190, 1500), of(50, 500)}};
    CHECK(clear_winner(large, looks::one, 1 - 2 * exact_tail(large) * 1.25) == 0U);
}

TEST_CASE("The ratio of marginal likelihoods has a mean of at most 1 among equal arms, and close to it") {
    for (const auto& [n, m, won] : {std::array{1, 1, 1}, {5, 40, 9}, {40, 5, 9}, {40, 5, 38}, {30, 30, 20}}) {
        const auto chances = hypergeometric({of(std::min(n, won), n), of(won - std::min(n, won), m)});
        long double mean = 0;
        for (int k = std::max(0, won - m); k <= std::min(n, won); ++k) {
            cj::detail::lead ahead;
            ahead.add_stratum(of(k, n), of(won - k, m));
            mean += chances[static_cast<std::size_t>(k)] * evidence_of_lead(ahead);
        }
        CHECK(mean <= 1);
        CHECK(mean > 0.8);
    }
}

TEST_CASE("No prior makes a winner, and a winner beats every rival") {
    for (const looks plan : {looks::one, looks::any}) {
        CHECK(!cj::clear_winner({of(100, 100'000), of(0, 10)}, plan));
        CHECK(!cj::clear_winner({of(20, 1000), of(0, 0)}, plan));
        CHECK(!cj::clear_winner({of(0, 2000), of(0, 40)}, plan));
        CHECK(!cj::clear_winner({of(5, 5)}, plan));
        CHECK(cj::clear_winner({of(100, 1000), of(300, 1000), of(10, 100)}, plan) == 1U);
        CHECK(!cj::clear_winner({of(100, 1000), of(300, 1000), of(0, 2)}, plan));
        CHECK(!cj::clear_winner({of(0, 1'000'000), of(1'000'000, 1'000'000)}, plan, 1));
        constexpr std::int64_t huge = 4'000'000'000'000'000'000;
        CHECK(cj::clear_winner({of(huge / 2, huge), of(huge / 2 + 20'000'000'000, huge)}, plan) == 1U);
        CHECK(!cj::clear_winner({of(huge / 2, huge), of(huge / 2 + 2'000'000'000, huge)}, plan));
    }
    CHECK(cj::clear_winner({of(107, 3000), of(150, 3000)}, looks::one) == 1U);
    CHECK(!cj::clear_winner({of(107, 3000), of(150, 3000)}, looks::any));
}

TEST_CASE("Equal arms seldom give a winner, and a true lift does") {
    for (const period& whole : {period{100'000, {0.5, 0.5}, {0.1, 0.1}}, period{100'000, {0.999, 0.001}, {0.01, 0.01}},
                                period{10'000, {0.9, 0.09, 0.01}, {0.9, 0.9, 0.9}}}) {
        CHECK(share_named({whole}, looks::one, 2000) < 0.06);
        CHECK(share_named(growing(whole, 0.2), looks::any, 400) < 0.05);
    }
    const period day{5 * cj::trials_to_detect(0.1, 0.1) / 20, {0.5, 0.5}, {0.1, 0.11}};
    CHECK(share_named(std::vector(20, day), looks::any, 400) > 0.8);
}

TEST_CASE("Strata undo a change of the split between days") {
    const std::vector<arm_trials> days{{of(300, 9000), of(45, 1000)}, {of(50, 5000), of(95, 5000)}};
    CHECK(clear_winner(days, looks::any) == 1U);
    const std::vector<period> ramp{{20'000, {0.9, 0.1}, {0.04, 0.04}}, {20'000, {0.5, 0.5}, {0.01, 0.01}}};
    CHECK(share_named(ramp, looks::one, 1000) > 0.9);
    CHECK(share_named(ramp, looks::one, 1000, rows::as_strata) < 0.06);
}

TEST_CASE("The arms above a control share the level, but a lone one gets only half of it") {
    const arm_trials pair{of(100, 1000), of(130, 1000)};
    const double tail = exact_tail({{pair[1], pair[0]}});
    using indices = std::vector<std::size_t>;
    for (const std::size_t others : {0U, 1U, 2U, 6U}) {
        arm_trials arms = pair;
        arms.resize(2 + others, of(90, 1000));
        const double shares = std::max(2.0, double(others + 1));
        CHECK(arms_above(arms, 0, looks::one, 1 - shares * tail * 1.001) == indices{1});
        CHECK(arms_above(arms, 0, looks::one, 1 - shares * tail * 0.999).empty());
    }
    CHECK(cj::arms_above({of(300, 1000), of(100, 1000), of(0, 0), of(301, 1000)}, 1, looks::any) == indices{0, 3});
    CHECK(cj::arms_above({of(0, 0), of(9, 9)}, 0, looks::one).empty());
    CHECK(cj::arms_above({of(9, 9)}, 0, looks::one).empty());
    const std::vector<arm_trials> in_turn{{of(100, 1000), of(80, 1000), {}}, {of(200, 1000), {}, of(300, 1000)}};
    CHECK(arms_above(in_turn, 0, looks::any) == indices{2});
    CHECK(!clear_winner(in_turn, looks::one));
    CHECK_REFUSED("arms 2 and 1 cannot be compared, since no stratum", arms_above(in_turn, 1, looks::one));
    CHECK_REFUSED("control must be below 2, but is 2", arms_above(pair, 2, looks::one));
}

TEST_CASE("Scores of 0 and 1 win at one look just when Fisher's test says so") {
    inputs random;
    int tried = 0;
    for (int round = 0; round < 100; ++round) {
        const arm_trials pair = random_pair(random, random.log_uniform(0.05, 1), 600);
        const double tail = exact_tail({pair});
        if (tail > 0.3 || tail < 1e-6) continue;
        ++tried;
        const cj::score_counts first{{1, pair[0].successes()}, {0, pair[0].failures()}};
        const cj::score_counts second{{1, pair[1].successes()}, {0, pair[1].failures()}};
        CHECK(cj::clear_winner({first, second}, looks::one, 1 - 2 * tail * (1 + 1e-6)) == 0U);
        CHECK(!cj::clear_winner({first, second}, looks::one, 1 - 2 * tail * (1 - 1e-6)));
        CHECK(cj::arms_above({second, first}, 0, looks::any, 1 - 2 * tail * (1 + 1e-6)).empty());
    }
    CHECK(tried > 25);
}

TEST_CASE("Scores get a verdict at any look, and none from a few large amounts or a tie") {
    const cj::score_counts usual{{0, 9500}, {20, 400}, {50, 100}};
    CHECK(cj::clear_winner({usual, cj::score_counts{{0, 9200}, {20, 640}, {50, 160}}}, looks::any) == 1U);
    CHECK(!cj::clear_winner({usual, usual + cj::score_counts{{9000, 3}}}, looks::one));
    const cj::score_counts fives{{5, 100}};
    CHECK(!cj::clear_winner({fives, fives}, looks::one));
    CHECK(!cj::clear_winner({fives, cj::score_counts()}, looks::one));
    CHECK(cj::clear_winner({fives, cj::score_counts{{4, 100}}}, looks::any) == 0U);

    std::mt19937_64 engine(25); // NOLINT(cert-msc*)
    const score_source stars = stars_of_quality(0);
    int named = 0;
    for (int run = 0; run < 100; ++run) {
        std::vector<cj::score_counts> arms(2);
        bool has_winner = false;
        for (int day = 0; day < 20 && !has_winner; ++day) {
            for (cj::score_counts& arm : arms) arm += stars.draw(50, engine);
            has_winner = clear_winner(arms, looks::any).has_value();
        }
        named += has_winner ? 1 : 0;
    }
    CHECK(named <= 5);
}

TEST_CASE("At the ends of an anytime interval, the evidence is 20 times the likelihood") {
    for (const cj::trials& data : {of(0, 1), of(0, 1000), of(1, 2), of(3, 10), of(999, 1000), of(7, 7),
                                   of(30'000, 100'000), of(2, 1'000'000'000)}) {
        const auto s = static_cast<long double>(data.successes());
        const auto f = static_cast<long double>(data.failures());
        const long double log_evidence =
            std::lgamma(s + 0.5L) + std::lgamma(f + 0.5L) - std::lgamma(s + f + 1) - 2 * std::lgamma(0.5L);
        const auto ratio = [&](long double p) { return std::exp(log_evidence - s * std::log(p) - f * std::log1p(-p)); };
        const auto [lower, upper] = anytime_interval(data);
        CHECK(lower < upper);
        CHECK((s == 0 ? lower == 0 : std::abs(ratio(lower) - 20) < 1e-3));
        CHECK((f == 0 ? upper == 1 : std::abs(ratio(upper) - 20) < 1e-3));
    }
    CHECK(anytime_interval(cj::trials()) == cj::interval<double>{0, 1});
    CHECK(anytime_interval(of(3, 10), 1) == cj::interval<double>{0, 1});
    // By Stirling's formula, the half-width in standard errors is the root of log(400 pi n / 2).
    const auto [lower, upper] = anytime_interval(of(500'000'000'000'000'000, 1'000'000'000'000'000'000));
    CHECK_CLOSE((upper - lower) * 1e9, std::sqrt(std::log(200 * std::numbers::pi * 1e18)), 1e-6);
}

TEST_CASE("Verdicts refuse bad arguments") {
    CHECK_REFUSED("groups must have at least one element", clear_winner(arm_trials(), looks::one));
    CHECK_REFUSED("confidence must lie in [0, 1], but is 95", clear_winner(arm_trials(2), looks::any, 95));
    CHECK_REFUSED("strata must have at least one", clear_winner(std::vector<arm_trials>(), looks::one));
    CHECK_REFUSED("every stratum must have size 2, but has size 3",
                  clear_winner(std::vector{arm_trials(2), arm_trials(3)}, looks::one));
    CHECK_REFUSED("mass", anytime_interval(of(1, 2), not_a_number));
}
