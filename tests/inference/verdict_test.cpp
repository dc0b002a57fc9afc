#include "support/checks.hpp"
#include "support/experiments.hpp"

#include <conjugate/inference/compare.hpp>

using cj::looks;

namespace {

cj::trials of(std::int64_t s, std::int64_t n) { return {cj::successes(s), cj::out_of(n)}; }

long double log_choose(long double n, long double k) {
    return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

/// For each k, the chance that the first of two equal arms has k of all their successes.
std::vector<long double> hypergeometric(const arm_trials& pair) {
    const cj::trials both = pair[0] + pair[1];
    std::vector<long double> chances(static_cast<std::size_t>(both.successes()) + 1);
    for (std::int64_t k = 0; k <= both.successes(); ++k)
        if (k <= pair[0].total() && both.successes() - k <= pair[1].total())
            chances[static_cast<std::size_t>(k)] =
                std::exp(log_choose(pair[0].total(), k) + log_choose(pair[1].total(), both.successes() - k) -
                         log_choose(both.total(), both.successes()));
    return chances;
}

/// The chance that the first of two equal arms has as many successes as it has, over all the strata, or more.
double exact_tail(const std::vector<arm_trials>& strata) {
    std::vector<long double> sum{1};
    std::int64_t seen = 0;
    for (const arm_trials& pair : strata) {
        const auto part = hypergeometric(pair);
        std::vector<long double> next(sum.size() + part.size() - 1);
        for (std::size_t i = 0; i < sum.size(); ++i)
            for (std::size_t j = 0; j < part.size(); ++j) next[i + j] += sum[i] * part[j];
        sum = next;
        seen += pair[0].successes();
    }
    return static_cast<double>(std::accumulate(sum.begin() + seen, sum.end(), 0.0L));
}

double binomial_mass(std::int64_t k, std::int64_t n, double p) {
    return static_cast<double>(std::exp(log_choose(n, k) + k * std::log(p + 0.0L) + (n - k) * std::log1p(-p + 0.0L)));
}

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

TEST_CASE("At one look, an arm wins just when the hypergeometric tail is within half the doubt") {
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

TEST_CASE("No rule names a winner at a doubt below the exact tail, and within strata one look is close to it") {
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

TEST_CASE("Standardised trials have the weighted rate and its variance") {
    const std::vector<arm_trials> days{
        {of(9000, 90'000), of(2000, 10'000)}, {of(7, 50), of(0, 0)}, {of(90'000, 150'000), of(135'000, 150'000)}};
    const arm_trials arms = cj::standardised_trials(days);
    const auto rate = [](const cj::trials& arm) { return double(arm.successes()) / double(arm.total()); };
    CHECK_CLOSE(rate(arms[0]), 0.25 * 0.1 + 0.75 * 0.6, 1e-5);
    CHECK_CLOSE(rate(arms[1]), 0.25 * 0.2 + 0.75 * 0.9, 1e-5);
    CHECK_CLOSE(1.0 / double(arms[1].total()), 0.0625 / 10'000 + 0.5625 / 150'000, 1e-4);

    // Where the thin stratum has the greater variance, that counts.
    const arm_trials uneven = cj::standardised_trials(std::vector<arm_trials>{
        {of(5000, 10'000), of(1, 990'000)}, {of(0, 990'000), of(1, 10'000)}, {of(0, 1'000'000), of(0, 1'000'000)}});
    CHECK_CLOSE(0.125 * 0.875 / double(uneven[0].total()), 0.0625 * 0.25 / 10'000, 1e-3);
    CHECK(cj::standardised_trials(std::vector<arm_trials>{{of(3, 7), of(0, 2)}}) == arm_trials{of(3, 7), of(0, 2)});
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

TEST_CASE("The planned size has the power that was asked for, and one trial fewer has not") {
    const auto power_at = [](std::int64_t n, double low, double high, double doubt) {
        double power = 0;
        for (std::int64_t ahead = 0; ahead <= n; ++ahead)
            for (std::int64_t behind = 0; behind < ahead; ++behind)
                if (exact_tail({{of(ahead, n), of(behind, n)}}) <= doubt * (1 + 1e-12))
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

TEST_CASE("Verdicts and plans refuse bad arguments") {
    CHECK_REFUSED("groups must have at least one element", clear_winner(arm_trials(), looks::one));
    CHECK_REFUSED("confidence must lie in [0, 1], but is 95", clear_winner(arm_trials(2), looks::any, 95));
    CHECK_REFUSED("strata must have at least one", clear_winner(std::vector<arm_trials>(), looks::one));
    CHECK_REFUSED("every stratum must have size 2, but has size 3",
                  clear_winner(std::vector{arm_trials(2), arm_trials(3)}, looks::one));
    CHECK_REFUSED("trials of every arm", cj::standardised_trials(std::vector<arm_trials>{{of(1, 2), of(0, 0)}}));
    CHECK_REFUSED("mass", anytime_interval(of(1, 2), not_a_number));
    CHECK_REFUSED("rate * (1 + lift) must lie in [0, 1]", cj::trials_to_detect(0.6, 1));
    CHECK_REFUSED("must differ", cj::trials_to_detect(0.1, 0));
    CHECK_REFUSED("must differ", cj::trials_to_detect(0, 1));
    CHECK_REFUSED("lift must be finite", cj::trials_to_detect(0, inf));
    CHECK_REFUSED("power must lie strictly", cj::trials_to_detect(0.1, 0.1, 1));
    CHECK_REFUSED("more than 2^63 - 1 trials", cj::trials_to_detect(0.1, 1e-12));
    CHECK_REFUSED("more than 2^63 - 1 trials", cj::trials_to_detect(1e-300, 1));
}

TEST_CASE("Equal arms have a median lift and difference of exactly 0") {
    const cj::beta_distribution<> arm(11, 91);
    CHECK(lift_interval(arm, arm, 0) == cj::interval<double>{0, 0});
    CHECK(!std::signbit(difference_interval(arm, arm, 0).lower));
    CHECK(difference_interval(arm, arm, 0).upper == 0);
}
