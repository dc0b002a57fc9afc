// The functions of dice. Each has 10 categories with shapes in [0.5, 20], and is rolled up to 1000 times, unless a row
// says otherwise.
#include "everyday.hpp"
#include "peers.hpp"
#include "truth.hpp"

#include <conjugate/inference/categories.hpp>
#include <conjugate/inference/evidence.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

#include <benchmark/benchmark.h>
#include <boost/math/special_functions/digamma.hpp>

#include <numeric>

namespace {

using std::lgamma, std::log;

constexpr std::size_t faces = 10;
constexpr std::size_t dice_calls = 2000;

double digamma(double x) { return boost::math::digamma(x, unpromoted()); }

/// The sum of f(j) over the faces.
template <class Function> double sum_of(Function f) {
    double sum = 0;
    for (std::size_t j = 0; j < faces; ++j) sum += f(j);
    return sum;
}

/// A Dirichlet, a die drawn from it, and rolls of that die.
struct die {
    die(inputs& random, std::int64_t most_rolls)
        : alphas(random.shapes(faces, 0.5, 20)), total(std::reduce(alphas.begin(), alphas.end())), log_b(plain_log_b()),
          belief(alphas), ps(sample(belief, random.engine)), categorical(ps),
          multinomial(1 + random.whole(most_rolls - 1), ps), rolls(sample(multinomial, random.engine)),
          compound(rolls.total(), alphas), cs(rolls.begin(), rolls.end()), n(double(rolls.total())) {}

    std::vector<double> alphas;
    double total, log_b;
    cj::dirichlet_distribution<> belief;
    std::vector<double> ps;
    cj::categorical_distribution<> categorical;
    cj::multinomial_distribution<> multinomial;
    cj::counts rolls;
    cj::dirichlet_multinomial_distribution<> compound;
    std::vector<double> cs;
    double n;

