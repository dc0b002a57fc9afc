// Weighted and fading evidence, the chance of the next draw, and the evidence inside other people's loops.
#include "support/checks.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/posterior.hpp>

#include <list>
#include <numeric>

namespace {

const cj::beta_distribution coin(1, 2);
const cj::trials flips{cj::successes(3), cj::out_of(10)};
const cj::dirichlet_distribution die{1.0, 0.5, 2.0};
const cj::counts rolls{4, 0, 2};

/// 1 / alpha + ... + 1 / (alpha + c - 1), less the same for the totals: the gradient's definition.
double slope_by_sums(double alpha, std::int64_t c, double total, std::int64_t n) {
    double sum = 0;
    for (std::int64_t i = 0; i < n; ++i) sum += (i < c ? 1 / (alpha + double(i)) : 0) - 1 / (total + double(i));
    return sum;
}

} // namespace

TEST_CASE("A weighted observation counts that many times") {
    CHECK(posterior(coin, flips, 0.5) == cj::beta_distribution(2.5, 5.5));
    CHECK(posterior(coin, flips, 2) == posterior(coin, flips + flips));
    CHECK(posterior(coin, flips, 0) == coin);
    CHECK(posterior(die, rolls, 0.25) == cj::dirichlet_distribution{2.0, 0.5, 2.5});
    CHECK(posterior(die, {4, 0, 2}) == cj::dirichlet_distribution{5.0, 0.5, 4.0});
    CHECK(posterior(die, std::list{4, 0, 2}, 2) == posterior(die, rolls + rolls));
    CHECK(posterior(cj::beta_distribution(1.0F, 2.0F), flips, 0.5F).beta() == 5.5F);
}

TEST_CASE("Discounting keeps a share of the evidence") {
    CHECK(discount(cj::beta_distribution(9, 22), coin, 0.25) == cj::beta_distribution(3, 7));
    CHECK(discount(posterior(die, rolls), die, 0.5) == posterior(die, rolls, 0.5));
    CHECK(discount(coin, cj::beta_distribution(9, 22), 0.25) == cj::beta_distribution(7, 17));
    inputs random;
    for (int i = 0; i < 200; ++i) {
        const cj::dirichlet_distribution belief(random.shapes(3, 1e-300, 1e300));
        const cj::dirichlet_distribution prior(random.shapes(3, 1e-300, 1e300));
        REQUIRE(discount(belief, prior, 1) == belief);
        REQUIRE(discount(belief, prior, 0) == prior);
        REQUIRE(discount(prior, prior, random.uniform()) == prior);
    }
}

TEST_CASE("The chance of the next draw needs no posterior") {
    CHECK(predictive_probability(die, rolls, 0) == 5 / 9.5);
    CHECK(predictive_probability(die, rolls, 1) == 0.5 / 9.5);
    CHECK(predictive_probability(coin, flips, true) == 4.0 / 13);
    CHECK(predictive_probability(coin, flips, 0) == 9.0 / 13);
}

TEST_CASE("Forgetting undoes observing") {
    cj::counts seen = rolls;
    seen.observe(1, 3);
    seen.forget(1, 2);
    CHECK(seen == cj::counts{4, 1, 2});
    seen.forget(1);
    CHECK((seen == rolls && seen.total() == 6 && seen.observed() == 2));
    CHECK_REFUSED("counts::forget: cannot take 5 from counts[0] = 4", seen.forget(0, 5));
    CHECK_REFUSED("times must not be negative", seen.forget(0, -1));
    CHECK_REFUSED("category must be below 3", seen.forget(3));
    CHECK(seen == rolls);
}

TEST_CASE("The evidences take any list of integers") {
    const cj::dirichlet_distribution flat{1, 1, 1};
    const auto check = [&](const auto& data) {
        CHECK_CLOSE(log_counts_evidence(flat, data), -std::log(10.0), 1e-14); // one of the 10 ways to split 3 draws
        CHECK_CLOSE(log_sequence_evidence(flat, data), -std::log(30.0), 1e-14);
        CHECK_CLOSE(evidence_gradient(flat, data)[2], 1.5 - 47.0 / 60, 1e-14);
    };
    check(std::array<std::uint8_t, 3>{0, 1, 2});
    check(std::list<std::size_t>{0, 1, 2});
    check(cj::counts{0, 1, 2});
    CHECK_CLOSE(log_counts_evidence(flat, {0, 1, 2}), -std::log(10.0), 1e-14);
}

