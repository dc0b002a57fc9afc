// Online updates, many arms and sparse rows. "loop" is the plain formula, with its constants hoisted.
#include "harness.hpp"
#include "peers.hpp"
#include "truth.hpp"

#include <conjugate/batch/evidence.hpp>
#include <conjugate/batch/quantile.hpp>
#include <conjugate/batch/sample.hpp>
#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/heterogeneity.hpp>

#include <boost/math/special_functions/digamma.hpp>

#include <set>

namespace {

using std::lgamma;

constexpr double a = 2.5;
constexpr double b = 7.3;
constexpr std::size_t calls = 10'000;
const cj::beta_distribution coin(a, b);

double digamma(double x) { return boost::math::digamma(x, unpromoted()); }

double log_beta(double x, double y) { return lgamma(x) + lgamma(y) - lgamma(x + y); }

/// With n up to 1000, and rates drawn from that Beta.
std::vector<cj::trials> drawn_groups(const cj::beta_distribution<>& rates) {
    inputs random;
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < calls; ++i) {
        const std::int64_t n = 1 + random.whole(999);
        groups.emplace_back(cj::successes(sample(predictive(rates, n), random.engine)), cj::out_of(n));
    }
    return groups;
}

/// 1 / x + ... + 1 / (x + n - 1)
long double harmonic_sum(long double x, std::int64_t n) {
    long double sum = 0;
    for (std::int64_t i = 0; i < n; ++i) sum += 1 / (x + static_cast<long double>(i));
    return sum;
}

void add_coin_workloads(const std::vector<cj::trials>& groups) {
    workload("Online", "evidence_gradient, Beta(2.5, 7.3), n up to 1000", calls, "Boost's digamma")
        .truth([&](std::size_t i) {
            return double(harmonic_sum(a, groups[i].successes()) + harmonic_sum(b, groups[i].failures()) -
                          2 * harmonic_sum(a + b, groups[i].total()));
        })
        .loop("Boost's digamma",
              [&groups, of_a = digamma(a), of_b = digamma(b), of_total = digamma(a + b)](std::size_t i) {
                  const double shared = digamma(a + b + double(groups[i].total())) - of_total;
                  return (digamma(a + double(groups[i].successes())) - of_a - shared) +
                         (digamma(b + double(groups[i].failures())) - of_b - shared);
              })
        .loop("scalar", [&](std::size_t i) {
            const auto [by_alpha, by_beta] = evidence_gradient(coin, groups[i]);
            return by_alpha + by_beta;
        });

    // Each makes a Beta, whose normaliser a user of the bare formula would also need.
    const auto opaque = [](const cj::beta_distribution<>& d) {
        static cj::beta_distribution<> kept_whole = coin;
        kept_whole = d;
        return &kept_whole;
    };
    workload("Online", "weighted posterior of a Beta", calls, "loop, with log B")
        .loop("loop, with log B",
              [&](std::size_t i) {
                  return log_beta(a + 0.5 * double(groups[i].successes()), b + 0.5 * double(groups[i].failures()));
              })
        .loop("scalar", [&groups, opaque](std::size_t i) { return opaque(posterior(coin, groups[i], 0.5))->alpha(); });
    std::vector<cj::beta_distribution<>> built;
    built.reserve(calls);
    for (const cj::trials& group : groups) built.push_back(posterior(coin, group));
    const auto& beliefs = kept(built);
    workload("Online", "discount of a Beta", calls, "loop, with log B")
        .loop("loop, with log B",
              [&](std::size_t i) {
                  return log_beta(a + 0.9 * (beliefs[i].alpha() - a), b + 0.9 * (beliefs[i].beta() - b));
              })
        .loop("scalar", [&beliefs, opaque](std::size_t i) { return opaque(discount(beliefs[i], coin, 0.9))->alpha(); });
}

void add_heterogeneity_workload(const std::string& kind, const std::vector<cj::trials>& groups) {
    workload("Online", "log_heterogeneity_bayes_factor, 1e4 groups " + kind, 1, "loop")
        .truth([&](std::size_t) {
            return double(log_heterogeneity_bayes_factor(cj::beta_distribution<long double>(a, b), groups));
        })
        .loop("loop",
              [&](std::size_t) {
                  double sum = 0;
                  cj::trials all;
                  for (const cj::trials& group : groups) {
                      sum += log_beta(a + double(group.successes()), b + double(group.failures()));
                      all += group;
                  }
                  return sum - double(calls - 1) * log_beta(a, b) -
                         log_beta(a + double(all.successes()), b + double(all.failures()));
              })
        .loop("scalar", [&](std::size_t) { return log_heterogeneity_bayes_factor(coin, groups); });
}

