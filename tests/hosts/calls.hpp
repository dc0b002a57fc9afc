// Seeded calls into every part of the library, on everyday, extreme and boundary arguments, none of them subnormal.
#pragma once

#include "support/checks.hpp"

#include <conjugate/conjugate.hpp>

#include <functional>

using answers = std::vector<double>;

/// Is given each call, to run in whatever mode it tests. A log's error is measured against 1 + its size.
enum class scale { plain, log };
using call_check = std::function<void(const std::string& name, scale, const std::function<answers()>&)>;

/// One set of arguments.
struct call_arguments {
    explicit call_arguments(inputs& random) : reach(std::array{30.0, 1e5, 1e15, 1e300}[random.index(4)]) {
        for (double& alpha : alphas) alpha = random.whole(7) == 0 ? 1 : random.log_uniform(1 / reach, reach);
        for (double* share : {&x, &p}) {
            const double tiny = random.log_uniform(1 / reach, 1);
            *share = std::array{0.0, 1.0, tiny, 1 - tiny, tiny, random.uniform()}[random.index(6)];
        }
        for (std::int64_t& cell : cells)
            cell = static_cast<std::int64_t>(random.log_uniform(0.1, std::min(reach, 1e18)));
    }

    double reach;
    std::vector<double> alphas = std::vector<double>(4);
    std::vector<std::int64_t> cells = std::vector<std::int64_t>(6);
    double x = 0;
    double p = 0;
};

template <class T> answers ends_of(const cj::interval<T>& range) { return {double(range.lower), double(range.upper)}; }

template <class D, class X> void call_tails(const call_check& check, const std::string& of, const D& d, X x, double p) {
    check(of + " density", scale::plain, [&] { return answers{pdf(d, x), mean(d)}; });
    check(of + " tails", scale::plain, [&] { return answers{cdf(d, x), survival(d, x)}; });
    check(of + " logs", scale::log, [&] { return answers{logpdf(d, x), logcdf(d, x), logsurvival(d, x)}; });
    check(of + " quantile", scale::plain, [&] {
        return answers{double(quantile(d, p)), double(upper_quantile(d, p))};
    });
    check(of + " equal tails", scale::plain, [&] { return ends_of(equal_tailed_interval(d, p)); });
    if constexpr (requires { d.alpha(); }) {
        if (d.alpha() < 1 && d.beta() < 1) return; // it is U-shaped
    }
    check(of + " densest", scale::plain, [&] { return ends_of(highest_density_interval(d, p)); });
}

inline void call_coins(const call_check& check, const call_arguments& with) {
    const std::vector<double>& alphas = with.alphas;
    const std::int64_t k = with.cells[0];
    const std::int64_t n = k + with.cells[1];
    const cj::beta_distribution beta(alphas[0], alphas[1]);
    const cj::bernoulli_distribution coin(with.x);
    const cj::trials data(cj::successes(k), cj::out_of{n});
    call_tails(check, "Beta", beta, with.x, with.p);
    call_tails(check, "Bernoulli", coin, k, with.p);
    call_tails(check, "binomial", cj::binomial_distribution(n, with.x), k, with.p);
    call_tails(check, "beta-binomial", cj::beta_binomial_distribution(n % 300, alphas[0], alphas[1]), k % 300, with.p);
    check("special functions", scale::log, [&] {
        return answers{cj::log_beta(alphas[0], alphas[1]), cj::log_multivariate_beta(alphas),
                       cj::log_rising_factorial(alphas[0], n), cj::log_binomial_coefficient(n, k)};
    });
    check("information", scale::log, [&] {
        return answers{entropy(beta), kl_divergence(beta, cj::beta_distribution(alphas[2], alphas[3])), entropy(coin),
                       kl_divergence(coin, cj::bernoulli_distribution(with.p))};
    });
    check("evidence", scale::log, [&] {
        return answers{log_sequence_evidence(beta, data), log_counts_evidence(beta, data), log_likelihood(coin, data)};
    });
    check("online updates", scale::plain, [&] {
        const cj::beta_distribution faded = discount(posterior(beta, data, with.x), beta, with.p);
        return answers{faded.alpha(), faded.beta(), predictive_probability(beta, data, true)};
    });
    check("gradient", scale::log, [&] {
        return answers{evidence_gradient(beta, data)[0], evidence_gradient(beta, data)[1]};
    });
    check("draws", scale::plain, [&] {
        std::mt19937_64 engine(1);
        return answers{sample(beta, engine), double(sample(predictive(beta, n), engine))};
    });
}

