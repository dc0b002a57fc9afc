// The mean score, against the Beta, exact B-splines and integrals over the simplex.
#include "support/checks.hpp"
#include "support/integration.hpp"
#include "support/scores.hpp"

#include <conjugate/print.hpp>
#include <conjugate/random/sample.hpp>

#include <numeric>
#include <sstream>

namespace {

/// P(S > t) for whole alphas: the divided difference of (x - t)_+^(n - 1) over n knots, each score alpha times. De
/// Boor's recurrence gives it by weighted means alone, so nothing cancels.
double spline_tail(const std::vector<int>& alphas, const doubles& rising_scores, double t) {
    doubles knots;
    for (std::size_t i = 0; i < alphas.size(); ++i) knots.insert(knots.end(), std::size_t(alphas[i]), rising_scores[i]);
    doubles tails;
    for (const double knot : knots) tails.push_back(knot > t ? 1 : 0);
    for (std::size_t span = 1; span < knots.size(); ++span)
        for (std::size_t i = 0; i + span < knots.size(); ++i) {
            const double low = knots[i];
            const double high = knots[i + span];
            if (low <= t && t < high) tails[i] = ((high - t) * tails[i + 1] + (t - low) * tails[i]) / (high - low);
        }
    return tails[0];
}

doubles negatives(doubles values) {
    for (double& value : values) value = -value;
    return values;
}

} // namespace

TEST_CASE("a mean of the scores 0 and 1 is a Beta") {
    const doubles shapes{1e-300, 1e-12, 1e-3, 0.02, 0.5, 1, 5.6, 244, 1e6, 1e9};
    for (const double a : shapes)
        for (const double b : shapes) {
            const cj::beta_distribution beta(a, b);
            const auto d = scored({a, b}, {1, 0});
            CAPTURE(a, b);
            CHECK_CLOSE(mean(d), mean(beta), 1e-14);
            if (variance(beta) > 1e-290) CHECK_CLOSE(variance(d), variance(beta), 1e-13);
            doubles points{1e-250, 1e-20, 0.3, 1 - 1e-12};
            for (const double z : {-35.0, -6.0, -0.3, 0.0, 1.0, 12.0, 35.0})
                points.push_back(mean(beta) + z * std::sqrt(variance(beta)));
            for (const double x : points) {
                CAPTURE(x);
                if (x > 0 && x < 1e-250) continue;
                CHECK(tail_error(cdf(d, x), cdf(beta, x)) < 1e-9);
                CHECK(tail_error(survival(d, x), survival(beta, x)) < 1e-9);
            }
            if (std::min(a, b) < 0.02) continue;
            for (const double p : {1e-4, 0.025, 0.5, 0.999}) CHECK_CLOSE(quantile(d, p), quantile(beta, p), 1e-8);
        }
}

TEST_CASE("with whole alphas, a mean score is a B-spline") {
    inputs random;
    double worst = 0;
    double least = 1;
    for (int trial = 0; trial < 600; ++trial) {
        std::vector<int> alphas(2 + random.index(7));
        doubles scores;
        for (int& alpha : alphas) {
            alpha = int(random.log_uniform(1, trial % 3 == 0 ? 4 : 150));
            scores.push_back((scores.empty() ? -5 : scores.back()) + random.log_uniform(0.01, 10));
        }
        const auto d = scored({alphas.begin(), alphas.end()}, scores);
        const double anywhere = scores.back() - (scores.back() - scores.front()) * random.log_uniform(1e-3, 1);
        for (const double t : {anywhere, mean(d), scores[scores.size() / 2]}) {
            const double want = spline_tail(alphas, scores, t);
            worst = std::max({worst, tail_error(survival(d, t), want),
                              tail_error(cdf(scored(d.alphas(), negatives(scores)), -t), want)});
            if (want > 1e-290) least = std::min(least, want);
        }
    }
    CAPTURE(worst, least);
    CHECK(worst < 1e-11);
    CHECK(least < 1e-280);
}

TEST_CASE("a mean score's tail is the Dirichlet's mass beyond a plane") {
    // With scores 0, 1 and 4, S > t >= 1 is the triangle with corners (0, 0, 1) and two points on the edges from it.
    for (const doubles& alphas : {doubles{0.74, 1.35, 2.12}, doubles{7.5, 0.6, 0.9}, doubles{0.5, 0.5, 0.5}})
        for (const double t : {1.5, 3.9}) {
            const cj::dirichlet_distribution die(alphas);
            const double first = (4 - t) / 4;
            const double second = (4 - t) / 3;
            const double mass = simplex_integral(3, [&](const doubles& w) {
                return first * second * pdf(die, {first * w[0], second * w[1], 1 - first * w[0] - second * w[1]});
            });
            CHECK_CLOSE(survival(scored(alphas, {0, 1, 4}), t), mass, 1e-9);
        }
}