void add_arm_workloads(const std::vector<cj::trials>& groups) {
    static std::mt19937_64 engine;
    std::vector<cj::beta_distribution<>> built;
    built.reserve(calls);
    for (const cj::trials& group : groups) built.push_back(posterior(cj::beta_distribution(1, 1), group));
    const auto& arms = kept(built);

    workload thompson("Online", "thompson_draw, 1e4 arms with n up to 1000", calls, "GSL");
    workload draws("Online", "batch::sample, those arms", calls, "GSL");
#ifdef WITH_GSL
    static gsl_rng* const generator = gsl_rng_alloc(gsl_rng_mt19937);
    const auto draw = [&arms](std::size_t i) { return gsl_ran_beta(generator, arms[i].alpha(), arms[i].beta()); };
    thompson.side("GSL", [draw](std::span<double> out) {
        double highest = 0;
        for (std::size_t i = 0; i < calls; ++i) {
            const double x = draw(i);
            if (x > highest) out[0] = double(i);
            highest = std::max(highest, x);
        }
    });
    draws.loop("GSL", draw);
#endif
    thompson.kernels([&](isa set, auto out) { out[0] = double(cj::detail::index_of_highest_draw(arms, engine, set)); });
    draws.kernels([&](isa set, auto out) { cj::detail::batch_sample(set, arms, engine, out); });

    workload quantiles("Online", "batch::quantile at 5%, those arms", calls, "libRmath");
    quantiles.truth([&](std::size_t i) { return truth::beta_quantile(arms[i].alpha(), arms[i].beta(), 0.05); }, true);
#ifdef WITH_RMATH
    quantiles.loop("libRmath", [&](std::size_t i) { return qbeta(0.05, arms[i].alpha(), arms[i].beta(), 1, 0); });
#endif
    quantiles.kernels([&](isa set, auto out) { cj::detail::batch_quantile(set, arms, 0.05, out); })
        .loop("scalar", [&](std::size_t i) { return quantile(arms[i], 0.05); });
}

/// 2000 documents, each with 130 of 1e4 words. The counts are geometric, with a mean of 1.5.
struct corpus {
    static constexpr std::size_t rows = 2000;
    static constexpr std::size_t words = 10'000;

    corpus() {
        inputs random;
        for (std::size_t i = 0; i < rows; ++i) {
            std::set<int> seen;
            while (seen.size() < 130) seen.insert(int(random.whole(words - 1)));
            for (const int word : seen) {
                columns.push_back(word);
                values.push_back(1 + int(std::log(random.uniform()) / std::log(1.0 / 3)));
            }
            starts.push_back(int(values.size()));
        }
    }

    [[nodiscard]] auto view() const { return cj::sparse_table_view(starts, columns, values, words); }

    /// Calls use(word, count) for each of a document's words.
    template <class Use> void for_each_word(std::size_t row, Use use) const {
        for (auto k = std::size_t(starts[row]); k < std::size_t(starts[row + 1]); ++k)
            use(std::size_t(columns[k]), values[k]);
    }

    [[nodiscard]] cj::counts document(std::size_t row) const {
        cj::counts whole = cj::counts::zeros(words);
        for_each_word(row, [&](std::size_t word, int c) { whole.observe(word, c); });
        return whole;
    }

    /// Each row's evidence by the plain formula.
    void score(const std::vector<double>& alphas, std::span<double> out) const {
        std::vector<double> log_gammas(words);
        std::transform(alphas.begin(), alphas.end(), log_gammas.begin(), [](double alpha) { return lgamma(alpha); });
        const double total = std::accumulate(alphas.begin(), alphas.end(), 0.0);
        const double log_gamma_total = lgamma(total);
        for (std::size_t i = 0; i < rows; ++i) {
            double n = 0;
            double sum = log_gamma_total;
            for_each_word(i, [&](std::size_t word, double c) {
                sum += lgamma(alphas[word] + c) - log_gammas[word] - lgamma(c + 1);
                n += c;
            });
            out[i] = sum + lgamma(n + 1) - lgamma(total + n);
        }
    }

    std::vector<int> starts{0};
    std::vector<int> columns;
    std::vector<int> values;
};

