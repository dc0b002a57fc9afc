// "loop" is the plain std::lgamma formula, with its constants hoisted. Our times include building any tables.
#include "harness.hpp"
#include "sparse_table.hpp"
#include "truth.hpp"

#include <conjugate/batch/evidence.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/fit.hpp>

namespace {

using std::lgamma;

void add_groups() {
    static constexpr double a = 2.5;
    static constexpr double b = 7.3;
    inputs random;
    std::vector<cj::trials> drawn;
    for (int i = 0; i < 200'000; ++i) {
        const std::int64_t n = 1 + random.whole(999);
        drawn.emplace_back(cj::successes(sample(cj::beta_binomial_distribution(n, a, b), random.engine)),
                           cj::out_of(n));
    }
    const auto& groups = kept(drawn);
    workload("Ratios", "total beta-binomial evidence, 2e5 groups, n up to 1000", 1, "loop")
        .truth([&](std::size_t) {
            long double sum = 0; // 50 digits would take minutes
            for (const cj::trials& group : groups)
                sum += logpdf(cj::beta_binomial_distribution<long double>(group.total(), a, b), group.successes());
            return double(sum);
        })
        .loop("loop",
              [&](std::size_t) {
                  double sum = 0;
                  for (const cj::trials& group : groups) {
                      const auto s = double(group.successes());
                      const auto f = double(group.failures());
                      sum += lgamma(s + f + 1) - lgamma(s + 1) - lgamma(f + 1) + lgamma(a + s) + lgamma(b + f) -
                             lgamma(a + b + s + f);
                  }
                  return sum - double(groups.size()) * (lgamma(a) + lgamma(b) - lgamma(a + b));
              })
        .kernels([&](isa set, auto out) {
            out[0] = cj::detail::batch_total_log_evidence(set, cj::beta_distribution(a, b), groups);
        });
}

void add_table() {
    const auto& prior = kept(sparse_prior());
    const cj::table_view table(kept(sparse_table(10'000)), prior.size());
    const auto plain_rows = [&prior, table](std::span<double> out) {
        const std::vector<double>& alphas = prior.alphas();
        std::vector<double> log_gammas(alphas.size());
        std::transform(alphas.begin(), alphas.end(), log_gammas.begin(), [](double alpha) { return lgamma(alpha); });
        const double total = std::accumulate(alphas.begin(), alphas.end(), 0.0);
        const double log_gamma_total = lgamma(total);
        const std::int64_t* cell = table.values().data();
        for (double& sum : out) {
            double n = 0;
            sum = log_gamma_total;
            for (std::size_t j = 0; j < alphas.size(); ++j, ++cell) {
                if (*cell == 0) continue;
                const auto c = double(*cell);
                sum += lgamma(alphas[j] + c) - log_gammas[j] - lgamma(c + 1);
                n += c;
            }
            sum += lgamma(n + 1) - lgamma(total + n);
        }
    };
    workload("Ratios", "Dirichlet-multinomial rows, 1e4 x 100", table.rows(), "loop")
        .truth([&prior, table](std::size_t i) {
            return truth::log_counts_evidence(prior.alphas(), cj::counts(table.row(i)));
        })
        .side("loop", plain_rows)
        .kernels([&prior, table](isa set, auto out) { cj::detail::batch_log_evidence(set, prior, table, out); });
    workload("Ratios", "a whole fit_dirichlet_prior of that table", table.rows(), "one pass of the loop")
        .side("one pass of the loop", plain_rows)
        .side("scalar", [table](auto out) { out[0] = fit_dirichlet_prior(table).log_likelihood; });
}

/// As in a BDeu score, where a small prior is shared among many cells. The counts are geometric.
void add_tiny_prior(const std::string& name, const std::vector<double>& means) {
    static constexpr double alpha = 2.5e-5;
    static constexpr std::size_t rows = 20'000;
    const std::size_t size = means.size();
    inputs random;
    std::vector<int> drawn;
    for (std::size_t i = 0; i < rows * size; ++i)
        drawn.push_back(int(std::log(random.uniform()) / std::log(means[i % size] / (1 + means[i % size]))));
    const cj::table_view table(kept(drawn), size);
    const auto& prior = kept(cj::dirichlet_distribution<>::symmetric(size, alpha));
    const double total = alpha * double(size);
    workload work("Ratios", "log_sequence_evidence, alpha = 2.5e-5, " + name, rows, "loop");
    work.truth([&prior, table](std::size_t i) {
            return truth::log_sequence_evidence(prior.alphas(), cj::counts(table.row(i)));
        })
        .loop("loop",
              [table, total, log_b = double(size) * lgamma(alpha) - lgamma(total)](std::size_t i) {
                  double sum = -log_b;
                  int n = 0;
                  for (const int c : table.row(i)) {
                      sum += lgamma(alpha + c);
                      n += c;
                  }
                  return sum - lgamma(total + n);
              })
        .loop("Dirichlet", [&prior, table](std::size_t i) { return log_sequence_evidence(prior, table.row(i)); });
    if (size != 2) return;
    work.loop("Beta", [coin = cj::beta_distribution(alpha, alpha), table](std::size_t i) {
        return log_sequence_evidence(coin, {cj::successes(table.row(i)[0]), cj::failures(table.row(i)[1])});
    });
}

void add_ratio() {
    static constexpr int n = 1000;
    static constexpr int k = 10;
    workload("Ratios", "the replicate ratio over 2e5 values of K", 200'000, "loop")
        .truth([](std::size_t i) { return truth::log_replicate_ratio(n, k, k + i); })
        .loop("loop",
              [constant = lgamma(2 * n + k) - lgamma(n + k)](std::size_t i) {
                  const auto assumed = double(k + std::int64_t(i));
                  return lgamma(n + assumed) - lgamma(2 * n + assumed) + constant;
              })
        .kernels(
            [](isa set, auto out) { cj::detail::batch_log_ratio(set, n, k, k, cj::evidence::replicate, 1.0, out); });
}

} // namespace

void add_evidence_workloads() {
    add_groups();
    add_table();
    add_tiny_prior("two counts of mean 65 and 20", {65, 20});
    add_tiny_prior("four counts of mean 65, 20, 5 and 1", {65, 20, 5, 1});
    add_ratio();
}
