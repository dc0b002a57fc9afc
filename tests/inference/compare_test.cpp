#include "support/checks.hpp"
#include "support/goodness_of_fit.hpp"
#include "support/integration.hpp"

#include <conjugate/inference/compare.hpp>

namespace {

using arm = cj::beta_distribution<double>;

/// P(p > q) as a finite sum, which holds when p's alpha is whole.
double summed_chance(const arm& p, const arm& q) {
    double sum = 0;
    for (int i = 0; i < p.alpha(); ++i)
        sum += std::exp(cj::log_beta(q.alpha() + i, q.beta() + p.beta()) - std::log(p.beta() + i) -
                        cj::log_beta(1 + i, p.beta()) - cj::log_beta(q.alpha(), q.beta()));
    return sum;
}

} // namespace

TEST_CASE("probability_greater matches the finite sum, down to tiny probabilities") {
    inputs random;
    for (int round = 0; round < 300; ++round) {
        const std::vector<double> shapes = random.shapes(4, round % 2 == 0 ? 1e-3 : 1, 3000);
        const arm p(std::ceil(shapes[0]), shapes[1]);
        const arm q(shapes[2], shapes[3]);
        CAPTURE(shapes);
        if (const double want = summed_chance(p, q); want > 1e-280) {
            CHECK_CLOSE(probability_greater(p, q), want, 1e-11);
            CHECK_CLOSE(cj::probability_best({q, p})[1], want, 1e-11);
        }
    }
}

TEST_CASE("Identical arms are equally likely to be best, at any shapes") {
    const double a = GENERATE(1e-300, 1e-4, 0.5, 3.5, 1e6, 1e15, 5e19);
    const arm same(a, GENERATE(1e-100, 0.5, 9e6, 1e15, 1e20));
    CAPTURE(a, same.beta());
    CHECK_CLOSE(probability_greater(same, same), 0.5, 1e-11);
}

TEST_CASE("Arms of shape 1e20 differ as normal ones do") {
    // Their skews cancel, so the difference is normal to within 1e-20.
    const double shift = 0x1p33;
    const double z = 2 * shift / std::sqrt(2 * 1e20 * 0.25 * 0.75);
    const arm ahead(2.5e19 + shift, 7.5e19 - shift);
    const arm behind(2.5e19 - shift, 7.5e19 + shift);
    CHECK_CLOSE(probability_greater(behind, ahead), std::erfc(z / std::sqrt(2)) / 2, 1e-11);
    CHECK_CLOSE(probability_greater(ahead, behind, 2 * shift / 1e20), 0.5, 1e-11);
}

TEST_CASE("Six identical arms share what a seventh leaves them") {
    // A flat arm beats the best of the others with chance 1 - E[their maximum], and that maximum is Beta(6 a, 1).
    const double a = GENERATE(1e-4, 0.5, 3.5, 1e6);
    std::vector arms(6, arm(a, 1));
    arms.emplace_back(1, 1);
    const std::vector<double> chances = probability_best(arms);
    CHECK_CLOSE(chances[3], a / (6 * a + 1), 1e-12);
    CHECK_CLOSE(chances[6], 1 / (6 * a + 1), 1e-12);
}

TEST_CASE("A tiny chance survives shapes so small that the density underflows") {
    // Each arm is all but certainly at an end: at 1 with odds alpha to beta, and nearer to it by its smaller beta.
    CHECK_CLOSE(probability_greater(arm(1e-298, 1e-160), arm(1e-85, 1e-195)), 1e-138 * 1e-35, 1e-11);
}

TEST_CASE("Arms whose cdfs are powers have exact chances and losses") {
    // The best of the Beta(a_i, 1) is Beta(sum a, 1), and is arm i with chance a_i / sum a.
    const std::vector<double> shapes =
        inputs().shapes(GENERATE(1U, 2U, 100U), GENERATE(1e-200, 0.1), GENERATE(10.0, 1e15));
    std::vector<arm> arms;
    double total = 0;
    for (const double a : shapes) total += arms.emplace_back(a, 1).alpha();
    const std::vector<double> chances = probability_best(arms);
    const std::vector<double> losses = expected_loss(arms);
    for (std::size_t i = 0; i < arms.size(); ++i) {
        double others = 0;
        for (std::size_t j = 0; j < arms.size(); ++j) others += j == i ? 0 : shapes[j];
        CHECK_CLOSE(chances[i], shapes[i] / total, 1e-12);
        CHECK_CLOSE(losses[i], others / (total + 1) / (shapes[i] + 1), 1e-12);
    }
}

