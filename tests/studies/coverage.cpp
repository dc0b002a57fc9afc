// How often each interval holds the true number of categories, and how wide it is, over seeded samples.
#include <conjugate/inference/unseen.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>
#include <random>

namespace cj = conjugate;

namespace {

constexpr int samples = 400;

/// Trees of each of the 225 species in all 50 plots on Barro Colorado Island.
/// Condit et al. 2002, Science 295:666-669, by way of the R package vegan.
const std::vector<double> barro_colorado{
    1717, 1681, 983, 788, 755, 724, 681, 644, 617, 381, 379, 376, 364, 346, 345, 325, 322, 294, 289, 288, 285, 264, 248,
    244,  236,  236, 229, 218, 203, 201, 188, 184, 177, 167, 164, 163, 156, 149, 147, 143, 121, 118, 111, 101, 100, 99,
    98,   98,   98,  93,  92,  92,  88,  87,  85,  85,  82,  81,  80,  78,  76,  70,  68,  68,  67,  67,  64,  63,  63,
    61,   58,   55,  55,  55,  54,  52,  52,  51,  50,  49,  47,  45,  45,  43,  43,  41,  40,  39,  39,  38,  38,  36,
    33,   33,   33,  33,  33,  32,  31,  30,  29,  29,  28,  28,  28,  27,  27,  27,  26,  26,  26,  26,  25,  25,  25,
    25,   23,   23,  23,  23,  22,  22,  22,  21,  21,  21,  21,  20,  19,  18,  17,  16,  16,  16,  15,  15,  15,  14,
    14,   14,   13,  13,  13,  13,  13,  12,  12,  12,  12,  12,  12,  12,  10,  10,  10,  10,  10,  10,  10,  9,   9,
    8,    8,    8,   7,   7,   7,   7,   7,   7,   6,   5,   5,   5,   5,   5,   5,   5,   5,   4,   4,   4,   4,   4,
    3,    3,    3,   3,   3,   3,   3,   3,   3,   2,   2,   2,   2,   2,   2,   2,   2,   2,   2,   2,   2,   2,   1,
    1,    1,    1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1,   1};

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
        std::array<score, 4> scores;
        for (int round = 0; round < samples; ++round) {
            const cj::counts data = sample(cj::multinomial_distribution(n, weights), engine);
            scores[0].add(estimate_unseen(data).plausible, truth);
            scores[1].add(cj::detail::chao1(cj::frequencies(data)).range, truth);
            scores[2].add(equal_tailed_interval(posterior_categories(data), 0.95), truth);
            scores[3].add(equal_tailed_interval(posterior_categories(data, {.alpha = 1}), 0.95), truth);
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
    std::printf("| Population | K | n | `plausible` | Chao1 | alpha integrated out | alpha = 1 "
                "|\n|---|---|---|---|---|---|---|\n");
    study("even", population([](std::size_t) { return 1; }), engine);
    study("Dirichlet(1)", dirichlet(1), engine);
    study("Dirichlet(0.3)", dirichlet(0.3), engine);
    study("log-normal, sigma 1", log_normal(1), engine);
    study("log-normal, sigma 2", log_normal(2), engine);
    study("Zipf", population([](std::size_t i) { return 1 / static_cast<double>(i + 1); }), engine);
    study("Barro Colorado trees", barro_colorado, engine);
}
