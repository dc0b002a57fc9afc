#include "support/checks.hpp"
#include "support/experiments.hpp"
#include "support/score_sources.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/print.hpp>

#include <iomanip>

namespace {

using arm_scores = std::vector<cj::score_counts>;

double rate_of(const cj::trials& arm) { return double(arm.successes()) / double(arm.total()); }
bool holds(const cj::estimate& found, double truth) { return found.lower <= truth && truth <= found.upper; }

} // namespace

TEST_CASE("score_counts keeps its scale, and changes nothing on an error") {
    cj::score_counts stars{{5, 30}, {1, 10}, {2, 0}};
    CHECK((stars.total() == 40 && stars.size() == 3 && mean(stars) == 4));
    stars.observe(-0.0);
    stars += stars;
    std::ostringstream text;
    text << stars;
    CHECK(text.str() == "score_counts{{0, 2}, {1, 20}, {2, 0}, {5, 60}}");
    const cj::score_counts before = stars;
    for (const double score : {not_a_number, inf, 1e101, 1e-101}) CHECK_REFUSED("score must be", stars.observe(score));
    CHECK_REFUSED("times must not be negative", stars.observe(3, -1));
    CHECK_REFUSED("2^63 - 1", stars.observe(3, cj::count::max));
    CHECK_REFUSED("2^63 - 1", stars += cj::score_counts{{3, cj::count::max}});
    CHECK(stars == before);
    const cj::score_counts taken = std::move(stars);
    CHECK(taken == before);
    CHECK(stars == cj::score_counts()); // NOLINT(bugprone-use-after-move)
    CHECK_REFUSED("at least one observation", mean(cj::score_counts{{1, 0}}));
    CHECK(mean(cj::score_counts{{0.1, 3}}) == 0.1);
}

TEST_CASE("A contrast of one trial each has ends in closed form") {
    // Guarded, each rate is uniform or a constant. The difference of two uniforms is below -d with chance (1 - d)^2 /
    // 2, and their ratio below r with chance r / 2.
    const cj::contrast found = cj::contrast_of({of(0, 1), of(1, 1)}, 0, 1, 0.9);
    CHECK((found.difference.value == -1 && found.difference.lower == -1));
    CHECK_CLOSE(found.difference.upper, 1 - std::sqrt(0.1), 1e-5);
    CHECK((found.lift->value == -1 && found.lift->lower == -1));
    CHECK_CLOSE(found.lift->upper, 1 / 0.1 - 1, 1e-4);
    CHECK(!cj::contrast_of({of(0, 1), of(1, 1)}, 1, 0).lift);
    CHECK(cj::contrast_of({of(1, 4), of(1, 2)}, 0, 1, 1).difference == cj::estimate{-0.25, -1, 1});
    std::ostringstream text;
    text << std::setprecision(2) << found;
    CHECK(text.str() == "contrast{difference: -1 [-1, 0.68], lift: -1 [-1, 9]}");
}

TEST_CASE("The ends are those of the guarded arms, for rates and for the same data as scores") {
    inputs random;
    for (int round = 0; round < 20; ++round) {
        const std::int64_t won = 1 + random.whole(40), lost = 1 + random.whole(400);
        const std::int64_t rival_won = 1 + random.whole(400), rival_lost = 1 + random.whole(4000);
        const auto beta = [](std::int64_t a, std::int64_t b) { return cj::beta_distribution<>(double(a), double(b)); };
        const auto worst = beta(won, lost + 1), best = beta(won + 1, lost);
        const auto rivals_worst = beta(rival_won, rival_lost + 1), rivals_best = beta(rival_won + 1, rival_lost);
        const arm_scores scores{{{1, rival_won}, {0, rival_lost}}, {{1, won}, {0, lost}}};
        const arm_trials rates{of(rival_won, rival_won + rival_lost), of(won, won + lost)};
        for (const cj::contrast& found : {contrast_of(rates, 1, 0), contrast_of(scores, 1, 0)}) {
            CHECK_CLOSE(probability_greater(worst, rivals_best, found.difference.lower), 0.975, 1e-5);
            CHECK_CLOSE(probability_greater(best, rivals_worst, found.difference.upper), 0.025, 2e-4);
            CHECK_CLOSE(probability_lift_above(worst, rivals_best, found.lift->lower), 0.975, 1e-5);
            CHECK_CLOSE(probability_lift_above(best, rivals_worst, found.lift->upper), 0.025, 2e-4);
            CHECK((found.difference.lower > 0) == (clear_winner(rates, cj::looks::one) == 1U));
        }
    }
}

