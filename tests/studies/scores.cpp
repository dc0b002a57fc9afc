// For mean scores: how often the intervals of `compare` and `shrink` hold, and how often the verdict is wrong.
#include "compare/score_verdict.hpp"

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <cstdio>
#include <functional>
#include <random>

namespace cj = conjugate;
using example::score_range;
using example::tally;

namespace {

constexpr double mass = 0.95;
constexpr double most_named = 0.065; // 5%, and three standard errors of 2000 experiments
std::mt19937_64 engine(21);          // NOLINT(cert-msc*)
bool all_hold = true;

double normal() { return boost::random::normal_distribution<>()(engine); }
int binomial(int n, double p) { return boost::random::binomial_distribution<>(n, std::min(p, 1.0))(engine); }

/// Where the scores come from.
struct source {
    const char* name;
    double mean;
    std::vector<double> scale; ///< Empty for amounts, whose range is known only from the data.
    std::function<tally(int)> draw;
};

/// The weights are those of 1 to 5 stars.
source stars(const char* name, const std::vector<double>& weights) {
    tally shares;
    for (const double weight : weights) shares.push_back({static_cast<double>(shares.size() + 1), weight});
    const auto draw = [shares](int n) {
        tally seen;
        double left = size_of(shares);
        for (const auto& [score, weight] : shares) {
            const int count = score == shares.back().score ? n : binomial(n, weight / left);
            if (count > 0) seen.push_back({score, static_cast<double>(count)});
            n -= count;
            left -= weight;
        }
        return seen;
    };
    return {name, mean_of(shares), {1, 2, 3, 4, 5}, draw};
}

/// That share of visitors spend a log-normal amount, and the others nothing.
source revenue(const char* name, double buying, double sigma, double median = 1) {
    const auto draw = [=](int n) {
        tally seen;
        const int buyers = binomial(n, buying);
        if (buyers < n) seen.push_back({0, static_cast<double>(n - buyers)});
        for (int i = 0; i < buyers; ++i) seen.push_back({median * std::exp(sigma * normal()), 1});
        return seen;
    };
    return {name, buying * median * std::exp(sigma * sigma / 2), {}, draw};
}

std::vector<double> scale_of(const source& from, const std::vector<tally>& groups) {
    std::vector<double> scale = from.scale;
    if (!scale.empty()) return scale;
    for (const tally& each : groups)
        for (const auto& [score, count] : each) scale.push_back(score);
    std::ranges::sort(scale);
    scale.erase(std::unique(scale.begin(), scale.end()), scale.end());
    return scale;
}

/// Two arms, as `compare` holds them.
struct two_arms {
    std::vector<tally> arms;
    score_range range{};

    two_arms(const std::vector<std::vector<tally>>& strata, const std::vector<double>& scale)
        : arms(example::on_common_mix(strata)), range{scale.front(), scale.back()} {}

    [[nodiscard]] bool names_either() const { return names(0) || names(1); }

