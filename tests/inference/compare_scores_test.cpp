// Mean scores as arms, against the Beta's comparisons, exact fractions and draws.
#include "support/scores.hpp"

#include <conjugate/inference/compare.hpp>

TEST_CASE("arms with the scores 0 and 1 compare as Betas do") {
    const std::vector<std::array<double, 4>> pairs{
        {3, 7, 5, 4},         {120, 880, 151, 849},    {0.3, 0.12, 3.8, 1.7}, {0.014, 3e6, 0.009, 3e6},
        {1e6, 4, 5e5, 5},     {2, 2, 3e8, 1e8},        {900, 100, 100, 900},  {1e-200, 40, 3e-200, 7},
        {34, 0.15, 32, 0.14}, {5e8, 5e8, 5.001e8, 5e8}};
    for (const auto& [a, b, c, d] : pairs) {
        CAPTURE(a, b, c, d);
        const std::array betas{cj::beta_distribution(a, b), cj::beta_distribution(c, d)};
        const std::array arms{scored({a, b}, {1, 0}), scored({c, d}, {1, 0})};
        for (const std::size_t i : {0U, 1U}) {
            const auto &p = betas[i], &q = betas[1 - i];
            for (const double step : {0.0, -0.06, 1.5}) {
                CHECK(tail_error(probability_greater(arms[i], arms[1 - i], step), probability_greater(p, q, step)) <
                      1e-9);
                CHECK(tail_error(probability_lift_above(arms[i], arms[1 - i], step),
                                 probability_lift_above(p, q, step)) < 1e-9);
            }
            CHECK(tail_error(cj::probability_best(arms)[i], cj::probability_best(betas)[i]) < 1e-9);
            CHECK(tail_error(cj::expected_loss(arms)[i], cj::expected_loss(betas)[i]) < 1e-9);
        }
        if (a < 1) continue;
        CHECK_CLOSE(difference_interval(arms[0], arms[1]).lower, difference_interval(betas[0], betas[1]).lower, 1e-8);
        CHECK_CLOSE(lift_interval(arms[0], arms[1], 0.8).upper, lift_interval(betas[0], betas[1], 0.8).upper, 1e-8);
    }
}

TEST_CASE("a triangle against a flat arm gives exact fractions") {
    // The triangle has the density x on [0, 1] and 2 - x on [1, 2]. It beats a flat arm on [0, 1] with chance
    // 1/3 + 1/2, and falls short of it by the integral of x^2 / 2 times (1 - x).
    const auto triangle = scored({1, 1, 1}, {0, 1, 2});
    const auto flat = scored({1, 1}, {0, 1});
    CHECK_CLOSE(probability_greater(triangle, flat), 5.0 / 6, 1e-10);
    CHECK_CLOSE(probability_greater(triangle, flat, 1), 1.0 / 6, 1e-10);
    CHECK_CLOSE(probability_lift_above(triangle, flat, 1), 0.5, 1e-10);
    CHECK_CLOSE(cj::expected_loss({triangle, flat})[0], 1.0 / 24, 1e-10);
    CHECK_CLOSE(cj::expected_loss({triangle, flat})[1], 13.0 / 24, 1e-10);
    CHECK_CLOSE(cj::probability_best({flat, triangle, flat})[1], 0.75, 1e-10);
    CHECK_CLOSE(difference_interval(triangle, flat, 2.0 / 3).upper, 1, 1e-9);
    CHECK(difference_interval(triangle, flat, 1) == cj::interval<double>{-1, 2});
    CHECK(difference_interval(flat, flat, 0) == cj::interval<double>{0, 0});
    CHECK(lift_interval(scored({1, 1}, {2, 4}), scored({1, 1}, {1, 2}), 1).lower == 0);
    CHECK(lift_interval(triangle, flat, 1) == cj::interval<double>{-1, inf});
    CHECK((probability_greater(flat, triangle, -inf) == 1 && probability_lift_above(flat, triangle, inf) == 0));
}