    [[nodiscard]] double plain_log_b() const {
        return sum_of([&](std::size_t j) { return lgamma(alphas[j]); }) - lgamma(total);
    }
    [[nodiscard]] double plain_evidence() const {
        return sum_of([&](std::size_t j) { return lgamma(alphas[j] + cs[j]); }) - lgamma(total + n) - log_b;
    }
    [[nodiscard]] double plain_coefficient() const {
        return lgamma(n + 1) - sum_of([&](std::size_t j) { return lgamma(cs[j] + 1); });
    }
    [[nodiscard]] double plain_likelihood() const {
        return sum_of([&](std::size_t j) { return cs[j] * log(ps[j]); });
    }
};

using dice = std::vector<die>;

template <class Ours, class Peer> void add(const dice& all, const std::string& name, Ours ours, Peer peer) {
    add_everyday(
        name, [&all, ours](std::size_t i) { return double(ours(all[i])); },
        [&all, peer](std::size_t i) { return double(peer(all[i])); }, "by hand", all.size());
}

/// What a vector-valued function must do by hand too.
template <class Function> double last_of_new_vector(Function f) {
    std::vector<double> values(faces);
    for (std::size_t j = 0; j < faces; ++j) values[j] = f(j);
    benchmark::DoNotOptimize(values.data());
    return values.back();
}

void add_targets() {
    inputs random;
    const auto& prior = kept(cj::dirichlet_distribution<>::symmetric(4, 0.25));
    const auto& cells = kept_list([&] { return int(log(random.uniform()) / log(6.0 / 7)); }, 4 * everyday_calls);
    const auto row = [&](std::size_t i) { return std::span(cells).subspan(4 * i, 4); };
    workload("Ratios", "log_sequence_evidence, Dirichlet(0.25), four counts of mean 6", everyday_calls, "loop")
        .truth([&, row](std::size_t i) { return truth::log_sequence_evidence(prior.alphas(), cj::counts(row(i))); })
        .loop("loop",
              [row, log_b = 4 * lgamma(0.25)](std::size_t i) {
                  double sum = -log_b;
                  int n = 0;
                  for (const int c : row(i)) {
                      sum += lgamma(0.25 + c);
                      n += c;
                  }
                  return sum - lgamma(1.0 + n);
              })
        .loop("scalar", [&, row](std::size_t i) { return log_sequence_evidence(prior, row(i)); });
}

void add_evidences(const dice& all, const std::string& label) {
    add(
        all, "log_sequence_evidence, " + label, [](const die& d) { return log_sequence_evidence(d.belief, d.rolls); },
        [](const die& d) { return d.plain_evidence(); });
    add(
        all, "log_counts_evidence, " + label, [](const die& d) { return log_counts_evidence(d.belief, d.rolls); },
        [](const die& d) { return d.plain_evidence() + d.plain_coefficient(); });
}

void add_densities(const dice& all) {
    add(
        all, "log_multivariate_beta", [](const die& d) { return cj::log_multivariate_beta(d.alphas); },
        [](const die& d) { return d.plain_log_b(); });
    add(
        all, "log_multinomial_coefficient", [](const die& d) { return cj::log_multinomial_coefficient(d.rolls); },
        [](const die& d) { return d.plain_coefficient(); });
    add(
        all, "Dirichlet logpdf", [](const die& d) { return logpdf(d.belief, d.ps); },
        [](const die& d) { return sum_of([&](std::size_t j) { return (d.alphas[j] - 1) * log(d.ps[j]); }) - d.log_b; });
    add(
        all, "multinomial logpdf", [](const die& d) { return logpdf(d.multinomial, d.rolls); },
        [](const die& d) { return d.plain_coefficient() + d.plain_likelihood(); });
    add(
        all, "multinomial log_likelihood", [](const die& d) { return log_likelihood(d.multinomial, d.rolls); },
        [](const die& d) { return d.plain_coefficient() + d.plain_likelihood(); });
    add(
        all, "Dirichlet-multinomial logpdf", [](const die& d) { return logpdf(d.compound, d.rolls); },
        [](const die& d) { return d.plain_coefficient() + d.plain_evidence(); });
    add(
        all, "categorical logpdf", [](const die& d) { return logpdf(d.categorical, 3); },
        [](const die& d) { return log(d.ps[3]); });
    add(
        all, "categorical log_likelihood", [](const die& d) { return log_likelihood(d.categorical, d.rolls); },
        [](const die& d) { return d.plain_likelihood(); });
}

void add_information(const dice& all) {
    const die& other = all[0];
    add(
        all, "categorical entropy", [](const die& d) { return entropy(d.categorical); },
        [](const die& d) { return -sum_of([&](std::size_t j) { return d.ps[j] * log(d.ps[j]); }); });
    add(
        all, "categorical kl_divergence", [&](const die& d) { return kl_divergence(d.categorical, other.categorical); },
        [&](const die& d) { return sum_of([&](std::size_t j) { return d.ps[j] * log(d.ps[j] / other.ps[j]); }); });
    add(
        all, "Dirichlet entropy", [](const die& d) { return entropy(d.belief); },
        [](const die& d) {
            const double whole = digamma(d.total);
            return d.plain_log_b() -
                   sum_of([&](std::size_t j) { return (d.alphas[j] - 1) * (digamma(d.alphas[j]) - whole); });
        });
    add(
        all, "Dirichlet kl_divergence", [&](const die& d) { return kl_divergence(d.belief, other.belief); },
        [&](const die& d) {
            const double whole = digamma(d.total);
            return other.log_b - d.plain_log_b() + sum_of([&](std::size_t j) {
                       return (d.alphas[j] - other.alphas[j]) * (digamma(d.alphas[j]) - whole);
                   });
        });
}

void add_moments_and_updates(const dice& all) {
    add(
        all, "Dirichlet mean", [](const die& d) { return mean(d.belief).back(); },
        [](const die& d) { return last_of_new_vector([&](std::size_t j) { return d.alphas[j] / d.total; }); });
    add(
        all, "Dirichlet variance", [](const die& d) { return variance(d.belief).back(); },
        [](const die& d) {
            return last_of_new_vector([&](std::size_t j) {
                return d.alphas[j] * (d.total - d.alphas[j]) / (d.total * d.total * (d.total + 1));
            });
        });
    add(
        all, "Dirichlet covariance", [](const die& d) { return covariance(d.belief, 0, 1); },
        [](const die& d) { return -d.alphas[0] * d.alphas[1] / (d.total * d.total * (d.total + 1)); });
    add(
        all, "Dirichlet marginal, and its logpdf", [](const die& d) { return logpdf(marginal(d.belief, 0), d.ps[0]); },
        [](const die& d) {
            const double a = d.alphas[0];
            return (a - 1) * log(d.ps[0]) + (d.total - a - 1) * log(1 - d.ps[0]) - plain_log_beta(a, d.total - a);
        });
    add(
        all, "Dirichlet posterior, and its logpdf",
        [](const die& d) { return logpdf(posterior(d.belief, d.rolls), d.ps); },
        [](const die& d) {
            return sum_of([&](std::size_t j) { return (d.alphas[j] + d.cs[j] - 1) * log(d.ps[j]); }) -
                   d.plain_evidence() - d.log_b;
        });
    add(
        all, "Dirichlet predictive", [](const die& d) { return pdf(predictive(d.belief), faces - 1); },
        [](const die& d) { return last_of_new_vector([&](std::size_t j) { return d.alphas[j] / d.total; }); });
    add(
        all, "categorical maximum_likelihood", [](const die& d) { return pdf(maximum_likelihood(d.rolls), faces - 1); },
        [](const die& d) { return last_of_new_vector([&](std::size_t j) { return d.cs[j] / d.n; }); });
    add(
        all, "counts + counts", [](const die& d) { return (d.rolls + d.rolls)[faces - 1]; },
        [](const die& d) { return last_of_new_vector([&](std::size_t j) { return d.cs[j] + d.cs[j]; }); });
}

/// The log of the unlabelled ratio, at alpha = 1.
double plain_unlabelled(double n, double k, double assumed) {
    return lgamma(assumed) + lgamma(n + k) - lgamma(k) - lgamma(n + assumed) + plain_log_choose(k, assumed - k);
}

void add_categories(const dice& all) {
    const auto assumed = [](const die& d) { return d.rolls.observed() + d.rolls[0]; };
    add(
        all, "log_marginal_likelihood_ratio, labelled",
        [=](const die& d) { return log_marginal_likelihood_ratio(d.rolls, assumed(d), cj::evidence::labelled); },
        [=](const die& d) {
            const auto k = double(d.rolls.observed());
            return lgamma(double(assumed(d))) + lgamma(d.n + k) - lgamma(k) - lgamma(d.n + double(assumed(d)));
        });
    add(
        all, "log_marginal_likelihood_ratio, unlabelled",
        [=](const die& d) { return log_marginal_likelihood_ratio(d.rolls, assumed(d), cj::evidence::unlabelled); },
        [=](const die& d) { return plain_unlabelled(d.n, double(d.rolls.observed()), double(assumed(d))); });

    const auto& census = kept(cj::counts::from_frequencies({31, 18, 9, 6, 5, 4, 3, 3, 2, 2}));
    add_everyday(
        "posterior_categories at alpha = 1, and its median",
        [&](std::size_t) { return quantile(posterior_categories(census, {.alpha = 1}), 0.5); },
        [n = double(census.total()), k = double(census.observed())](std::size_t) { // on a grid of K to 20 k
            std::vector<double> sums{0};
            for (int extra = 0; extra < 19 * k; ++extra)
                sums.push_back(sums.back() + std::exp(plain_unlabelled(n, k, k + extra)) / (k + extra));
            return k - 1 + double(std::lower_bound(sums.begin(), sums.end(), sums.back() / 2) - sums.begin());
        },
        "by hand", 1);
    add_everyday(
        "the same, and its probability_of_new",
        [&](std::size_t) { return probability_of_new(posterior_categories(census, {.alpha = 1})); },
        [n = double(census.total()), k = double(census.observed())](std::size_t) {
            double total = 0;
            double sum = 0;
            for (int extra = 0; extra < 19 * k; ++extra) {
                const double weight = std::exp(plain_unlabelled(n, k, k + extra)) / (k + extra);
                total += weight;
                sum += weight * extra / (k + extra + n);
            }
            return sum / total;
        },
        "by hand", 1);
}

void add_draws([[maybe_unused]] const dice& all) {
#ifdef WITH_GSL
    static std::mt19937_64 engine;
    static gsl_rng* const generator = gsl_rng_alloc(gsl_rng_mt19937);
    const auto at = [&](std::size_t i) -> const die& { return all[i % dice_calls]; };
    const auto gsl_die = [=](std::size_t i) {
        std::vector<double> shares(faces);
        gsl_ran_dirichlet(generator, faces, at(i).alphas.data(), shares.data());
        return shares;
    };
    const auto gsl_rolls = [=](std::size_t i, const std::vector<double>& ps) {
        std::vector<unsigned> rolls(faces);
        gsl_ran_multinomial(generator, faces, unsigned(at(i).n), ps.data(), rolls.data());
        return rolls[0];
    };
    add_everyday_draws(
        "categorical sample", [=](std::size_t i) { return double(sample(at(i).categorical, engine)); },
        [=](std::size_t i) {
            std::size_t face = 0;
            for (double u = gsl_rng_uniform(generator); face + 1 < faces && u > at(i).ps[face]; ++face)
                u -= at(i).ps[face];
            return double(face);
        });
    add_everyday_draws(
        "Dirichlet sample", [=](std::size_t i) { return sample(at(i).belief, engine)[0]; },
        [=](std::size_t i) { return gsl_die(i)[0]; });
    add_everyday_draws(
        "Dirichlet sample_log", [=](std::size_t i) { return sample_log(at(i).belief, engine)[0]; },
        [=](std::size_t i) {
            std::vector<double> shares = gsl_die(i);
            for (double& share : shares) share = log(share);
            return shares[0];
        });
    add_everyday_draws(
        "multinomial sample", [=](std::size_t i) { return double(sample(at(i).multinomial, engine)[0]); },
        [=](std::size_t i) { return gsl_rolls(i, at(i).ps); });
    add_everyday_draws(
        "Dirichlet-multinomial sample", [=](std::size_t i) { return double(sample(at(i).compound, engine)[0]); },
        [=](std::size_t i) { return gsl_rolls(i, gsl_die(i)); });
#endif
}

} // namespace

void add_everyday_dice_workloads() {
    inputs random;
    const dice& all = kept_list([&] { return die(random, 1000); }, dice_calls);
    add_targets();
    add_evidences(all, "Dirichlet");
    add_evidences(kept_list([&] { return die(random, 30); }, dice_calls), "Dirichlet, n up to 30");
    add_densities(all);
    add_information(all);
    add_moments_and_updates(all);
    add_categories(all);
    add_draws(all);
}
