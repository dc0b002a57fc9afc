// How often the discovery curve's intervals hold the truth on each kind of population, over seeded samples, and how
// large its numerical error is.
#include "censuses.hpp"

#include <conjugate/inference/unseen.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>
#include <random>

namespace cj = conjugate;

namespace {

constexpr int samples = 200;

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

/// The shares of intervals that held: for the coverage now and at 10 times, and the categories at 2, 10 and 100 times.
using held_shares = std::array<double, 5>;

void print_held(const char* name, const std::string& draws, const held_shares& held) {
    std::printf("| %s | %s |", name, draws.c_str());
    for (const double share : held) std::printf(" %.0f%% |", std::floor(100 * share + 1e-9));
    std::printf("\n");
}

held_shares study_predictions(const char* name, std::vector<double> weights, double unique_share, int n,
                              std::mt19937_64& engine) {
    const double total = cj::detail::exact_sum<double>(weights).hi;
    for (double& weight : weights) weight *= (1 - unique_share) / total;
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
        for (std::size_t column = 2; const int factor : {2, 10, 100}) {
            drawn.grow_to(factor * n, engine);
            tally(column++, predict_categories(curve, factor * n), static_cast<double>(drawn.census().observed()));
            if (factor == 10) tally(1, predict_coverage(curve, factor * n), drawn.coverage());
        }
    }
    print_held(name, std::to_string(n), held);
    return held;
}

/// How far the value and the ends move, as a share of the interval's width in logs, when the posterior is summed over
/// 16 times the points of the prior and of the representatives.
void study_resolution(std::mt19937_64& engine) {
    std::array<std::vector<double>, 3> moves;
    for (const char* name : real_censuses) {
        for (const double kept : {0.1, 0.01}) {
            const cj::frequencies part = random_part(whole_census(name), kept, engine);
            const cj::detail::survey data(part, part.total(), cj::detail::unit_kind::draw, std::nullopt);
            const cj::detail::fitted_curve usual(part, data);
            const cj::detail::fitted_curve fine(part, data, {.prior_points = 8192, .representatives = 512});
            for (std::size_t row = 0; const auto draws : {10 * part.total(), 100 * part.total(), cj::count::max}) {
                const cj::estimate rough = categories_at(usual, draws, 1.96);
                const cj::estimate right = categories_at(fine, draws, 1.96);
                double move = 0;
                for (const auto end : {&cj::estimate::value, &cj::estimate::lower, &cj::estimate::upper})
                    move = std::max(move, std::abs(std::log(rough.*end / right.*end)));
                moves[row++].push_back(100 * move / std::log(right.upper / right.lower));
            }
        }
    }
    std::printf("\n| Numerical error over width | Median | Worst |\n|---|---|---|\n");
    for (std::size_t row = 0; const char* name : {"At 10 times", "At 100 times", "K"}) {
        std::vector<double>& each = moves[row++];
        std::sort(each.begin(), each.end());
        std::printf("| %s | %.1f%% | %.1f%% |\n", name, each[each.size() / 2], each.back());
    }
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
            size, [&](std::size_t) { return std::exp(sigma * cj::detail::normal<double>(engine)); });
    };
    std::vector<double> trees;
    for (const auto [times, species] : whole_census("trees"))
        trees.insert(trees.end(), static_cast<std::size_t>(species), static_cast<double>(times));
    std::vector<double> two_kinds = even(20'200);
    std::fill_n(two_kinds.begin(), 200, 100);

    std::printf("| Population | n | Coverage now | Coverage at 10× | Categories at 2× | At 10× | At 100× |\n"
                "|---|---|---|---|---|---|---|\n");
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

    std::printf("\n| Population | K | n | `plausible` | Chao1 | alpha = 1 |\n|---|---|---|---|---|---|\n");
    study("even", even(300), engine);
    study("Dirichlet(1)", dirichlet(1), engine);
    study("Dirichlet(0.3)", dirichlet(0.3), engine);
    study("log-normal, sigma 1", log_normal(300, 1), engine);
    study("log-normal, sigma 2", log_normal(300, 2), engine);
    study("Zipf", zipf(300, 1), engine);
    study("Barro Colorado trees", trees, engine);
    study_resolution(engine);
}
