// How often a shrunken mean's 95% interval holds the true mean, for ratings and amounts of many kinds.
#include "support/score_sources.hpp"

#include <conjugate/inference/shrunken_means.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>

namespace cj = conjugate;

namespace {

std::mt19937_64 engine(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): the study is to be repeatable

double normal() { return boost::random::normal_distribution<>()(engine); }

/// A median of 20.
int any_size() { return 1 + static_cast<int>(20 * std::exp(normal())); }

double holds(const cj::estimate& found, double truth) { return found.lower <= truth && truth <= found.upper ? 1 : 0; }

/// Gives the law of a group with that many observations.
using population = std::function<score_source(int size)>;

bool all_hold = true;

/// Each cell is for the groups that the prior was fitted to, and then for as many that come later.
void ordinary_groups(const char* name, const population& next, double least_held = 0.9) {
    constexpr int judged = 6000;
    std::printf("| %s |", name);
    for (const int count : {3, 30, 300}) {
        double held = 0;
        double held_later = 0;
        for (int run = 0; run < judged / count; ++run) {
            std::vector<double> truths;
            std::vector<cj::score_counts> groups;
            for (int i = 0; i < 2 * count; ++i) {
                const int size = any_size();
                const score_source source = next(size);
                truths.push_back(source.mean);
                groups.push_back(source.draw(size, engine));
            }
            const cj::score_prior prior = fit_score_prior(std::span(groups).first(groups.size() / 2));
            for (std::size_t i = 0; i < groups.size(); ++i)
                (2 * i < groups.size() ? held : held_later) += holds(shrunken_mean(prior, groups[i]), truths[i]);
        }
        std::printf(" %.0f%%, %.0f%% |", 100 * held / judged, 100 * held_later / judged);
        all_hold = all_hold && std::min(held, held_later) >= least_held * judged;
    }
    std::printf("\n");
}

/// Only the one group that differs from the rest is judged.
void one_apart(const char* name, const score_source& usual, const score_source& apart, int size) {
    constexpr int runs = 300;
    std::printf("| %s |", name);
    for (const std::size_t count : {3U, 30U, 300U}) {
        double held = 0;
        for (int run = 0; run < runs; ++run) {
            std::vector<cj::score_counts> groups{apart.draw(size, engine)};
            while (groups.size() < count) groups.push_back(usual.draw(any_size(), engine));
            held += holds(shrunken_mean(fit_score_prior(groups), groups[0]), apart.mean);
        }
        std::printf(" %.0f%% |", 100 * held / runs);
        all_hold = all_hold && held >= 0.85 * runs;
    }
    std::printf("\n");
}

population stars(double spread, double trend = 0) {
    return [=](int size) { return stars_of_quality(spread * normal() + trend * std::log(size / 20.0)); };
}

/// `within` and `between` are standard deviations of logs.
population amounts(double buying, double within, double between, double trend = 0) {
    return [=](int size) {
        return revenue_source("", buying, within, std::exp(between * normal()) * std::pow(size, trend));
    };
}

score_source profits(int /*size*/) {
    const double mean = normal();
    const auto draw = [mean](int n, std::mt19937_64& /*engine*/) {
        cj::score_counts seen;
        for (int i = 0; i < n; ++i) seen.observe(mean + 3 * normal());
        return seen;
    };
    return {"", mean, draw};
}

} // namespace

int main() {
    std::printf("| Groups | 3 | 30 | 300 |\n|---|---|---|---|\n");
    const cj::dirichlet_distribution<> shares{1, 0.5, 1, 2.5, 5};
    ordinary_groups("stars, from a Dirichlet", [&](int) { return star_source("", sample(shares, engine)); });
    ordinary_groups("stars, that differ in quality", stars(0.3));
    ordinary_groups("stars, nearly alike", stars(0.05));
    ordinary_groups("stars, the better rated more often", stars(0.05, 0.2));
    ordinary_groups("amounts, σ = 1", amounts(1, 1, 0.3));
    ordinary_groups("amounts, the dearer bought less often", amounts(1, 1, 0.1, -0.3));
    ordinary_groups("amounts at levels 7 times apart, σ = 0.5", amounts(1, 0.5, 2));
    ordinary_groups("the same, with σ from 0.1 to 1", [](int size) {
        return amounts(1, std::pow(0.1, std::generate_canonical<double, 53>(engine)), 2)(size);
    });
    ordinary_groups("20% spend, σ = 1.5", amounts(0.2, 1.5, 0.5), 0.75);
    ordinary_groups("2% to 50% spend, σ = 0.5", [](int size) {
        return amounts(0.5 * std::pow(0.04, std::generate_canonical<double, 53>(engine)), 0.5, 0)(size);
    });
    ordinary_groups("profits and losses", profits);
    one_apart("one poor item of 100 ratings, among equals", stars_of_quality(0), stars_of_quality(-0.5), 100);
    one_apart("one shop of 8 sales, at 1/20 of the rest", revenue_source("", 1, 0.5, 20), revenue_source("", 1, 0.5),
              8);
    return all_hold ? 0 : 1;
}