TEST_CASE("A stratum weighs n1 n2 / (n1 + n2), and one that lacks either arm does not count") {
    const std::vector<arm_trials> days{
        {of(100, 1000), of(150, 1000), {}}, {of(2, 2), of(600, 6000), {}}, {of(7, 50), {}, of(14, 50)}};
    const double stray = 2.0 * 6000 / 6002;
    const cj::contrast found = contrast_of(days, 1, 0);
    CHECK_CLOSE(found.difference.value, (500 * 0.05 - stray * 0.9) / (500 + stray), 1e-13);
    CHECK_CLOSE(found.lift->value, (500 * 0.15 + stray * 0.1) / (500 * 0.1 + stray) - 1, 1e-13);
    CHECK(contrast_of(days, 2, 0) == cj::contrast_of({of(7, 50), of(14, 50)}, 1, 0));
    CHECK_REFUSED("arms 1 and 2 cannot be compared, since no stratum has data of both", contrast_of(days, 1, 2));
    CHECK_REFUSED("one of them has no data", contrast_of(days[0], 2, 0));
    CHECK_REFUSED("arm and rival must differ", contrast_of(days, 1, 1));
    CHECK_REFUSED("rival must be below 3", contrast_of(days, 1, 3));
    CHECK_REFUSED("arm must not be negative", contrast_of(days, -1, 0));
    CHECK_REFUSED("mass", contrast_of(days, 1, 0, 95));
}

