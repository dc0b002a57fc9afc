// Calls into every part of the library, so that a build has all of it to get wrong.
#pragma once

#include <conjugate/conjugate.hpp>

#include <cmath>
#include <cstdio>
#include <random>
#include <vector>

namespace { // Each file gets a tour of its own, built with its own flags.

namespace cj = conjugate;

class tour {
public:
    /// Whether every answer is right. The expected values are worked by hand.
    bool passes() {
        visit_coin();
        visit_dice();
        visit_questions();
        visit_batches();
        return passed_;
    }

private:
    void expect(const char* what, double got, double expected, double tolerance = 1e-12) {
        if (std::abs(got - expected) <= tolerance) return;
        std::printf("%s is %.17g, not %.17g\n", what, got, expected);
        passed_ = false;
    }

    void visit_coin() {
        const cj::trials heads{cj::successes(3), cj::out_of(3)};
        const auto belief = posterior(cj::beta_distribution(1, 1), heads); // Its cdf is x^4.
        expect("pdf", pdf(belief, 0.5), 0.5);
        expect("cdf", cdf(belief, 0.5), 1.0 / 16);
        expect("quantile", quantile(belief, 1.0 / 16), 0.5);
        expect("densest interval", highest_density_interval(belief, 15.0 / 16).lower, 0.5);
        expect("entropy", entropy(belief), 0.75 - std::log(4.0));
        expect("next two tosses", pdf(predictive(belief, 2), 2), 2.0 / 3);
        expect("binomial tail", survival(cj::binomial_distribution(3, 0.5), 2), 1.0 / 8);
        expect("draw", sample(cj::beta_distribution(3e8, 1e8), rng_), 0.75, 1e-3);
    }

    void visit_dice() {
        const auto prior = cj::dirichlet_distribution<double>::symmetric(3, 1);
        expect("Dirichlet pdf", pdf(posterior(prior, rolls_), {0.5, 0.3, 0.2}), 7.56);
        expect("evidence", log_counts_evidence(prior, rolls_), -std::log(28.0));
        expect("ratio", marginal_likelihood_ratio(rolls_, 5, cj::evidence::unlabelled), 4.0 / 3);
        expect("rolls drawn", static_cast<double>(sample(predictive(prior, 100), rng_).total()), 100);
    }

    void visit_questions() {
        expect("Chao1", estimate_unseen(rolls_).chao1, 3.5);
        expect("mean of K", mean(posterior_categories(rolls_, cj::category_prior{.alpha = 1.0, .power = 0})), 15, 1e-6);
        const std::vector arms{cj::beta_distribution(2, 1), cj::beta_distribution(1, 2)};
        expect("chance of being best", cj::probability_best(arms)[0], 5.0 / 6, 1e-9);
        // Two trials each, falling evenly on 0, 1 and 2 successes, are just what a uniform prior predicts.
        const auto fit = cj::fit_beta_prior(groups_);
        expect("fitted shape", fit.distribution ? fit.distribution->alpha() : 0, 1, 1e-6);
    }

    void visit_batches() {
        constexpr std::size_t size = 100;
        const std::vector<double> twos(size, 2), halves(size, 0.5);
        std::vector<double> out(size);
        cj::batch::log_beta(twos, twos, out);
        expect("batch log_beta", out[7], -std::log(6.0));
        cj::batch::logpdf(cj::beta_distribution(2, 2), halves, out);
        expect("batch logpdf", out[7], std::log(1.5));
        cj::batch::log_marginal_likelihood_ratio(6, 3, 3, cj::evidence::replicate, 1.0, out);
        expect("batch ratio", out[2], std::log(3.0 / 8));
        cj::batch::sample(cj::beta_distribution(3e8, 1e8), rng_, out);
        expect("batch draw", out[7], 0.75, 1e-3);
        expect("total evidence", cj::batch::total_log_counts_evidence(cj::beta_distribution(1, 1), groups_),
               -3 * std::log(3.0));
    }

    cj::counts rolls_{3, 2, 1};
    std::vector<cj::trials> groups_{
        {cj::successes(0), cj::out_of(2)}, {cj::successes(1), cj::out_of(2)}, {cj::successes(2), cj::out_of(2)}};
    std::mt19937_64 rng_{1};
    bool passed_ = true;
};

} // namespace
