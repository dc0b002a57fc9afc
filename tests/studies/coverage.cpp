// How often each interval holds the true number of categories, and how wide it is, over seeded samples.
#include "censuses.hpp"

#include <conjugate/inference/unseen.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>
#include <random>

namespace cj = conjugate;

namespace {

constexpr int samples = 400;

struct score {
    int covered = 0;
    std::vector<double> widths;

    void add(const cj::interval<double>& range, double truth) {
        covered += static_cast<int>(std::floor(range.lower) <= truth && truth <= std::ceil(range.upper));
        widths.push_back(range.upper / range.lower);
    }

    void print() {
        std::sort(widths.begin(), widths.end());
        std::printf(" %.0f%% (%.1f) |", std::floor(100.0 * covered / samples), widths[widths.size() / 2]);
    }
};

void study(const char* name, std::vector<double> weights, std::mt19937_64& engine) {
    const double total = cj::detail::exact_sum<double>(weights).hi;
    for (double& weight : weights) weight /= total;
    const auto truth = static_cast<double>(weights.size());
    for (const int n : {300, 2000}) {
        std::array<score, 3> scores;
        for (int round = 0; round < samples; ++round) {
            const cj::counts data = sample(cj::multinomial_distribution(n, weights), engine);
            const cj::unseen_estimate unseen = estimate_unseen(data);
            scores[0].add(unseen.plausible, truth);
            scores[1].add(unseen.chao1_interval, truth);
            scores[2].add(equal_tailed_interval(posterior_categories(data, {.alpha = 1}), 0.95), truth);
        }
        std::printf("| %s | %zu | %d |", name, weights.size(), n);
        for (score& each : scores) each.print();
        std::printf("\n");
    }
}

} // namespace

int main() {
    std::mt19937_64 engine(1);
    const auto population = [](auto weight) { return cj::detail::tabulate<double>(300, weight); };
    const auto dirichlet = [&](double alpha) {
        return sample(cj::dirichlet_distribution<>::symmetric(300, alpha), engine);
    };
    const auto log_normal = [&](double sigma) {
        return population([&](std::size_t) { return std::exp(sigma * cj::detail::normal<double>(engine)); });
    };
    std::printf("| Population | K | n | `plausible` | Chao1 | alpha = 1 "
                "|\n|---|---|---|---|---|---|\n");
    study("even", population([](std::size_t) { return 1; }), engine);
    study("Dirichlet(1)", dirichlet(1), engine);
    study("Dirichlet(0.3)", dirichlet(0.3), engine);
    study("log-normal, sigma 1", log_normal(1), engine);
    study("log-normal, sigma 2", log_normal(2), engine);
    study("Zipf", population([](std::size_t i) { return 1 / static_cast<double>(i + 1); }), engine);
    std::vector<double> trees;
    for (const auto [times, species] : whole_census("trees"))
        trees.insert(trees.end(), static_cast<std::size_t>(species), static_cast<double>(times));
    study("Barro Colorado trees", trees, engine);
}
