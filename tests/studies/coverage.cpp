// How often the discovery curve's intervals hold the truth on each kind of population, over seeded samples.
#include "censuses.hpp"

#include <conjugate/inference/unseen.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>
#include <random>

namespace cj = conjugate;

namespace {

constexpr int samples = 200;

/// How often each range held the number of categories, over samples of 300 and of 2000 in turn.
void study_categories(const char* name, std::vector<double> weights, std::mt19937_64& engine) {
    const double total = cj::detail::exact_sum<double>(weights).hi;
    for (double& weight : weights) weight /= total;
    const auto truth = static_cast<double>(weights.size());
    std::array<double, 3> held{};
    for (int round = 0; round < samples; ++round) {
        const cj::counts data = sample(cj::multinomial_distribution(round % 2 == 0 ? 300 : 2000, weights), engine);
        const cj::unseen_estimate unseen = estimate_unseen(data);
        const std::array ranges{unseen.plausible, unseen.chao1_interval,
                                equal_tailed_interval(posterior_categories(data, {.alpha = 1}), 0.95)};
        for (std::size_t i = 0; i < held.size(); ++i)
            held[i] +=
                std::floor(ranges[i].lower) <= truth && truth <= std::ceil(ranges[i].upper) ? 100.0 / samples : 0;
    }
    std::printf("| %s | %.0f%% | %.0f%% | %.0f%% |\n", name, std::floor(held[0]), std::floor(held[1]),
                std::floor(held[2]));
}

bool holds(const cj::estimate& guess, double truth) {
    return guess.lower <= truth + 1e-9 && truth - 1e-9 <= guess.upper;
}

/// Categories with known shares, and a last share of draws that are each of a category of their own.
class growing_sample {
public:
    explicit growing_sample(std::vector<double> shares) : shares_(std::move(shares)), cells_(shares_.size()) {}

    void grow_to(int draws, std::mt19937_64& engine) {
        const cj::counts more = sample(cj::multinomial_distribution(draws - draws_, shares_), engine);
        for (std::size_t i = 0; i < cells_.size(); ++i) cells_[i] += more[i];
        draws_ = draws;
    }

    [[nodiscard]] cj::frequencies census() const {
        cj::frequencies seen;
        for (std::size_t i = 0; i + 1 < cells_.size(); ++i) seen.add(cells_[i]);
        seen.add(1, cells_.back());
        return seen;
    }

    [[nodiscard]] double coverage() const {
        double known = 0;
        for (std::size_t i = 0; i + 1 < cells_.size(); ++i) known += cells_[i] > 0 ? shares_[i] : 0;
        return known;
    }

private:
    std::vector<double> shares_;
    std::vector<std::int64_t> cells_;
    int draws_ = 0;
};

/// The shares of intervals that held: for the coverage now and at 10 times, the categories at 2, 10 and 100 times, and
/// those at the coverage that half the sample is expected to reach.
using held_shares = std::array<double, 6>;

void print_held(const char* name, const std::string& draws, const held_shares& held) {
    std::printf("| %s | %s |", name, draws.c_str());
    for (const double share : held) std::printf(" %.0f%% |", std::floor(100 * share + 1e-9));
    std::printf("\n");
}

held_shares study_predictions(const char* name, std::vector<double> weights, double unique_share, int n,
                              std::mt19937_64& engine) {
    const double total = cj::detail::exact_sum<double>(weights).hi;
    for (double& weight : weights) weight *= (1 - unique_share) / total;
    double half_coverage = 1 - unique_share;
    double half_categories = unique_share * n / 2;
    for (const double share : weights) {
        half_coverage -= share * std::pow(1 - share, n / 2);
        half_categories += 1 - std::pow(1 - share, n / 2);
    }
    weights.push_back(unique_share);
    held_shares held{};
    for (int round = 0; round < samples; ++round) {
        growing_sample drawn(weights);
        drawn.grow_to(n, engine);
        const cj::discovery_curve curve(drawn.census());
        const auto tally = [&](std::size_t column, const cj::estimate& guess, double truth) {
            held[column] += holds(guess, truth) ? 1.0 / samples : 0;
        };
        tally(0, predict_coverage(curve, n), drawn.coverage());
        tally(5, categories_at_coverage(curve, half_coverage), half_categories);
        for (std::size_t column = 2; const int factor : {2, 10, 100}) {
            drawn.grow_to(factor * n, engine);
            tally(column++, predict_categories(curve, factor * n), static_cast<double>(drawn.census().observed()));
            if (factor == 10) tally(1, predict_coverage(curve, factor * n), drawn.coverage());
        }
    }
    print_held(name, std::to_string(n), held);
    return held;
}

} // namespace

int main() {
    std::mt19937_64 engine(1);
    const auto zipf = [](std::size_t size, double power) {
        return cj::detail::tabulate<double>(size, [=](std::size_t i) { return std::pow(i + 1, -power); });
    };
    const auto even = [&](std::size_t size) { return zipf(size, 0); };
    const auto dirichlet = [&](double alpha) {
        return sample(cj::dirichlet_distribution<>::symmetric(300, alpha), engine);
    };
    const auto log_normal = [&](std::size_t size, double sigma) {
        return cj::detail::tabulate<double>(
            size, [&](std::size_t) { return std::exp(sigma * cj::detail::ziggurat::instance().draw(engine)); });
    };
    std::vector<double> trees;
    for (const auto [times, species] : whole_census("trees"))
        trees.insert(trees.end(), static_cast<std::size_t>(species), static_cast<double>(times));
    std::vector<double> two_kinds = even(20'200);
    std::fill_n(two_kinds.begin(), 200, 100);

    std::printf("| Population | n | Coverage now | Coverage at 10× | Categories at 2× | At 10× | At 100× | At equal "
                "coverage |\n"
                "|---|---|---|---|---|---|---|---|\n");
    const std::array kinds{study_predictions("500 even", even(500), 0, 1000, engine),
                           study_predictions("2000 log-normal, sigma 2", log_normal(2000, 2), 0, 500, engine),
                           study_predictions("Barro Colorado trees", trees, 0, 400, engine),
                           study_predictions("20,000 by Zipf's law", zipf(20'000, 1), 0, 500, engine),
                           study_predictions("the same, with exponent 2", zipf(20'000, 2), 0, 300, engine),
                           study_predictions("half on 200 values, half on 20,000", two_kinds, 0, 300, engine),
                           study_predictions("one value, and 40% unique", even(1), 0.4, 1000, engine),
                           study_predictions("8 values, and 8% unique", even(8), 0.08, 80, engine),
                           study_predictions("8 values, and 0.2% unique", even(8), 0.002, 1000, engine)};
    held_shares mean{};
    for (const held_shares& kind : kinds)
        for (std::size_t column = 0; column < mean.size(); ++column) mean[column] += kind[column] / kinds.size();
    print_held("mean", "", mean);

    std::printf("\n| Population | `plausible` | Chao1 | alpha = 1 |\n|---|---|---|---|\n");
    study_categories("even", even(300), engine);
    study_categories("Dirichlet(1)", dirichlet(1), engine);
    study_categories("Dirichlet(0.3)", dirichlet(0.3), engine);
    study_categories("log-normal, sigma 1", log_normal(300, 1), engine);
    study_categories("log-normal, sigma 2", log_normal(300, 2), engine);
    study_categories("Zipf", zipf(300, 1), engine);
    study_categories("Barro Colorado trees", trees, engine);
}
