#include "support/checks.hpp"
#include "support/flush_to_zero.hpp"
#include "support/integration.hpp"
#include "support/tables.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/heterogeneity.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>

#include <numbers>

using cj::evidence, cj::failures, cj::out_of, cj::successes;

namespace {

/// The mean of the likelihood of `data` under a density proportional to the monomial with these powers.
double averaged(std::vector<double> powers, const std::vector<double>& data) {
    const auto area = [&] {
        return simplex_integral(powers.size(), [&](const auto& x) { return monomial(x, powers); });
    };
    const double normaliser = area();
    for (std::size_t i = 0; i < data.size(); ++i) powers[i] += data[i];
    return area() / normaliser;
}

} // namespace

TEST_CASE("Three heads in three tosses, and the counts 3, 2, 1") {
    const cj::trials heads{successes(3), failures(0)};
    CHECK(cj::maximum_likelihood(heads).p() == 1);
    CHECK(predictive(posterior(cj::beta_distribution(1, 1), heads)).p() == 0.8);
    CHECK(log_likelihood(cj::bernoulli_distribution(1), heads) == 0);
    CHECK(log_likelihood(cj::bernoulli_distribution(0), heads) == -inf);

    const cj::counts rolls{3, 2, 1};
    const auto after = posterior(cj::dirichlet_distribution<>::symmetric(3, 1), rolls);
    CHECK_CLOSE(pdf(after, {0.5, 0.3, 0.2}), 7.56, 1e-14);
    CHECK_CLOSE(cj::maximum_likelihood(rolls).probabilities()[1], 1.0 / 3, 1e-15);
    CHECK_CLOSE(pdf(predictive(after), 0), 4.0 / 9, 1e-15);
    CHECK_CLOSE(pdf(predictive(after, 2), {1, 1, 0}), 2 * 4.0 / 9 * 3 / 10, 1e-14);
    CHECK_CLOSE(marginal_likelihood_ratio(rolls, 5, evidence::replicate), 3.0 / 8, 1e-14);
    CHECK_CLOSE(marginal_likelihood_ratio(rolls, 5, evidence::labelled), 2.0 / 15, 1e-14);
    CHECK_CLOSE(marginal_likelihood_ratio(rolls, 5, evidence::unlabelled), 4.0 / 3, 1e-14);
    CHECK_CLOSE(marginal_likelihood_ratio(1'000'000'000'000'000, 3, 5, evidence::replicate), 0.25, 1e-14);
}

TEST_CASE("The predictive probability and both evidences are integrals") {
    const double a = GENERATE(0.4, 3.0);
    const cj::beta_distribution coin(a, 0.7);
    const cj::trials data{successes(2), out_of(7)};
    CHECK_CLOSE(predictive(posterior(coin, data)).p(), averaged({a + 1, 4.7}, {1, 0}), 1e-10);
    CHECK_CLOSE(std::exp(log_sequence_evidence(coin, data)), averaged({a - 1, -0.3}, {2, 5}), 1e-10);
    CHECK_CLOSE(std::exp(log_counts_evidence(coin, data)), 21 * averaged({a - 1, -0.3}, {2, 5}), 1e-10);
    CHECK_CLOSE(pdf(predictive(coin, 7), 2), 21 * averaged({a - 1, -0.3}, {2, 5}), 1e-10);

    const cj::dirichlet_distribution die{a, 0.7, 2.0};
    const double chance = averaged({a - 1, -0.3, 1}, {3, 0, 2});
    CHECK_CLOSE(std::exp(log_sequence_evidence(die, {3, 0, 2})), chance, 1e-10);
    CHECK_CLOSE(std::exp(log_counts_evidence(die, {3, 0, 2})), 10 * chance, 1e-10);
}

TEST_CASE("Each kind of ratio is a quotient of simplex integrals") {
    const double alpha = GENERATE(0.7, 1.0, 2.5);
    const std::size_t assumed = alpha < 1 ? 4 : 3;
    const std::vector<double> data{3, 2};
    const auto chance = [&](std::size_t categories, double updates) {
        std::vector<double> powers(categories, alpha - 1);
        for (std::size_t i = 0; i < data.size(); ++i) powers[i] += updates * data[i];
        return averaged(powers, data);
    };
    const double labelled = chance(assumed, 0) / chance(2, 0);
    CHECK_CLOSE(marginal_likelihood_ratio(5, 2, assumed, evidence::replicate, alpha), chance(assumed, 1) / chance(2, 1),
                1e-8);
    CHECK_CLOSE(marginal_likelihood_ratio(5, 2, assumed, evidence::labelled, alpha), labelled, 1e-8);
    CHECK_CLOSE(marginal_likelihood_ratio(5, 2, assumed, evidence::unlabelled, alpha),
                (assumed == 3 ? 3 : 6) * labelled, 1e-8);
}

TEST_CASE("Prior times likelihood is evidence times posterior") {
    inputs random;
    for (int round = 0; round < 300; ++round) {
        const cj::dirichlet_distribution die(random.shapes(4, 0.01, 100));
        const cj::counts rolls(random.wholes(4, 30));
        const std::vector<double> x = random.proportions(4);
        CHECK(std::abs(logpdf(die, x) + log_likelihood(cj::categorical_distribution(x), rolls) -
                       log_sequence_evidence(die, rolls) - logpdf(posterior(die, rolls), x)) < 1e-12);

        const cj::beta_distribution coin = marginal(die, 0);
        const cj::trials tosses{successes(rolls[0]), failures(rolls[1])};
        CHECK(std::abs(logpdf(coin, x[0]) + log_likelihood(cj::bernoulli_distribution(x[0]), tosses) -
                       log_sequence_evidence(coin, tosses) - logpdf(posterior(coin, tosses), x[0])) < 1e-12);
    }
}

TEST_CASE("Updates one by one equal one merged update, and their predictions multiply to the evidence") {
    inputs random;
    const cj::dirichlet_distribution prior{0.5, 2.25, 1.0};
    cj::dirichlet_distribution die = prior;
    cj::beta_distribution coin(0.5, 3.25);
    cj::counts all = cj::counts::zeros(3);
    double log_chance = 0;
    for (int roll = 0; roll < 200; ++roll) {
        const std::int64_t face = random.whole(2);
        log_chance += logpdf(predictive(die), face);
        cj::counts one = cj::counts::zeros(3);
        one.observe(face);
        die = posterior(die, one);
        coin = posterior(coin, {successes(one[0]), out_of(1)});
        all += one;
    }
    CHECK(die == posterior(prior, all));
    CHECK(coin == posterior(marginal(prior, 0), {successes(all[0]), out_of(200)}));
    CHECK_CLOSE(log_sequence_evidence(prior, all), log_chance, 1e-14);
    CHECK((posterior(prior, cj::counts::zeros(3)) == prior && log_counts_evidence(coin, {}) == 0));
}

TEST_CASE("The ratio of evidences depends on the counts only through n and k") {
    inputs random;
    for (int round = 0; round < 200; ++round) {
        const double alpha = random.log_uniform(0.01, 100);
        const cj::counts padded(random.wholes(12, 3));
        std::vector<std::int64_t> nonzero(padded.begin(), padded.end());
        std::erase(nonzero, 0);
        const auto log_chance = [&](const cj::counts& data, bool again) {
            const auto prior = cj::dirichlet_distribution<>::symmetric(data.size(), alpha);
            return log_sequence_evidence(again ? posterior(prior, data) : prior, data);
        };
        for (const bool again : {false, true})
            CHECK(log_error(log_marginal_likelihood_ratio(padded, 12, again ? evidence::replicate : evidence::labelled,
                                                          alpha),
                            log_chance(padded, again) - log_chance(cj::counts(nonzero), again)) < 1e-13);
    }
    CHECK_CLOSE(marginal_likelihood_ratio(6, 3, 6, evidence::labelled, 1e308), 1.0 / 64, 1e-14);
    if (has_subnormals()) CHECK_CLOSE(marginal_likelihood_ratio(6, 3, 6, evidence::labelled, 5e-324), 0.5, 1e-14);
}

TEST_CASE("The heterogeneity Bayes factor compares separate rates with a shared one") {
    const cj::beta_distribution flat(1, 1);
    // B(3, 1) B(1, 3) / B(3, 3) = (1/3) (1/3) 30
    CHECK_CLOSE(log_heterogeneity_bayes_factor(flat, {{successes(2), failures(0)}, {successes(0), failures(2)}}),
                std::log(10.0 / 3), 1e-14);
    // For two equal halves of n each it tends to sqrt(pi / n).
    const std::int64_t n = 1'000'000'000'000'000;
    const std::vector halves(2, cj::trials{successes(n / 2), out_of(n)});
    CHECK_CLOSE(log_heterogeneity_bayes_factor(flat, halves), std::log(std::numbers::pi / 1e15) / 2, 1e-14);
    CHECK((log_heterogeneity_bayes_factor(flat, {halves[0]}) == 0 &&
           log_heterogeneity_bayes_factor(flat, std::vector<cj::trials>()) == 0));

    const cj::dirichlet_distribution die{0.5, 1.0, 2.0};
    const std::vector<double> powers{-0.5, 0, 1};
    const double factor = averaged(powers, {3, 0, 1}) * averaged(powers, {1, 0, 4}) / averaged(powers, {4, 0, 5});
    CHECK_CLOSE(std::exp(log_heterogeneity_bayes_factor(die, {{3, 0, 1}, {1, 0, 4}})), factor, 1e-9);
    CHECK_CLOSE(std::exp(log_heterogeneity_bayes_factor(die, table_of(std::vector{3, 0, 1, 0, 0, 0, 1, 0, 4}, 3))),
                factor, 1e-9);
}

TEST_CASE("Inference refuses bad arguments") {
    const cj::dirichlet_distribution die{1, 1};
    CHECK_REFUSED("supply at least one observation", cj::maximum_likelihood(cj::trials()));
    CHECK_REFUSED("supply at least one observation", cj::maximum_likelihood(cj::counts{0, 0}));
    CHECK_REFUSED("posterior: data must have size 2, but has size 3", posterior(die, {1, 2, 3}));
    CHECK_REFUSED("log_sequence_evidence: data must have size 2", log_sequence_evidence(die, {1}));
    CHECK_REFUSED("log_likelihood: data must have size 2", log_likelihood(predictive(die), {1}));
    CHECK_REFUSED("predictive: n must not be negative", predictive(die, -1));
    CHECK_REFUSED("table[1] must have size 2", log_heterogeneity_bayes_factor(die, {{1, 2}, {1, 2, 3}}));
    CHECK_REFUSED("K must be at least k = 3, but is 2", log_marginal_likelihood_ratio(6, 3, 2, evidence::replicate));
    CHECK_REFUSED("k must be at most n = 2, but is 3", marginal_likelihood_ratio(2, 3, 5, evidence::replicate));
    CHECK_REFUSED("k must be at least 1", marginal_likelihood_ratio(2, 0, 5, evidence::replicate));
    CHECK_REFUSED("alpha must be positive and finite, but is 0",
                  marginal_likelihood_ratio(6, 3, 5, evidence::labelled, 0));
}