TEST_CASE("Strata of unlike rates give the interval of their own variances") {
    const std::vector<arm_trials> days{{of(10'000, 1'000'000), of(1100, 100'000)},
                                       {of(90'000, 100'000), of(910'000, 1'000'000)}};
    const double variance = (0.01 * 0.99 / 1e6 + 0.011 * 0.989 / 1e5 + 0.9 * 0.1 / 1e5 + 0.91 * 0.09 / 1e6) / 4;
    const cj::estimate found = contrast_of(days, 1, 0).difference;
    CHECK_CLOSE(found.upper - found.lower, 2 * 1.959964 * std::sqrt(variance), 0.01);
}

TEST_CASE("Levels that differ between strata are no noise, however thin the strata or unlike their spreads") {
    std::mt19937_64 engine(25); // NOLINT(cert-msc*)
    boost::random::normal_distribution<> normal;
    struct design {
        int strata;
        std::array<int, 2> sizes; // of the first arm in the odd strata, and of the rest
        double odd_spread;
    };
    for (const auto& [count, sizes, odd_spread] : {design{4000, {1, 1}, 1}, design{2, {500, 20'000}, 5}}) {
        std::vector<arm_scores> markets(static_cast<std::size_t>(count), arm_scores(2));
        double weight = 0;
        double variance = 0;
        for (std::size_t k = 0; k < markets.size(); ++k) {
            const double spread = k % 2 == 1 ? odd_spread : 1;
            const std::array n{sizes[k % 2 == 1 ? 0 : 1], k % 2 == 1 ? sizes[1] : sizes[0]};
            for (const std::size_t arm : {0U, 1U})
                for (int i = 0; i < n[arm]; ++i) markets[k][arm].observe(100.0 * double(k) + spread * normal(engine));
            weight += 1.0 * n[0] * n[1] / (n[0] + n[1]);
            variance += 1.0 * n[0] * n[1] / (n[0] + n[1]) * spread * spread;
        }
        const cj::contrast found = contrast_of(markets, 1, 0);
        const double width = (found.difference.upper - found.difference.lower) / (3.92 * std::sqrt(variance) / weight);
        CHECK((width > 0.97 && width < 1.35));
        CHECK(holds(found.difference, 0));
        CHECK(!found.lift); // some scores are negative
        // The first arm's own mean rests on its few and varied scores.
        const cj::estimate level = arm_means(markets)[0];
        if (count == 2) CHECK(level.upper - level.lower > 0.97 * 3.92 * odd_spread / std::sqrt(sizes[0]) / 2);
    }
}

TEST_CASE("Amounts that are mostly 0 have a lift over strata, and its interval holds") {
    std::mt19937_64 engine(25); // NOLINT(cert-msc*)
    int held = 0;
    for (int run = 0; run < 20; ++run) {
        std::vector<arm_scores> days;
        for (const double level : {1, 30})
            days.push_back({revenue_source("", 0.1, 1, level).draw(100, engine),
                            revenue_source("", 0.15, 1, level).draw(run % 2 == 0 ? 300 : 5, engine)});
        const cj::contrast found = contrast_of(days, 1, 0);
        CHECK((found.lift->value > 0) == (found.difference.value > 0));
        held += holds(*found.lift, 0.5) ? 1 : 0;
    }
    CHECK(held >= 18);
}

TEST_CASE("Standardised trials keep each arm's lift over the control, and drop nothing in silence") {
    std::vector<arm_trials> days(3, {of(100'000, 1'000'000), of(120'000, 1'000'000), {}, {}});
    days.push_back({of(12'500, 100'000), of(11'000, 100'000), of(2000, 100'000), {}});
    const arm_trials arms = cj::standardised_trials(days);
    CHECK_CLOSE(rate_of(arms[0]), 312.5 / 3100, 1e-6);
    CHECK_CLOSE(rate_of(arms[1]), 371.0 / 3100, 1e-6);
    CHECK_CLOSE(double(arms[1].total()), 3.1e6, 1e-3);
    CHECK_CLOSE(rate_of(arms[2]) / rate_of(arms[0]), 2000.0 / 12'500, 1e-4);
    CHECK_CLOSE(1 / double(arms[2].total()), 2 / 1e5 - 1 / 3.1e6, 1e-3); // the control was as little known that day
    CHECK(arms[3] == cj::trials());
    CHECK(comparable_share(days) == 1);
    CHECK_CLOSE(comparable_share(days, 2), 3.0 / 63, 1e-15);
    CHECK_REFUSED("where arm 2 meets another, but 4% does", standardised_trials(days, 2));
    days.push_back({{}, of(1, 9), {}, of(1, 9)});
    CHECK_REFUSED("arms 3 and 0 cannot be compared", standardised_trials(days, 0));

    // A few trials that carry half of the weight are not made sure by the many beside them.
    const arm_trials uneven = cj::standardised_trials(
        std::vector<arm_trials>{{of(1000, 1'000'000), of(0, 100)}, {of(0, 100), of(1000, 1'000'000)}});
    CHECK(uneven[0].total() < 450);
    CHECK(cj::standardised_trials(std::vector<arm_trials>{{of(3, 7), {}}}) == arm_trials{of(3, 7), {}});
    CHECK_CLOSE(rate_of(cj::standardised_trials(std::vector<arm_trials>{{of(10, 100)}, {of(90, 300)}})[0]), 0.25, 0.01);
}

TEST_CASE("The means and posteriors of scores of 0 and 1 are Clopper and Pearson's, and the uniform prior's") {
    const arm_scores arms{{{1, 5}}, {{0, 9}, {1, 3}}, {}};
    const std::vector<cj::estimate> means = arm_means(arms, 0.9);
    CHECK((means[0].value == 1 && means[0].upper == 1));
    CHECK_CLOSE(means[0].lower, std::pow(0.05, 1.0 / 5), 1e-9);
    CHECK_CLOSE(survival(cj::binomial_distribution(12, means[1].lower), 2), 0.05, 1e-8);
    CHECK_CLOSE(cdf(cj::binomial_distribution(12, means[1].upper), 3), 0.05, 1e-8);
    CHECK(means[2] == cj::estimate{0.5, 0, 1});
    const auto beliefs = arm_posteriors(arms);
    CHECK_CLOSE(cdf(beliefs[0], 0.5), 1.0 / 64, 1e-9);
    CHECK_CLOSE(mean(beliefs[1]), 4.0 / 14, 1e-14);
    CHECK_CLOSE(cdf(beliefs[2], 0.3), 0.3, 1e-9);
    CHECK_REFUSED("some arm must have an observation", arm_means(arm_scores(2)));

    const std::vector<arm_scores> in_turn{{{{10, 5}, {12, 5}}, {{13, 5}, {15, 5}}, {}},
                                          {{{50, 2}, {52, 2}}, {}, {{49, 4}}}};
    const std::vector<cj::estimate> levels = arm_means(in_turn);
    CHECK_CLOSE(levels[1].value - levels[0].value, 3, 1e-13);
    CHECK_CLOSE(levels[2].value - levels[0].value, -2, 1e-13);
}

TEST_CASE("Merging close amounts keeps the mean, and nearly all of the variance") {
    cj::detail::weighted_scores amounts{{0, 50'000}};
    for (int i = 0; i < 5000; ++i) amounts.push_back({std::exp(i / 500.0), std::exp(-i / 400.0)});
    const auto fewer = merged(amounts, 0.1);
    CHECK(fewer.size() < 120);
    CHECK_CLOSE(weight_of(fewer), weight_of(amounts), 1e-12);
    CHECK_CLOSE(mean_of(fewer), mean_of(amounts), 1e-12);
    CHECK_CLOSE(variance_of(fewer), variance_of(amounts), 0.1 * 0.1 / 2);
}