inline void call_dice(const call_check& check, const call_arguments& with) {
    const cj::dirichlet_distribution belief(with.alphas);
    const cj::counts rolls(std::span(with.cells).first(4));
    const std::vector point{with.x / 2, with.x / 2, (1 - with.x) / 4 * 3, (1 - with.x) / 4};
    const cj::categorical_distribution die(point);
    if (with.x > 0 && with.x < 1) check("Dirichlet", scale::log, [&] { return answers{logpdf(belief, point)}; });
    check("dice", scale::log, [&] {
        return answers{logpdf(belief, {0.5, 0.25, 0.25, 0.0}),
                       entropy(belief),
                       log_likelihood(die, rolls),
                       kl_divergence(predictive(belief), die),
                       log_sequence_evidence(belief, rolls),
                       logpdf(cj::multinomial_distribution(rolls.total(), point), rolls)};
    });
    check("online dice", scale::plain,
          [&] { return discount(posterior(belief, rolls, with.x), belief, with.p).alphas(); });
    check("next draw", scale::plain, [&] { return answers{predictive_probability(belief, rolls, 1)}; });
    check("gradients", scale::log, [&] { return evidence_gradient(belief, rolls); });
    check("sparse rows", scale::log, [&] {
        const std::vector starts{0, 1, 3, 6};
        const std::vector columns{2, 0, 3, 0, 1, 2};
        const cj::sparse_table_view table(starts, columns, with.cells, 4);
        return answers{cj::batch::total_log_counts_evidence(belief, table),
                       log_heterogeneity_bayes_factor(belief, table)};
    });
    check("moments", scale::plain, [&] { return variance(predictive(belief, rolls.total())); });
    check("ratios", scale::log, [&] {
        return answers{
            log_marginal_likelihood_ratio(rolls, 4 + with.cells[4], cj::evidence::unlabelled, with.alphas[0]),
            log_marginal_likelihood_ratio(rolls, 5, cj::evidence::replicate, with.alphas[1])};
    });
}

inline void call_batches(const call_check& check, const call_arguments& with) {
    const cj::beta_distribution beta(with.alphas[0], with.alphas[1]);
    const std::vector points{0.0, with.x, with.p, 1.0, 2.0, -inf};
    std::vector<cj::trials> groups;
    for (const std::int64_t s : with.cells)
        for (const std::int64_t f : with.cells) groups.emplace_back(cj::successes(s), cj::failures(f));
    const auto filled = [](std::size_t size, auto fill) {
        return [=] {
            answers out(size);
            fill(out);
            return out;
        };
    };
    check("batch::log_beta", scale::log,
          filled(4, [&](answers& out) { cj::batch::log_beta(with.alphas, with.alphas, out); }));
    check("batch::logpdf", scale::log, filled(6, [&](answers& out) { cj::batch::logpdf(beta, points, out); }));
    check("batch::binomial_logpdf", scale::log,
          filled(36, [&](answers& out) { cj::batch::binomial_logpdf(with.p, groups, out); }));
    std::vector<cj::beta_distribution<>> arms;
    for (const double a : with.alphas)
        for (const double b : with.alphas) arms.emplace_back(a, b);
    check("batch::quantile", scale::plain, filled(16, [&](answers& out) { cj::batch::quantile(arms, with.p, out); }));
    check("draws of many arms", scale::plain, filled(16, [&](answers& out) {
              std::mt19937_64 engine(1);
              static_cast<void>(cj::thompson_draw(arms, engine));
              cj::batch::sample(arms, engine, out);
          }));
    check("batch evidence", scale::log,
          filled(36, [&](answers& out) { cj::batch::log_counts_evidence(beta, groups, out); }));
}