TEST_CASE("Chances and losses of several arms are their integrals") {
    const std::vector<arm> arms{{2.5, 7}, {GENERATE(0.6, 1.2), 1.5}, {30, 80}}; // by each rule
    const auto all_below = [&](double x) { return cdf(arms[0], x) * cdf(arms[1], x) * cdf(arms[2], x); };
    const double best_rate = unit_integral([&](double x, double) { return 1 - all_below(x); });
    for (std::size_t i = 0; i < 3; ++i) {
        const auto wins = [&](double x, double) {
            return pdf(arms[i], x) * cdf(arms[(i + 1) % 3], x) * cdf(arms[(i + 2) % 3], x);
        };
        CHECK_CLOSE(probability_best(arms)[i], unit_integral(wins), 1e-11);
        CHECK_CLOSE(expected_loss(arms)[i], best_rate - mean(arms[i]), 1e-11);
    }
    const std::vector<arm> apart{{1e7, 9e7}, {5e7, 5e7}, {1, 1}};
    CHECK(probability_best(apart)[0] == 0);
    CHECK_CLOSE(probability_best(apart)[2], 0.5, 1e-12);
    CHECK_CLOSE(expected_loss(apart)[1], (0.25 + variance(apart[1])) / 2, 1e-12);
}

TEST_CASE("A margin shifts the comparison") {
    const arm flat(1, 1);
    for (const double margin : {1e-9, 0.3, 1 - 1e-9}) {
        CHECK_CLOSE(probability_greater(flat, flat, margin), (1 - margin) * (1 - margin) / 2, 1e-12);
        CHECK_CLOSE(probability_greater(flat, flat, -margin), 1 - (1 - margin) * (1 - margin) / 2, 1e-12);
        // Against a flat arm, the chance is the mean of 1 - margin - x, where positive.
        CHECK_CLOSE(probability_greater(flat, arm(0.01, 1), margin), std::pow(1 - margin, 1.01) / 1.01, 1e-12);
    }
    CHECK_CLOSE(probability_greater(flat, arm(2e12, 8e12), 0.5), 0.3, 1e-12);
    CHECK((probability_greater(flat, flat, 1) == 0 && probability_greater(flat, flat, -inf) == 1));

    inputs random;
    for (int round = 0; round < 400; ++round) {
        const std::vector<double> shapes = random.shapes(4, round % 4 == 0 ? 1e-8 : 0.1, round % 3 == 0 ? 1e12 : 1e3);
        const arm p(shapes[0], shapes[1]);
        const arm q(shapes[2], shapes[3]);
        const double margin = (round % 2 == 0 ? mean(p) - mean(q) : random.log_uniform(1e-20, 1));
        CAPTURE(shapes, margin);
        CHECK_CLOSE(probability_greater(p, q, margin) + probability_greater(q, p, -margin), 1, 1e-11);
    }
}

TEST_CASE("The fast paths agree with the adaptive rule, down to tiny probabilities") {
    namespace detail = cj::detail;
    inputs random;
    int fast = 0;
    for (int round = 0; round < 600; ++round) {
        const std::vector<double> shapes = random.shapes(4, 1, round % 3 == 0 ? 30 : round % 3 == 1 ? 3e3 : 4e11);
        const arm p(shapes[0], shapes[1]);
        const arm q(shapes[2], shapes[3]);
        const double deviations = (2 * random.uniform() - 1) * (round % 2 == 0 ? 3 : 30);
        const double margin =
            round % 5 == 0 ? 0 : mean(p) - mean(q) + deviations * std::sqrt(variance(p) + variance(q));
        if (std::abs(margin) >= 1) continue;
        const std::array arms{
            detail::windowed_arm(detail::cache(p).density(), std::max(margin, 0.0), std::max(-margin, 0.0)),
            detail::windowed_arm(detail::cache(q).density(), std::max(-margin, 0.0), std::max(margin, 0.0))};
        const double want = detail::chance_among_any(arms);
        CAPTURE(shapes, margin);
        if (want > 1e-280) CHECK_CLOSE(probability_greater(p, q, margin), want, 1e-11);
        if (detail::chance_among_bells(arms)) ++fast;
    }
    CHECK(fast > 300);
}