    /// A lead of less than one standard deviation is far from winning, and is spared the integral.
    [[nodiscard]] bool names(std::size_t i) const {
        const auto leader = range.at_worst(arms[i]);
        const auto rival = range.at_best(arms[1 - i]);
        return mean(leader) - mean(rival) >= std::sqrt(variance(leader) + variance(rival)) &&
               is_clearly_above(arms[i], arms[1 - i], range, mass);
    }
};

two_arms drawn(const source& first, int first_size, const source& second, int second_size) {
    const std::vector<tally> arms{first.draw(first_size), second.draw(second_size)};
    return {{arms}, scale_of(first, arms)};
}

bool holds(const auto& range, double truth) { return range.lower <= truth && truth <= range.upper; }

void print_share(int count, int runs) { std::printf(" %.1f%% |", 100.0 * count / runs); }

/// Each cell has the posterior's own interval, and then that of `compare`.
void intervals(const source& from) {
    constexpr int runs = 1000;
    std::printf("| %s |", from.name);
    for (const int size : {20, 200, 2000, 20'000}) {
        int plain = 0;
        int guarded = 0;
        for (int run = 0; run < runs; ++run) {
            const two_arms test = drawn(from, size, from, size);
            const tally prior = example::spread_over(from.scale, static_cast<double>(from.scale.size()));
            plain += holds(equal_tailed_interval(belief_from(test.arms[0], prior), mass), from.mean);
            guarded += holds(test.range.interval_of(test.arms[0], mass), from.mean);
        }
        std::printf(" %.0f%%, %.0f%% |", 100.0 * plain / runs, 100.0 * guarded / runs);
    }
    std::printf("\n");
}

/// The share of experiments in which either arm is named, though their means are equal.
double false_winners(const char* name, const source& first, const source& second) {
    constexpr int runs = 2000;
    const std::pair<int, int> sizes[] = {{20, 20}, {2000, 2000}, {180, 20}, {1800, 200}, {9900, 100}};
    double worst = 0;
    std::printf("| %s |", name);
    for (const auto& [first_size, second_size] : sizes) {
        int named = 0;
        for (int run = 0; run < runs; ++run) named += drawn(first, first_size, second, second_size).names_either();
        print_share(named, runs);
        worst = std::max(worst, 1.0 * named / runs);
    }
    std::printf("\n");
    return worst;
}

/// Equal arms over 10 days, in which the second arm's share of 400 visitors rises, and so does their mean.
void ramp(const char* name, const std::function<source(int)>& on_day) {
    constexpr int runs = 1000;
    int named_within = 0;
    int named_added = 0;
    for (int run = 0; run < runs; ++run) {
        std::vector<std::vector<tally>> days;
        std::vector<tally> sums(2);
        for (int day = 0; day < 10; ++day) {
            const int second_size = 8 + 30 * day;
            days.push_back({on_day(day).draw(400 - second_size), on_day(day).draw(second_size)});
            for (const std::size_t i : {0U, 1U}) add_to(sums[i], days.back()[i]);
        }
        const std::vector<double> scale = scale_of(on_day(0), sums);
        named_within += two_arms(days, scale).names_either();
        named_added += two_arms({sums}, scale).names_either();
    }
    std::printf("| %s |", name);
    print_share(named_within, runs);
    print_share(named_added, runs);
    std::printf("\n");
    all_hold &= named_within <= most_named * runs;
}

/// How often a true lead is found, at the size that a large pilot advises.
void power(const char* name, const source& better, const source& worse) {
    constexpr int runs = 500;
    constexpr int pilot_size = 200'000;
    const two_arms pilot = drawn(better, pilot_size, worse, pilot_size);
    const auto size = static_cast<int>(size_to_find_gap(pilot.arms[0], pilot.arms[1], pilot.range, 0.8, mass));
    int found = 0;
    for (int run = 0; run < runs; ++run) found += drawn(better, size, worse, size).names(0);
    std::printf("| %s | %d | %.0f%% |\n", name, size, 100.0 * found / runs);
}

/// Each star is exp(quality) times as likely again as the one below it.
source of_quality(double quality) {
    std::vector<double> weights{10, 5, 10, 25, 50};
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= std::exp(quality * static_cast<double>(i));
    return stars("", weights);
}

} // namespace

int main() {
    const std::vector<source> sources{
        stars("stars, mostly 4 and 5", {10, 5, 10, 25, 50}), stars("stars, 97% of them 5", {2, 0.2, 0.3, 0.5, 97}),
        revenue("all spend, σ = 1", 1, 1), revenue("5% spend, σ = 1", 0.05, 1), revenue("5% spend, σ = 2", 0.05, 2)};
    std::printf("| Scores | 20 | 200 | 2000 | 20,000 |\n|---|---|---|---|---|\n");
    for (const source& each : sources) intervals(each);

    std::printf("\n| Equal arms | 20 and 20 | 2000 and 2000 | 180 and 20 | 1800 and 200 | 9900 and 100 |\n"
                "|---|---|---|---|---|---|\n");
    for (const source& each : sources) all_hold &= false_winners(each.name, each, each) <= most_named;
    const source wild = revenue("all spend, σ = 3", 1, 3);
    all_hold &= false_winners(wild.name, wild, wild) <= most_named;
    false_winners("one mean: 10% spend, against 5% who spend twice as much", revenue("", 0.1, 1),
                  revenue("", 0.05, 1, 2));
    false_winners("one mean: all spend, σ = 1 against σ = 2", revenue("", 1, 1, std::exp(1.5)), revenue("", 1, 2));

    std::printf("\n| A true lead | Advised size | Found |\n|---|---|---|\n");
    power("stars, 4.2 against 4.0", of_quality(0.13), of_quality(0));
    power("5% spend, σ = 1, a lift of 30%", revenue("", 0.05, 1, 1.3), revenue("", 0.05, 1));

    std::printf("\n| Equal arms, as the split and the mean rise | Within each day | Added up |\n|---|---|---|\n");
    ramp("stars", [](int day) { return of_quality(0.04 * day); });
    ramp("20% spend, σ = 1", [](int day) { return revenue("", 0.2, 1, 1 + 0.3 * day); });
    return all_hold ? 0 : 1;
}