inline void call_questions(const call_check& check, const call_arguments& with) {
    const auto arm = [&](std::size_t i) {
        return cj::beta_distribution(std::min(with.alphas[i], 1e20), std::min(with.alphas[i + 1], 1e20));
    };
    const std::vector arms{arm(0), arm(1), arm(2)};
    check("probability_greater", scale::plain, [&] {
        return answers{probability_greater(arms[0], arms[2]), probability_greater(arms[0], arms[2], with.x - with.p)};
    });
    check("probability_lift_above", scale::plain, [&] {
        return answers{probability_lift_above(arms[0], arms[2], -with.x),
                       probability_lift_above(arms[0], arms[2], with.alphas[0])};
    });
    check("probability_best", scale::plain, [&] { return probability_best(arms); });
    check("expected_loss", scale::plain, [&] { return expected_loss(arms); });

    const cj::dirichlet_distribution die{arms[0].alpha(), arms[1].alpha(), arms[2].alpha()};
    const cj::mean_score_distribution score(die, {0, 1, 0.25});
    check("mean score", scale::plain, [&] {
        return answers{mean(score), variance(score), cdf(score, with.x), survival(score, with.x),
                       quantile(score, with.p)};
    });
    if (die.alphas()[0] > 1e-4)
        check("mean score's logs", scale::log, [&] { return answers{logpdf(score, with.x), logcdf(score, with.x)}; });
    check("probability_largest", scale::plain, [&] { return probability_largest(die); });

    std::vector<std::int64_t> cells = with.cells;
    cells[0] += 1;
    const auto summary = [](const cj::dirichlet_fit<>& fit) {
        return fit.distribution ? fit.distribution->alphas() : fit.mean;
    };
    const std::vector proportions{1.0, with.alphas[0], 1.0, with.alphas[1], 2.0, with.alphas[1]};
    check("fit to counts", scale::plain, [&] { return summary(fit_dirichlet_prior(cj::table_view(cells, 2))); });
    check("fit to wide counts", scale::plain, [&] { return summary(fit_dirichlet_prior(cj::table_view(cells, 3))); });
    check("symmetric fit", scale::plain, [&] { return summary(fit_symmetric_prior(cj::table_view(cells, 3))); });
    check("fit to proportions", scale::plain, [&] { return summary(fit_dirichlet(cj::table_view(proportions, 2))); });
    check("heterogeneity", scale::log, [&] {
        const cj::dirichlet_distribution prior{arms[0].alpha(), arms[0].beta()};
        return answers{log_heterogeneity_bayes_factor(prior, cj::table_view(cells, 2))};
    });
}

inline void call_experiments(const call_check& check, const call_arguments& with) {
    const auto verdicts = [&](const auto& days) {
        const auto [difference, lift] = contrast_of(days, 1, 0, with.p);
        const cj::estimate share = lift.value_or(cj::estimate{});
        return answers{double(clear_winner(days, cj::looks::any, with.p).value_or(2)),
                       double(arms_above(days, 0, cj::looks::one, with.p).size()),
                       difference.lower,
                       difference.upper,
                       share.lower,
                       share.upper,
                       split_p_value(days)};
    };
    const auto few = [&](std::size_t i) { return with.cells[i] % 1000; };
    const auto rate = [&](std::size_t i) {
        return cj::trials(cj::successes(few(i)), cj::failures(1 + few(i + 1) % 7));
    };
    check("experiment on rates", scale::log, [&] {
        return verdicts(std::vector<std::vector<cj::trials>>{{rate(0), rate(1)}, {rate(2), rate(3)}});
    });
    for (const double top : {5.0, 500.0}) { // ratings, and amounts
        const cj::score_counts first{{1, few(0)}, {2, 1}};
        const cj::score_counts second{{2, few(1)}, {top, 3}};
        check("experiment on scores", scale::log, [&] {
            return verdicts(std::vector<std::vector<cj::score_counts>>{{first, second}, {second, second}});
        });
        check("shrunken_means", scale::log, [&] {
            const cj::estimate own = cj::shrunken_means({first, second}, with.p)[0];
            const cj::estimate later = shrunken_mean(cj::fit_score_prior({first, second}), {{3, 2}}, with.p);
            return answers{own.value, own.lower, own.upper, later.value};
        });
    }
}