TEST_CASE("Arms that are far apart, or of unlike size, are summed and not integrated") {
    namespace detail = cj::detail;
    for (const auto& [p, q] : {std::pair<arm, arm>{{12390.5, 246416}, {16510.5, 209750}},
                               {{34.5, 1263.5}, {0.5, 26.5}},
                               {{1534.5, 584.5}, {1839.5, 0.5}},
                               {{437656, 609880}, {1833950, 955610}}}) {
        for (const auto& [first, second] : {std::pair{p, q}, {q, p}}) {
            const detail::beta_density a = detail::cache(first).density();
            const detail::beta_density b = detail::cache(second).density();
            const double want = detail::chance_among_any(std::array{detail::windowed_arm(a), detail::windowed_arm(b)});
            CHECK_CLOSE(detail::chance_by_sum(a, b).value_or(-1), want, 1e-11);
        }
    }
}

TEST_CASE("A margin that cuts one arm in two, where the other ends") {
    // From mpmath, at 30 digits.
    CHECK_CLOSE(probability_greater(arm(2032, 1256), arm(129, 1), -0.375), 0.49487939959637943, 1e-12);
}

TEST_CASE("The interval of a difference leaves equal tails") {
    const auto triangle = difference_interval(arm(1, 1), arm(1, 1), 0.9);
    CHECK_CLOSE(triangle.upper, 1 - std::sqrt(0.1), 1e-12);
    CHECK_CLOSE(triangle.lower, std::sqrt(0.1) - 1, 1e-12);
    for (const auto& [p, q] : {std::pair{arm(204, 123), arm(119, 168)}, std::pair{arm(3, 1e10), arm(0.5, 2e9)}}) {
        const auto [lower, upper] = difference_interval(p, q, 0.95);
        CHECK_CLOSE(probability_greater(p, q, upper), 0.025, 1e-10);
        CHECK_CLOSE(probability_greater(p, q, lower), 0.975, 1e-10);
    }
    CHECK(difference_interval(arm(2, 3), arm(4, 5), 1) == cj::interval<double>{-1, 1});
}

TEST_CASE("Thompson draws follow the chances of being best") {
    const auto arms = GENERATE(std::vector<arm>{{3, 5}, {30, 50}, {1, 2}}, std::vector<arm>{{1e-9, 1}, {3e-9, 1}},
                               std::vector<arm>{{1, 1e-9}, {1, 3e-9}});
    const std::vector<double> chances = probability_best(arms);
    std::mt19937 engine(1);
    CHECK(chi_square(
              50'000, [&] { return thompson_draw(arms, engine); }, [&](std::size_t i) { return chances[i]; }) <
          chi_square_limit);
}

TEST_CASE("Comparisons refuse bad arguments") {
    const std::vector<arm> none;
    std::mt19937 engine(1);
    CHECK_REFUSED("probability_best: arms must have at least one element", probability_best(none));
    CHECK_REFUSED("expected_loss: arms must have at least one element", expected_loss(none));
    CHECK_REFUSED("thompson_draw: arms must have at least one element", thompson_draw(none, engine));
    CHECK_REFUSED("the shapes of arms[1] must lie in [1e-300, 1e20], but one is 1e+30",
                  cj::probability_best({arm(1, 1), arm(1, 1e30)}));
    CHECK_REFUSED("margin must be a number", probability_greater(arm(1, 1), arm(1, 1), not_a_number));
    CHECK_REFUSED("mass must lie in [0, 1], but is 95", difference_interval(arm(1, 1), arm(1, 1), 95));
}
