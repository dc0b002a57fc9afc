// Mean scores, beside the simulation that their users would run: 1e4 Dirichlet draws from GSL for each arm.
#include "harness.hpp"
#include "peers.hpp"

#include <conjugate/inference/compare.hpp>

#include <numeric>

namespace {

using values = std::vector<double>;
using arm = cj::mean_score_distribution<>;
constexpr const char* table = "Scores";
constexpr const char* simulated = "1e4 draws";

arm arm_of(const values& alphas, const values& scores) { return {cj::dirichlet_distribution(alphas), scores}; }

#ifdef WITH_GSL
values draws_of(const arm& a) {
    static gsl_rng* const generator = gsl_rng_alloc(gsl_rng_mt19937);
    values shares(a.alphas().size());
    values means(10'000);
    for (double& mean : means) {
        gsl_ran_dirichlet(generator, shares.size(), a.alphas().data(), shares.data());
        mean = std::inner_product(shares.begin(), shares.end(), a.scores().begin(), 0.0);
    }
    return means;
}

double simulated_width(const arm& a) {
    values means = draws_of(a);
    std::nth_element(means.begin(), means.begin() + 250, means.end());
    std::nth_element(means.begin() + 251, means.end() - 251, means.end());
    return means.end()[-251] - means[250];
}

double simulated_chance(const arm& a, const arm& b) {
    const values first = draws_of(a);
    return std::inner_product(first.begin(), first.end(), draws_of(b).begin(), 0.0, std::plus(), std::greater()) / 1e4;
}
#endif

/// It starts from the alphas, as a ranking must.
double interval_width(const values& alphas, const values& scores) {
    const auto [lower, upper] = equal_tailed_interval(arm_of(alphas, scores));
    return upper - lower;
}

void add_pair(const std::string& name, const values& first, const values& second, const values& scores) {
    const arm& a = kept(arm_of(first, scores));
    const arm& b = kept(arm_of(second, scores));
    workload interval(table, "equal_tailed_interval, " + name, 1, simulated);
    workload chance(table, "probability_greater, " + name, 1, simulated);
    interval.loop("conjugate", [&](std::size_t) { return interval_width(a.alphas(), a.scores()); });
    chance.loop("conjugate", [&](std::size_t) { return probability_greater(a, b); });
#ifdef WITH_GSL
    interval.loop(simulated, [&](std::size_t) { return simulated_width(a); });
    chance.loop(simulated, [&](std::size_t) { return simulated_chance(a, b); });
#endif
}

/// Most visitors spend nothing, and each price was paid a few times.
void add_prices(std::size_t size) {
    inputs random;
    values prices = random.shapes(size, 1, 500);
    prices[0] = 0;
    std::array<values, 2> alphas;
    for (values& each : alphas) {
        for (const std::int64_t sales : random.wholes(size, 4)) each.push_back(double(sales) + 1 / double(size));
        each[0] = 50 * double(size);
    }
    if (size == 1000) add_pair("1000 prices", alphas[0], alphas[1], prices);
    workload(table, "equal_tailed_interval, " + std::to_string(size) + " prices, for each", size, "conjugate")
        .side("conjugate", [=](std::span<double> out) { out[0] = interval_width(alphas[0], prices); });
}

/// Items with from 1 to 1000 ratings, evenly on a log scale, under a prior like those that are fitted to shops.
void add_ranking(const values& stars) {
    constexpr std::size_t items = 2000;
    const values prior{0.74, 0.57, 0.9, 1.35, 2.12};
    inputs random;
    std::vector<values> posteriors(items, prior);
    for (values& alphas : posteriors) {
        const cj::categorical_distribution item(sample(cj::dirichlet_distribution(prior), random.engine));
        for (auto left = std::int64_t(random.log_uniform(1, 1000)); left > 0; --left)
            alphas[sample(item, random.engine)] += 1;
    }
    workload(table, "equal_tailed_interval, a shop's items, for each", items, "conjugate")
        .loop("conjugate", [posteriors, stars](std::size_t i) { return interval_width(posteriors[i], stars); });
}

void add_alone(const char* name, const std::function<double()>& call) {
    workload(table, name, 1, "conjugate").loop("conjugate", [call](std::size_t) { return call(); });
}

} // namespace

void add_score_workloads() {
    const values stars{1, 2, 3, 4, 5};
    add_pair("5 ratings", {1, 1, 1, 2, 5}, {2, 1, 2, 3, 2}, stars);
    add_pair("3 ratings, a fitted prior", {0.74, 0.57, 0.18, 2.35, 4.12}, {0.74, 1.57, 1.18, 2.35, 2.12}, stars);
    add_pair("5 ratings against 104", {1, 1, 1, 1, 6}, {4, 3, 10, 24, 68}, stars);
    add_pair("120 ratings", {12, 6, 18, 28, 61}, {10, 9, 20, 35, 51}, stars);
    add_pair("1e6 ratings, all five stars", {1, 1, 1, 1, 1e6}, {1, 1, 1, 1, 5e5}, stars);
    for (const std::size_t size : {1000U, 100'000U}) add_prices(size);
    add_ranking(stars);

    static std::mt19937_64 engine;
    const auto& arms = kept(std::vector{arm_of({12, 6, 18, 28, 61}, stars), arm_of({10, 9, 20, 35, 51}, stars)});
    const auto& poll = kept(cj::dirichlet_distribution{398, 409, 371, 40});
    add_alone("mean and variance", [&] { return mean(arms[0]) + variance(arms[0]); });
    add_alone("pdf and logpdf", [&] { return pdf(arms[0], 3.8) + logpdf(arms[0], 4.2); });
    add_alone("cdf", [&] { return cdf(arms[0], 3.8); });
    add_alone("survival", [&] { return survival(arms[0], 4.2); });
    add_alone("quantile", [&] { return quantile(arms[0], 0.025); });
    add_alone("sample", [&] { return sample(arms[0], engine); });
    add_alone("probability_lift_above", [&] { return probability_lift_above(arms[0], arms[1], 0.01); });
    add_alone("difference_interval", [&] { return difference_interval(arms[0], arms[1]).lower; });
    add_alone("lift_interval", [&] { return lift_interval(arms[0], arms[1]).lower; });
    add_alone("probability_best", [&] { return cj::probability_best(arms)[0]; });
    add_alone("expected_loss", [&] { return cj::expected_loss(arms)[0]; });
    add_alone("thompson_draw", [&] { return double(cj::thompson_draw(arms, engine)); });
    add_alone("probability_largest, a poll of 4", [&] { return probability_largest(poll)[0]; });
}