inline void call_slow_questions(const call_check& check, const call_arguments& with) {
    const cj::beta_distribution arm(std::min(with.alphas[0], 1e20), std::min(with.alphas[1], 1e20));
    check("difference_interval", scale::log,
          [&] { return ends_of(difference_interval(arm, cj::beta_distribution(2, 3), with.p)); });
    check("lift_interval", scale::log,
          [&] { return ends_of(lift_interval(arm, cj::beta_distribution(2, 3), with.p)); });
    check("probability_of_decision", scale::log, [&] {
        return answers{probability_of_decision(arm, cj::beta_distribution(2, 3), with.cells[0] % 100, with.p)};
    });
    check("shrunken_rates", scale::log, [&] {
        const auto group = [&](std::size_t i) {
            return cj::trials(cj::successes(with.cells[i]), cj::failures(with.cells[i + 1]));
        };
        const cj::estimate rate = cj::shrunken_rates({group(0), group(2), group(3)}, with.p)[0];
        return answers{rate.value, rate.lower, rate.upper};
    });

    const cj::counts census{with.cells[0] % 1000, with.cells[1] % 10, 2, 1};
    cj::category_prior prior{.alpha = std::max(with.alphas[0], 1e-100)};
    if (with.p < 0.5) prior.max_categories = 4 + with.cells[2];
    check("categories", scale::plain, [&] {
        const auto d = posterior_categories(census, prior);
        return answers{probability_of_new(d), mean(d), quantile(d, with.p), cdf(d, 5), pdf(d, 4), mode(d).value_or(0)};
    });
    check("estimate_unseen", scale::plain, [&] { return ends_of(estimate_unseen(census).plausible); });
    check("discovery_curve", scale::plain, [&] {
        const cj::counts seen(with.cells);
        const cj::population_size rows(census.total() + with.cells[2]);
        const cj::discovery_curve curve = with.x < 0.3   ? cj::discovery_curve(seen.total() > 0 ? seen : census)
                                          : with.x < 0.6 ? cj::discovery_curve(census, rows)
                                                         : cj::discovery_curve(census, cj::sampling_units(1000));
        answers all;
        for (const cj::estimate& each :
             {predict_categories(curve, with.cells[3], with.p), predict_coverage(curve, with.cells[4], with.p),
              draws_for_coverage(curve, with.x, with.p), hill_number(curve, 0, with.p), hill_number(curve, 1, with.p),
              hill_number(curve, 2, with.p), categories_at_coverage(curve, with.x, with.p)})
            all.insert(all.end(), {each.value, each.lower, each.upper});
        return all;
    });
}

inline void for_each_call(int sets, const call_check& check) {
    inputs random;
    for (int set = 0; set < sets; ++set) {
        const call_arguments with(random);
        std::ostringstream text;
        text.precision(17);
        text << "set " << set << ": " << cj::dirichlet_distribution(with.alphas) << ", " << cj::counts(with.cells)
             << ", x = " << with.x << ", p = " << with.p;
        INFO(text.str());
        call_coins(check, with);
        call_dice(check, with);
        call_batches(check, with);
        if (set % 5 == 0) call_questions(check, with);
        if (set % 50 == 0) call_slow_questions(check, with);
        if (set % 100 == 0) call_experiments(check, with);
    }
}