TEST_CASE("a constant is an arm") {
    const auto half = scored({2}, {0.5});
    const auto ramp = scored({1, 2}, {0, 1}); // its cdf is x^2
    CHECK_CLOSE(probability_greater(half, ramp), 0.25, 1e-10);
    CHECK_CLOSE(probability_greater(ramp, half), 0.75, 1e-10);
    CHECK(probability_greater(half, half) == 0);
    CHECK_CLOSE(cj::probability_best({half, ramp, half})[2], 0.125, 1e-10);
    CHECK(cj::probability_best({half, half}) == doubles{0.5, 0.5});
    CHECK_CLOSE(cj::expected_loss({half, ramp})[1], 1.0 / 24, 1e-10);
    CHECK(cj::expected_loss({half, half}) == doubles{0, 0});
    CHECK_CLOSE(difference_interval(ramp, half, 0.5).lower + 1, 1, 1e-9);
    CHECK(difference_interval(half, half) == cj::interval<double>{0, 0});
    const auto nothing = scored({5}, {0});
    CHECK(lift_interval(nothing, ramp) == cj::interval<double>{-1, -1});
    CHECK(lift_interval(ramp, nothing) == cj::interval<double>{inf, inf});
}

TEST_CASE("on hard dice, one arm or the other is the greater") {
    inputs random;
    const invalid_operations watch;
    for (int trial = 0; trial < 60; ++trial) {
        const doubles scores = hard_scores(random);
        doubles alphas = hard_alphas(random, scores.size(), trial);
        alphas[0] += 1e-4;
        const auto a = scored(alphas, scores);
        for (double& alpha : alphas) alpha *= 1 + random.log_uniform(0.1, 3) / std::sqrt(1 + alpha);
        const auto b = scored(alphas, scores);
        if (variance(a) == 0) continue;
        CAPTURE(trial, a.alphas(), alphas, scores);
        // The first integrates one arm's density, and the second both, and then divides by their sum.
        CHECK(tail_error(probability_greater(a, b), cj::probability_best({a, b})[0]) < 2e-9);
    }
    CHECK(!watch.any());
}

TEST_CASE("an arm ties with itself at the limits of its arguments") {
    const invalid_operations watch;
    for (const doubles& alphas : {doubles{1e-300, 1e-3, 1e-300}, doubles{1, 1e20, 1}, doubles{1e-9, 40, 1e-3}})
        for (const doubles& scores : {doubles{-1e100, 2e70, 1e100}, doubles{1e-100, 2e-100, 3e-100}}) {
            CAPTURE(alphas, scores);
            CHECK_CLOSE(probability_greater(scored(alphas, scores), scored(alphas, scores)), 0.5, 1e-9);
        }
    // A pole whose neighbour is far nearer than the range, and a narrow bulk beside a thin, long tail.
    for (const auto& arm : {scored({1e6, 1, 0.001}, {0, 1, 9e29}), scored({1e19, 1, 0.03}, {0, 1, 1e20}),
                            scored({4.4845e-6, 59859427.6, 1.299638e19}, {4559.8728, 0, 5.301696e-6})})
        CHECK_CLOSE(probability_greater(arm, arm), 0.5, 1e-6);
    // Arms that are narrower than the rounding of their own scores.
    const auto high = scored({6e4, 4e16}, {0, 3e5});
    CHECK_CLOSE(cj::probability_best({scored({4e16, 6e4}, {0, 3e5}), high, high})[1], 0.5, 1e-9);
    // A tiny margin between arms that nearly always round to 0. P(a > x) is 1e-120 log(1 / x).
    const auto idle = scored({1, 1e-120}, {0, 1});
    CHECK_CLOSE(probability_greater(idle, idle, 1e-200), 1e-120 * std::log(1e200), 1e-8);
    CHECK_CLOSE(probability_greater(idle, idle, -1e-300), 1, 1e-9);
    CHECK(difference_interval(idle, idle) == cj::interval<double>{0, 0});
    // No sales yet, under a small prior: the ratio spans most of the doubles.
    const auto [lower, upper] = lift_interval(scored({50, 0.01}, {0, 1}), scored({70, 0.005}, {0, 1}), 0.9);
    const auto want = lift_interval(cj::beta_distribution(0.01, 50), cj::beta_distribution(0.005, 70), 0.9);
    CHECK(lower == want.lower);
    CHECK_CLOSE(upper, want.upper, 1e-6);
    CHECK(!watch.any());
}