TEST_CASE("a score that was never seen decides the far tail, however small its prior") {
    // Past the other scores, and to first order in a tiny alpha, the contour closes on the real axis from t to 9.
    const double first_order =
        integral_to(6.5, [](double v) { return std::pow(v / (v + 1.5), 30) * std::pow(v / (v + 0.5), 12) / v; });
    for (const double alpha : {1e-13, 1e-100, 1e-250})
        CHECK_CLOSE(survival(scored({30, 12, alpha}, {1, 2, 9}), 2.5), alpha * first_order, 1e-10);

    // Three such scores, far apart in their alphas, each add their own part.
    const auto with = [](double a, double b, double c) {
        return survival(scored({3000, 1200, a, b, c}, {1, 2, 3, 9, 1e4}), 1.4);
    };
    const double none = 1e-300;
    CHECK_CLOSE(with(1e-12, 1e-30, 1e-58),
                with(1e-12, none, none) + with(none, 1e-30, none) + with(none, none, 1e-58) -
                    2 * with(none, none, none),
                1e-10);
}

TEST_CASE("however near an inner score, the mass in between is a power of the distance") {
    // By symmetry, half lies above 0. The other alphas sum to 0.004.
    const auto d = scored({0.002, 5, 0.002}, {-1, 0, 1});
    CHECK_CLOSE(cdf(d, 1e-295) - 0.5, (cdf(d, 1e-45) - 0.5) / 10, 1e-10);
}

TEST_CASE("two scores within rounding of the point count as one") {
    const auto d = scored({20, 1e-47, 1e-127, 1e-102}, {3e-15, 3.00001e-15, 4000, -2000});
    CHECK(std::abs(median(d)) < 1e-12);
}

TEST_CASE("equal scores merge, and one score is a constant") {
    const auto split = scored({1, 2.5, 0.5, 3}, {-2, 7, -2, 0});
    const auto merged = scored({1.5, 3, 2.5}, {-2, 0, 7});
    CHECK(cdf(split, 1.0) == cdf(merged, 1.0));
    CHECK(split != merged);
    CHECK(split == scored({1, 2.5, 0.5, 3}, {-2, 7, -2, 0}));
    CHECK_CLOSE(mean(merged), 14.5 / 7, 1e-15);
    CHECK_CLOSE(variance(merged), (128.5 / 7 - 14.5 * 14.5 / 49) / 8, 1e-14);
    CHECK(equal_tailed_interval(merged, 1) == cj::interval<double>{-2, 7});
    CHECK((cdf(merged, -inf) == 0 && cdf(merged, -2) == 0 && cdf(merged, 7) == 1 && survival(merged, inf) == 0));

    inputs random;
    for (const auto& fixed : {scored({3}, {0.1}), scored({1, 2, 4}, {0.1, 0.1, 0.1})}) {
        CHECK((mean(fixed) == 0.1 && variance(fixed) == 0 && sample(fixed, random.engine) == 0.1));
        CHECK((cdf(fixed, 0.1) == 1 && survival(fixed, 0.1) == 0 && cdf(fixed, 0.09) == 0));
        CHECK(equal_tailed_interval(fixed) == cj::interval<double>{0.1, 0.1});
    }
}

