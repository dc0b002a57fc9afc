// The functions of coins. Shapes lie in [0.5, 500] and groups have up to 1000 trials, unless a row says otherwise.
#include "everyday.hpp"
#include "peers.hpp"
#include "truth.hpp"

#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/heterogeneity.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/tools/minima.hpp>

namespace {

using std::lgamma, std::log;

double digamma(double x) { return boost::math::digamma(x, unpromoted()); }

/// A Beta, a rate drawn from it, and trials at that rate.
struct coin {
    coin(const cj::beta_distribution<>& prior, std::int64_t most_trials, inputs& random)
        : beta(prior), a(prior.alpha()), b(prior.beta()), log_b(plain_log_beta(a, b)), p(sample(prior, random.engine)),
          u(random.uniform()), n(1 + random.whole(most_trials - 1)),
          k(sample(cj::binomial_distribution(n, p), random.engine)), s(double(k)), f(double(n - k)),
          data(cj::successes(k), cj::out_of(n)) {}

    cj::beta_distribution<> beta;
    double a, b, log_b, p, u;
    std::int64_t n, k;
    double s, f;
    cj::trials data;

    [[nodiscard]] double plain_evidence() const { return plain_log_beta(a + s, b + f) - log_b; }
};

using coins = std::vector<coin>;

const coins& coins_from(double a, double b, std::int64_t most_trials) {
    inputs random;
    return kept_list([&] { return coin({a, b}, most_trials, random); });
}

template <class Ours, class Peer>
void add(const coins& all, const std::string& name, Ours ours, Peer peer, const char* peer_name = "by hand",
         std::size_t calls = everyday_calls) {
    add_everyday(
        name, [&all, ours](std::size_t i) { return double(ours(all[i])); },
        [&all, peer](std::size_t i) { return double(peer(all[i])); }, peer_name, calls);
}

void add_targets() {
    const coins& all = coins_from(2.5, 7.3, 1000);
    const auto& prior = kept(all[0].beta);
    const auto& groups = kept_list([&, i = std::size_t{0}]() mutable { return all[i++].data; });
    workload("Ratios", "log_sequence_evidence, Beta(2.5, 7.3), n up to 1000", all.size(), "loop")
        .truth([&](std::size_t i) {
            return truth::log_sequence_evidence({2.5, 7.3}, {all[i].k, all[i].n - all[i].k});
        })
        .loop("loop",
              [&, log_b = all[0].log_b](std::size_t i) {
                  return plain_log_beta(2.5 + double(groups[i].successes()), 7.3 + double(groups[i].failures())) -
                         log_b;
              })
        .loop("scalar", [&](std::size_t i) { return log_sequence_evidence(prior, groups[i]); });

    inputs random;
    const auto& xs = kept(random.shapes(everyday_calls, 0.05, 20));
    const auto& ns = kept_list([&] { return std::int64_t(log(random.uniform()) / log(0.8)); });
    workload("Ratios", "log_rising_factorial, x in [0.05, 20], n geometric of mean 4", xs.size(), "loop")
        .truth([&](std::size_t i) { return truth::log_rising_factorial(xs[i], ns[i]); })
        .loop("loop", [&](std::size_t i) { return lgamma(xs[i] + double(ns[i])) - lgamma(xs[i]); })
        .loop("scalar", [&](std::size_t i) { return cj::log_rising_factorial(xs[i], ns[i]); });
}

void add_evidences(const coins& all, const std::string& label) {
    add(
        all, "log_sequence_evidence, " + label, [](const coin& c) { return log_sequence_evidence(c.beta, c.data); },
        [](const coin& c) { return c.plain_evidence(); });
    add(
        all, "log_counts_evidence, " + label, [](const coin& c) { return log_counts_evidence(c.beta, c.data); },
        [](const coin& c) { return c.plain_evidence() + plain_log_choose(c.s, c.f); });
}

void add_special(const coins& all) {
    add(
        all, "log_rising_factorial, n up to 1000", [](const coin& c) { return cj::log_rising_factorial(c.a, c.n); },
        [](const coin& c) { return lgamma(c.a + double(c.n)) - lgamma(c.a); });
    add(
        all, "log_binomial_coefficient", [](const coin& c) { return cj::log_binomial_coefficient(c.n, c.k); },
        [](const coin& c) { return plain_log_choose(c.s, c.f); });
}

void add_beta(const coins& all) {
    const auto plain_log_density = [](const coin& c) {
        return (c.a - 1) * log(c.p) + (c.b - 1) * log(1 - c.p) - c.log_b;
    };
    add(
        all, "Beta logpdf", [](const coin& c) { return logpdf(c.beta, c.p); }, plain_log_density);
    add(
        all, "Beta pdf", [](const coin& c) { return pdf(c.beta, c.p); },
        [=](const coin& c) { return std::exp(plain_log_density(c)); });
    add(
        all, "Beta mean, variance and mode",
        [](const coin& c) { return mean(c.beta) + variance(c.beta) + mode(c.beta).value_or(0); },
        [](const coin& c) {
            const double total = c.a + c.b;
            const double peak = c.a > 1 && c.b > 1 ? (c.a - 1) / (total - 2) : double(c.a > 1);
            return c.a / total + c.a * c.b / (total * total * (total + 1)) + peak;
        });
    add(
        all, "Beta standard_deviation and support",
        [](const coin& c) { return standard_deviation(c.beta) + support(c.beta).upper; },
        [](const coin& c) { return std::sqrt(c.a * c.b / (c.a + c.b + 1)) / (c.a + c.b) + 1; });
    add(
        all, "Beta from_moments",
        [](const coin& c) { return cj::beta_distribution<>::from_moments(c.u, c.u * (1 - c.u) / 9).alpha(); },
        [](const coin& c) { return c.u * (c.u * (1 - c.u) / (c.u * (1 - c.u) / 9) - 1); });
    add(
        all, "Beta entropy", [](const coin& c) { return entropy(c.beta); },
        [](const coin& c) {
            return plain_log_beta(c.a, c.b) - (c.a - 1) * digamma(c.a) - (c.b - 1) * digamma(c.b) +
                   (c.a + c.b - 2) * digamma(c.a + c.b);
        });
    add(
        all, "Beta kl_divergence", [other = all[0]](const coin& c) { return kl_divergence(c.beta, other.beta); },
        [other = all[0]](const coin& c) {
            return other.log_b - plain_log_beta(c.a, c.b) + (c.a - other.a) * digamma(c.a) +
                   (c.b - other.b) * digamma(c.b) - (c.a + c.b - other.a - other.b) * digamma(c.a + c.b);
        });
    add(
        all, "Beta posterior, and its logpdf", [](const coin& c) { return logpdf(posterior(c.beta, c.data), c.p); },
        [](const coin& c) {
            return (c.a + c.s - 1) * log(c.p) + (c.b + c.f - 1) * log(1 - c.p) - plain_log_beta(c.a + c.s, c.b + c.f);
        });
    add(
        all, "Beta posterior, and its predictive",
        [](const coin& c) { return predictive(posterior(c.beta, c.data)).p(); },
        [](const coin& c) { return (c.a + c.s) / (c.a + c.b + c.s + c.f); });
}

void add_discrete(const coins& all) {
    using bernoulli = cj::bernoulli_distribution<>;
    add(
        all, "Bernoulli logpdf", [](const coin& c) { return logpdf(bernoulli(c.p), c.k % 2); },
        [](const coin& c) { return c.k % 2 == 1 ? log(c.p) : std::log1p(-c.p); });
    add(
        all, "Bernoulli entropy", [](const coin& c) { return entropy(bernoulli(c.p)); },
        [](const coin& c) { return -c.p * log(c.p) - (1 - c.p) * log(1 - c.p); });
    add(
        all, "Bernoulli kl_divergence", [](const coin& c) { return kl_divergence(bernoulli(c.p), bernoulli(c.u)); },
        [](const coin& c) { return c.p * log(c.p / c.u) + (1 - c.p) * log((1 - c.p) / (1 - c.u)); });
    add(
        all, "Bernoulli log_likelihood", [](const coin& c) { return log_likelihood(bernoulli(c.p), c.data); },
        [](const coin& c) { return c.s * log(c.p) + c.f * log(1 - c.p); });
    add(
        all, "Bernoulli maximum_likelihood", [](const coin& c) { return maximum_likelihood(c.data).p(); },
        [](const coin& c) { return double(c.k) / double(c.n); });
    add(
        all, "binomial logpdf", [](const coin& c) { return logpdf(cj::binomial_distribution(c.n, c.p), c.k); },
        [](const coin& c) { return plain_log_choose(c.s, c.f) + c.s * log(c.p) + c.f * log(1 - c.p); });
    add(
        all, "binomial log_likelihood",
        [](const coin& c) { return log_likelihood(cj::binomial_distribution(c.n, c.p), c.data); },
        [](const coin& c) { return plain_log_choose(c.s, c.f) + c.s * log(c.p) + c.f * log(1 - c.p); });
    add(
        all, "binomial mean, variance and mode",
        [](const coin& c) {
            const cj::binomial_distribution d(c.n, c.p);
            return mean(d) + variance(d) + double(mode(d).value_or(0));
        },
        [](const coin& c) { return double(c.n) * c.p * (2 - c.p) + std::floor(double(c.n + 1) * c.p); });
    add(
        all, "beta-binomial logpdf", [](const coin& c) { return logpdf(predictive(c.beta, c.n), c.k); },
        [](const coin& c) { return c.plain_evidence() + plain_log_choose(c.s, c.f); });

    // The masses from 0 up, for as long as more(k, their sum).
    const auto sum_masses = [](const coin& c, auto more) {
        const auto n = double(c.n);
        double sum = 0;
        double k = 0;
        for (; k <= n && more(k, sum); ++k)
            sum += std::exp(plain_log_beta(c.a + k, c.b + n - k) - c.log_b + plain_log_choose(k, n - k));
        return std::pair{k - 1, sum};
    };
    add(
        all, "beta-binomial cdf", [](const coin& c) { return cdf(predictive(c.beta, c.n), c.k); },
        [=](const coin& c) { return sum_masses(c, [&](double k, double) { return k <= c.s; }).second; }, "by hand",
        200);
    add(
        all, "beta-binomial quantile", [](const coin& c) { return quantile(predictive(c.beta, c.n), c.u); },
        [=](const coin& c) { return sum_masses(c, [&](double, double sum) { return sum < c.u; }).first; }, "by hand",
        200);
}

void add_heterogeneity(const coins& all) {
    const auto& prior = kept(cj::beta_distribution(1, 1));
    add_everyday(
        "log_heterogeneity_bayes_factor, 3 groups",
        [&](std::size_t i) {
            return log_heterogeneity_bayes_factor(prior, {all[i].data, all[i + 1].data, all[i + 2].data});
        },
        [&](std::size_t i) {
            double sum = 0;
            for (std::size_t j = i; j < i + 3; ++j) sum += plain_log_beta(1 + all[j].s, 1 + all[j].f);
            return sum - plain_log_beta(1 + all[i].s + all[i + 1].s + all[i + 2].s,
                                        1 + all[i].f + all[i + 1].f + all[i + 2].f);
        },
        "by hand", all.size() - 2);
}

void add_tails([[maybe_unused]] const coins& all) {
#ifdef WITH_RMATH
    constexpr std::size_t calls = 5000;
    add(
        all, "Beta survival", [](const coin& c) { return survival(c.beta, c.p); },
        [](const coin& c) { return pbeta(c.p, c.a, c.b, 0, 0); }, "libRmath", calls);
    add(
        all, "Beta logcdf and logsurvival",
        [](const coin& c) { return logcdf(c.beta, c.p) + logsurvival(c.beta, c.p); },
        [](const coin& c) { return pbeta(c.p, c.a, c.b, 1, 1) + pbeta(c.p, c.a, c.b, 0, 1); }, "libRmath", calls);
    add(
        all, "Beta median and upper_quantile",
        [](const coin& c) { return median(c.beta) + upper_quantile(c.beta, c.u); },
        [](const coin& c) { return qbeta(0.5, c.a, c.b, 1, 0) + qbeta(c.u, c.a, c.b, 0, 0); }, "libRmath", calls);
    add(
        all, "Beta equal_tailed_interval", [](const coin& c) { return equal_tailed_interval(c.beta, 0.95).upper; },
        [](const coin& c) { return std::max(qbeta(0.025, c.a, c.b, 1, 0), qbeta(0.025, c.a, c.b, 0, 0)); }, "libRmath",
        calls);
    add(
        all, "Beta highest_density_interval",
        [](const coin& c) { return highest_density_interval(cj::beta_distribution(c.a + 1, c.b + 1), 0.95).lower; },
        [](const coin& c) {
            const auto at = [&](double tail) { return qbeta(tail, c.a + 1, c.b + 1, 1, 0); };
            const auto width = [&](double tail) { return at(tail + 0.95) - at(tail); };
            return at(boost::math::tools::brent_find_minima(width, 0.0, 0.05, 26).first);
        },
        "libRmath", 200);
    add(
        all, "binomial cdf", [](const coin& c) { return cdf(cj::binomial_distribution(c.n, c.p), c.k); },
        [](const coin& c) { return pbinom(c.s, double(c.n), c.p, 1, 0); }, "libRmath", calls);
    add(
        all, "binomial quantile", [](const coin& c) { return quantile(cj::binomial_distribution(c.n, c.p), c.u); },
        [](const coin& c) { return qbinom(c.u, double(c.n), c.p, 1, 0); }, "libRmath", calls);
    add(
        all, "binomial equal_tailed_interval",
        [](const coin& c) { return equal_tailed_interval(cj::binomial_distribution(c.n, c.p), 0.95).upper; },
        [](const coin& c) {
            return std::max(qbinom(0.025, double(c.n), c.p, 1, 0), qbinom(0.975, double(c.n), c.p, 1, 0));
        },
        "libRmath", calls);
    add(
        all, "binomial highest_density_interval",
        [](const coin& c) { return highest_density_interval(cj::binomial_distribution(c.n, c.p), 0.95).lower; },
        [](const coin& c) { // outwards from the mode, taking the heavier neighbour each time
            const auto mass = [&](double k) { return dbinom(k, double(c.n), c.p, 0); };
            double lower = std::min(std::floor(double(c.n + 1) * c.p), double(c.n));
            double upper = lower;
            double below = mass(lower - 1);
            double above = mass(upper + 1);
            for (double sum = mass(lower); sum < 0.95;) {
                sum += std::max(below, above);
                if (below >= above)
                    below = mass(--lower - 1);
                else
                    above = mass(++upper + 1);
            }
            return lower;
        },
        "libRmath", 500);
#endif
}

void add_draws([[maybe_unused]] const coins& all) {
#ifdef WITH_GSL
    static std::mt19937_64 engine;
    static gsl_rng* const generator = gsl_rng_alloc(gsl_rng_mt19937);
    add_everyday_draws(
        "Bernoulli sample", [&](std::size_t i) { return double(sample(cj::bernoulli_distribution(all[i].p), engine)); },
        [&](std::size_t i) { return gsl_ran_bernoulli(generator, all[i].p); });
    add_everyday_draws(
        "binomial sample",
        [&](std::size_t i) { return double(sample(cj::binomial_distribution(all[i].n, all[i].p), engine)); },
        [&](std::size_t i) { return gsl_ran_binomial(generator, all[i].p, unsigned(all[i].n)); });
    add_everyday_draws(
        "Beta sample", [&](std::size_t i) { return sample(all[i].beta, engine); },
        [&](std::size_t i) { return gsl_ran_beta(generator, all[i].a, all[i].b); });
    add_everyday_draws(
        "Beta sample_log", [&](std::size_t i) { return sample_log(all[i].beta, engine); },
        [&](std::size_t i) { return log(gsl_ran_beta(generator, all[i].a, all[i].b)); });
    add_everyday_draws(
        "beta-binomial sample",
        [&](std::size_t i) { return double(sample(predictive(all[i].beta, all[i].n), engine)); },
        [&](std::size_t i) {
            return gsl_ran_binomial(generator, gsl_ran_beta(generator, all[i].a, all[i].b), unsigned(all[i].n));
        });
#endif
}

} // namespace

void add_everyday_coin_workloads() {
    inputs random;
    const coins& all = kept_list([&] {
        const std::vector<double> shapes = random.shapes(2, 0.5, 500);
        return coin({shapes[0], shapes[1]}, 1000, random);
    });
    add_targets();
    add_special(all);
    add_evidences(all, "Beta");
    add_evidences(coins_from(2.5, 7.3, 1000), "Beta(2.5, 7.3), n up to 1000");
    add_evidences(coins_from(2.5, 7.3, 20), "Beta(2.5, 7.3), n up to 20");
    add_beta(all);
    add_discrete(all);
    add_heterogeneity(all);
    add_tails(all);
    add_draws(all);
}