void add_sparse_workloads(const corpus& text, const cj::dirichlet_distribution<>& prior) {
    const auto plain = [&](std::span<double> out) { text.score(prior.alphas(), out); };
    const auto& in_more_digits = kept(cj::dirichlet_distribution<long double>(prior.alphas()));
    workload("Online", "evidence of sparse rows, 2000 x 1e4, 130 counts a row", corpus::rows, "loop")
        .truth([&](std::size_t i) { return double(log_counts_evidence(in_more_digits, text.document(i))); })
        .side("loop", plain)
        .side("scalar", [&prior, view = text.view()](auto out) { cj::batch::log_counts_evidence(prior, view, out); })
        .side("and checking the indices", [&](auto out) { cj::batch::log_counts_evidence(prior, text.view(), out); });
    const auto& fit = kept(cj::dirichlet_fit<>{cj::fit_status::converged, prior, mean(prior), 0, [] {
                                                   std::vector<std::size_t> all(corpus::words);
                                                   std::iota(all.begin(), all.end(), 0);
                                                   return all;
                                               }()});
    workload("Online", "more of those rows", corpus::rows, "one pass of the loop")
        .side("one pass of the loop", plain)
        .side("evidence under a fit", [&](auto out) { cj::batch::log_counts_evidence(fit, text.view(), out); })
        .side("heterogeneity", [&](auto out) { out[0] = log_heterogeneity_bayes_factor(prior, text.view()); })
        .side("a whole fit", [&](auto out) { out[0] = fit_dirichlet_prior(text.view()).log_likelihood; });
}

void add_die_workloads(const corpus& text, const cj::dirichlet_distribution<>& prior) {
    const std::vector<double>& alphas = prior.alphas();
    const double total = std::accumulate(alphas.begin(), alphas.end(), 0.0);
    const auto& document = kept(text.document(0));
    const auto word = [&](std::size_t i) { return std::size_t(text.columns[i]); };

    const auto plain_chance = [&alphas, &document, total, word](std::size_t i) {
        return (alphas[word(i)] + double(document.data()[word(i)])) / (total + double(document.total()));
    };
    workload("Online", "predictive_probability, 1e4 words", calls, "loop")
        .truth(plain_chance, true)
        .loop("loop", plain_chance)
        .loop("scalar",
              [&prior, &document, word](std::size_t i) { return predictive_probability(prior, document, word(i)); });

    static cj::counts topic = text.document(0);
    static std::vector<std::int64_t> plain_topic(topic.begin(), topic.end());
    static std::int64_t plain_total = topic.total();
    workload("Online", "observe each of 1e4 words, then forget them", calls, "loop")
        .side("loop",
              [word](auto out) {
                  for (const int step : {1, -1}) {
                      for (std::size_t i = 0; i < calls; ++i) {
                          plain_topic.at(word(i)) += step;
                          plain_total += step;
                      }
                      out[0] = double(plain_total);
                  }
              })
        .side("scalar", [word](auto /*out*/) {
            for (std::size_t i = 0; i < calls; ++i) topic.observe(word(i));
            for (std::size_t i = 0; i < calls; ++i) topic.forget(word(i));
        });

    workload("Online", "evidence_gradient of one document, for each word", corpus::words, "Boost's digamma")
        .truth([&, total](std::size_t j) {
            return double(harmonic_sum(alphas[j], document[j]) - harmonic_sum(total, document.total()));
        })
        .side("Boost's digamma",
              [&, total](std::span<double> out) {
                  const double shared = digamma(total + double(document.total())) - digamma(total);
                  std::vector<double> slopes(out.size());
                  for (std::size_t j = 0; j < out.size(); ++j) {
                      const auto c = double(document.data()[j]);
                      slopes[j] = (c == 0 ? 0 : digamma(alphas[j] + c) - digamma(alphas[j])) - shared;
                  }
                  std::ranges::copy(slopes, out.begin());
              })
        .side("scalar", [&](auto out) { std::ranges::copy(evidence_gradient(prior, document), out.begin()); });

    const auto plain_normaliser = [&](auto shape) {
        double sum = 0;
        double logs = 0;
        for (std::size_t j = 0; j < alphas.size(); ++j) {
            sum += shape(j);
            logs += lgamma(shape(j));
        }
        return logs - lgamma(sum);
    };
    const auto& belief = kept(posterior(prior, document));
    workload("Online", "weighted posterior and discount of that Dirichlet", corpus::words, "loop, with log B")
        .side("loop, with log B",
              [&, plain_normaliser](auto out) {
                  out[0] =
                      plain_normaliser([&](std::size_t j) { return alphas[j] + 0.5 * double(document.data()[j]); });
              })
        .side("posterior", [&](auto out) { out[0] = marginal(posterior(prior, document, 0.5), 0).beta(); })
        .side("discount", [&](auto out) { out[0] = marginal(discount(belief, prior, 0.9), 0).beta(); });
}

} // namespace

void add_online_workloads() {
    const auto& groups = kept(drawn_groups(coin));
    add_coin_workloads(groups);
    add_heterogeneity_workload("that differ", groups);
    add_heterogeneity_workload("that are alike", kept(drawn_groups({3e9, 7e9})));
    add_arm_workloads(groups);
    const auto& text = kept(corpus());
    const auto& prior = kept(cj::dirichlet_distribution(inputs().shapes(corpus::words, 0.005, 0.5)));
    add_sparse_workloads(text, prior);
    add_die_workloads(text, prior);
}