TEST_CASE("Thompson draws choose each mean score with its chance of being best") {
    const doubles stars{1, 2, 3, 4, 5};
    const std::vector<std::vector<cj::mean_score_distribution<>>> contests{
        {scored({1, 1, 1, 2, 5}, stars), scored({2, 1, 2, 3, 3}, stars), scored({9}, {4})},
        {scored({1e-4, 3}, {1, 5}), scored({3e-4, 3}, {1, 5})}, // nearly every draw rounds to 5
        {scored({1e-3, 3, 2e-3}, {-1, 0, 1}), scored({1}, {0}), scored({1}, {0})}};
    inputs random;
    constexpr int draws = 20'000;
    for (const auto& arms : contests) {
        doubles shares(arms.size());
        for (int i = 0; i < draws; ++i) shares[cj::thompson_draw(arms, random.engine)] += 1.0 / draws;
        const doubles chances = cj::probability_best(arms);
        for (std::size_t i = 0; i < arms.size(); ++i) CHECK(std::abs(shares[i] - chances[i]) < 2 / std::sqrt(draws));
    }
    CHECK(cj::thompson_draw({scored({1}, {0}), scored({1, 1}, {1, 2})}, random.engine) == 1);
}

TEST_CASE("the chance of the largest share") {
    // Of two, it is a Beta's tail at 1/2.
    const std::vector<std::array<double, 2>> pairs{{398, 409}, {0.3, 2},           {1e-300, 3e-300},   {1e-9, 50},
                                                   {10, 900},  {1e12, 1.00001e12}, {1e20 - 1e10, 1e20}};
    for (const auto& [a, b] : pairs)
        CHECK_CLOSE(probability_largest(cj::dirichlet_distribution{a, b})[0],
                    survival(cj::beta_distribution(a, b), 0.5), 1e-11);
    // A Gamma(2) beats two exponentials with chance 1 - 2 / 2^2 + 1 / 3^2.
    const doubles chances = probability_largest(cj::dirichlet_distribution{1, 2, 1});
    CHECK_CLOSE(chances[1], 11.0 / 18, 1e-13);
    CHECK_CLOSE(chances[2], 7.0 / 36, 1e-13);
    CHECK(probability_largest(cj::dirichlet_distribution{2.5F}) == std::vector{1.0F});
    CHECK_REFUSED("alphas[1] must lie in", probability_largest(cj::dirichlet_distribution{1.0, 1e21}));
}

TEST_CASE("comparisons of mean scores refuse what they cannot answer") {
    const auto lead = scored({4, 5}, {1, -1});
    const auto flat = scored({1, 1}, {0, 1});
    CHECK_REFUSED("a lift needs scores that are not negative, but b has -1", lift_interval(flat, lead));
    CHECK_REFUSED("but a has -1", probability_lift_above(lead, flat, 0));
    CHECK_REFUSED("the alphas of arms[1] must sum to at least 1e-4",
                  cj::expected_loss({flat, scored({1e-6, 1e-6}, {0, 1})}));
    CHECK_REFUSED("arms must have at least one", cj::probability_best(std::vector<cj::mean_score_distribution<>>{}));
    const cj::mean_score_distribution in_floats(cj::dirichlet_distribution{1.0F, 1.0F}, {0, 1});
    CHECK(probability_greater(in_floats, in_floats, 0.5F) == 0.125F);
}