TEST_CASE("100,000 scores in two tight clusters are a Beta") {
    doubles scores(100'000);
    for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = (i % 4 == 0 ? 1 : 0) + 0x1p-52 * double(i);
    const double shift = 0x1p-52 * 50'000; // their mean distance from 0 or 1
    for (const double alpha : {1e-4, 2.0}) {
        const auto d = scored(doubles(scores.size(), alpha), scores);
        const cj::beta_distribution beta(25'000 * alpha, 75'000 * alpha);
        const double x = quantile(beta, 1e-12);
        CHECK_CLOSE(cdf(d, x + shift), 1e-12, 1e-8);
        CHECK_CLOSE(quantile(d, 0.975) - shift, quantile(beta, 0.975), 1e-10);
    }
}

TEST_CASE("on hard dice, the tails obey the law of one more roll, and the quantiles invert them") {
    inputs random;
    const invalid_operations watch;
    double worst = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const doubles scores = hard_scores(random);
        const auto d = scored(hard_alphas(random, scores.size(), trial), scores);
        const auto [lowest, highest] = equal_tailed_interval(d, 1);
        const double t = std::array{lowest + (highest - lowest) * random.log_uniform(1e-3, 1),
                                    mean(d) + std::sqrt(variance(d)) * (random.log_uniform(1, 40) - 4),
                                    scores[0] + random.log_uniform(1e-12, 1), scores[0]}[random.index(4)];
        CAPTURE(trial, d.alphas(), scores, t);

        // A prior is the mixture of its posteriors.
        const double total = std::accumulate(d.alphas().begin(), d.alphas().end(), 0.0);
        double below = 0;
        double above = 0;
        for (std::size_t i = 0; i < scores.size(); ++i) {
            doubles rolled = d.alphas();
            rolled[i] += 1;
            below += d.alphas()[i] / total * cdf(scored(rolled, scores), t);
            above += d.alphas()[i] / total * survival(scored(rolled, scores), t);
        }
        const double p = cdf(d, t);
        const double error = std::max(tail_error(p, below), tail_error(survival(d, t), above));
        worst = std::max(worst, error);
        CHECK(error < 1e-9);

        const double x = quantile(d, p);
        const double rounding = 1e-14 * std::max(-lowest, highest);
        if (p > 1e-290) CHECK((cdf(d, x - rounding) <= p * (1 + 1e-7) && cdf(d, x + rounding) >= p * (1 - 1e-7)));
    }
    CAPTURE(worst);
    CHECK(!watch.any());
}

TEST_CASE("a mean score answers at the limits of its arguments") {
    const invalid_operations watch;
    for (const double a : {1e-300, 1.0, 1e20})
        for (const double b : {1e-300, 1e-3, 1e20})
            for (const doubles& scores : {doubles{-1e100, 0, 1e100}, doubles{0, 2e70, 1e100},
                                          doubles{1e-100, 2e-100, 3e-100}, doubles{1, 1 + 0x1p-52, 1 + 0x1p-51}}) {
                const auto d = scored({a, b, a}, scores);
                CAPTURE(a, b, scores);
                const auto [lower, upper] = equal_tailed_interval(d);
                CHECK((scores[0] <= lower && lower <= upper && upper <= scores[2] && std::isfinite(variance(d))));
                for (const double x : {lower, mean(d), scores[1]}) CHECK_CLOSE(cdf(d, x) + survival(d, x), 1, 1e-12);
            }
    CHECK(!watch.any());
}

TEST_CASE("draws of a mean score follow its cdf") {
    const auto d = scored({0.7, 2, 1, 6}, {5, -1, 2, 3});
    const auto [lower, upper] = equal_tailed_interval(d, 0.8);
    inputs random;
    std::array<double, 2> outside{};
    for (int i = 0; i < 40'000; ++i) {
        const double x = sample(d, random.engine);
        outside[0] += x < lower ? 1 : 0;
        outside[1] += x > upper ? 1 : 0;
    }
    for (const double count : outside) CHECK(std::abs(count - 4000) < 4 * 60);
}

TEST_CASE("a mean score keeps its value when moved from, works in floats, and refuses bad arguments") {
    cj::mean_score_distribution d(cj::dirichlet_distribution{1.0F, 3.0F}, std::array{2, 4});
    const auto taken = std::move(d);
    CHECK(d == taken); // NOLINT(bugprone-use-after-move)
    CHECK(cdf(taken, 3) == 0.125F);
    std::ostringstream text;
    text << taken;
    CHECK(text.str() == "mean_score_distribution({1, 3}, {2, 4})");

    CHECK_REFUSED("scores must have size 2, but has size 3", scored({1, 1}, {1, 2, 3}));
    for (const double bad : {inf, -inf, not_a_number, 1e200, 1e-200})
        CHECK_REFUSED("scores[1] must be finite", scored({1, 1}, {1, bad}));
    CHECK_REFUSED("scores[1] must be 0 or within a factor of 1e30", scored({1e6, 1, 0.001}, {0, 1, 1e40}));
    CHECK_REFUSED("alphas[0] must lie in [1e-300, 1e20]", scored({1e21, 1}, {1, 2}));
    CHECK_REFUSED("x must be a number", cdf(scored({1, 1}, {1, 2}), not_a_number));
    CHECK_REFUSED("x must be a number", survival(scored({1, 1}, {1, 2}), not_a_number));
    CHECK_REFUSED("p must lie in [0, 1]", quantile(taken, 2));
    CHECK_REFUSED("mass must lie in [0, 1]", equal_tailed_interval(taken, -1));
}