TEST_CASE("The gradient is a difference of harmonic sums") {
    inputs random;
    for (int i = 0; i < 500; ++i) {
        const std::vector<double> alphas = random.shapes(2, 0.01, 1000);
        const std::vector<std::int64_t> cells = random.wholes(2, i % 2 == 0 ? 3 : 60);
        const auto of_die = evidence_gradient(cj::dirichlet_distribution(alphas), cells);
        const auto of_coin = evidence_gradient(cj::beta_distribution(alphas[0], alphas[1]),
                                               {cj::successes(cells[0]), cj::failures(cells[1])});
        for (std::size_t j = 0; j < 2; ++j) {
            const double want = slope_by_sums(alphas[j], cells[j], alphas[0] + alphas[1], cells[0] + cells[1]);
            REQUIRE(log_error(of_die[j], want) < 1e-13);
            REQUIRE(log_error(of_coin[j], want) < 1e-13);
        }
    }
    CHECK(evidence_gradient(cj::dirichlet_distribution{2.5}, {7}) == std::vector{0.0});
}

TEST_CASE("The gradient of a die of any size is the same from an array and from a linked list") {
    inputs random;
    for (std::size_t i = 0; i < 3000; ++i) {
        const double reach = std::array{10.0, 1e6, 1e14, 1e70}[i % 4];
        const cj::dirichlet_distribution prior(random.shapes(2 + i % 13, 1 / reach, std::min(reach, 1e14)));
        std::vector<std::int64_t> cells(prior.size());
        for (std::int64_t& cell : cells)
            cell = random.uniform() < 0.6 ? 0 : std::int64_t(random.log_uniform(1, std::min(reach, 1e14)));
        const auto in_lanes = evidence_gradient(prior, cells);
        const auto by_cell = evidence_gradient(prior, std::list(cells.begin(), cells.end()));
        const double total = std::accumulate(prior.alphas().begin(), prior.alphas().end(), 0.0);
        const double n = std::accumulate(cells.begin(), cells.end(), 0.0);
        const double of_whole =
            std::max(std::log1p(n / total), std::min(n, 1.0) / total); // at most its digammas' difference
        for (std::size_t j = 0; j < cells.size(); ++j)
            REQUIRE(std::abs(in_lanes[j] - by_cell[j]) <= 5e-15 * (of_whole + std::abs(by_cell[j])));
    }
}

TEST_CASE("The gradient keeps its digits at huge and at tiny shapes") {
    const cj::trials one_each{cj::successes(1), cj::failures(1)};
    const cj::trials one_success{cj::successes(1), cj::failures(0)};
    for (const double a : {1e-300, 1e-8, 0.7, 3.0, 1e4, 1e9, 1e15}) {
        CAPTURE(a);
        // 1/a - 1/2a - 1/(2a + 1), whose terms cancel: the data are just what the prior expects.
        CHECK_CLOSE(evidence_gradient(cj::beta_distribution(a, a), one_each)[0], 1 / (2 * a) / (2 * a + 1), 1e-14);
        const auto slopes = evidence_gradient(cj::beta_distribution(a, 2), one_success);
        CHECK_CLOSE(slopes[0], 2 / a / (a + 2), 1e-14);
        CHECK_CLOSE(slopes[1], -1 / (a + 2), 1e-14);
    }
}

TEST_CASE("Bad weights, factors and counts are named") {
    for (const double weight : {-0.5, inf, not_a_number}) {
        CHECK_REFUSED("posterior: weight must be finite and not negative", posterior(coin, flips, weight));
        CHECK_REFUSED("posterior: weight must be finite and not negative", posterior(die, rolls, weight));
    }
    CHECK_REFUSED("weight must leave the shapes a finite sum", posterior(coin, flips, 1e308));
    CHECK_REFUSED("discount: factor must lie in [0, 1], but is 1.5", discount(coin, coin, 1.5));
    CHECK_REFUSED("discount: factor must lie in [0, 1], but is nan", discount(die, die, not_a_number));
    CHECK_REFUSED("discount: prior must have size 3", discount(die, cj::dirichlet_distribution{1, 1}, 0.5));
    CHECK_REFUSED("category must be below 3", predictive_probability(die, rolls, 3));
    CHECK_REFUSED("data must have size 3", predictive_probability(die, {1, 2}, 0));
    CHECK_REFUSED("success must be below 2", predictive_probability(coin, flips, 2));
    CHECK_REFUSED("log_counts_evidence: data[1] must not be negative", log_counts_evidence(die, std::array{1, -1, 1}));
    CHECK_REFUSED("log_sequence_evidence: data must have size 3", log_sequence_evidence(die, std::array{1, 1}));
    CHECK_REFUSED("evidence_gradient: the total must be at most",
                  evidence_gradient(die, std::vector(3, cj::count::max)));
}
