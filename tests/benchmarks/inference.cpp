// The three questions, at one size and at ten times that. Times are for a whole call.
#include "harness.hpp"
#include "sparse_table.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/unseen.hpp>

namespace {

/// About n draws from a log-normal population.
cj::counts census(std::size_t categories, double n) {
    inputs random;
    std::vector<double> shares(categories);
    double total = 0;
    for (double& share : shares) total += share = std::exp(1.5 * cj::detail::ziggurat::instance().draw(random.engine));
    for (double& share : shares) share /= total;
    return sample(cj::multinomial_distribution(std::llround(n), shares), random.engine);
}

std::vector<cj::beta_distribution<>> arms(std::size_t size) {
    inputs random;
    std::vector<cj::beta_distribution<>> all;
    for (std::size_t i = 0; i < size; ++i) {
        const double n = random.log_uniform(100, 1e5);
        const double rate = 0.1 + 0.02 * random.uniform();
        all.emplace_back(0.5 + n * rate, 0.5 + n * (1 - rate));
    }
    return all;
}

/// make(scale) builds the input, and run(input) is timed.
template <class Make, class Run> void add_growth(const char* name, Make make, Run run) {
    workload work("Growth", name, 1, "ten times that");
    for (const std::size_t scale : {std::size_t{1}, std::size_t{10}}) {
        work.loop(scale == 1 ? "that size" : "ten times that",
                  [run, &input = kept(make(scale))](std::size_t) { return run(input); });
    }
}

} // namespace

void add_inference_workloads() {
    const auto plausible = [](const cj::counts& data) { return estimate_unseen(data).plausible.lower; };
    add_growth(
        "estimate_unseen, 500 categories and 5000 draws",
        [](std::size_t s) { return census(500 * s, 5e3 * double(s)); }, plausible);
    add_growth(
        "estimate_unseen, 1e6 categories and 1e9 draws",
        [](std::size_t s) { return census(1'000'000 * s, 1e9 * double(s)); }, plausible);
    add_growth(
        "frequencies, from 1e5 counts", [](std::size_t s) { return census(100'000 * s, 1e8 * double(s)); },
        [](const cj::counts& data) { return double(cj::frequencies(data)[1]); });
    add_growth(
        "add_category and observe_again, a stream of 1e5 draws", [](std::size_t s) { return 100'000 * s; },
        [](std::size_t draws) {
            cj::counts seen;
            cj::frequencies histogram;
            for (std::size_t i = 0; i < draws; ++i) {
                const std::size_t category = i % 10 == 0 ? seen.add_category() : i * 7919 % seen.size();
                histogram.observe_again(seen[category]);
                seen.observe(category);
            }
            return double(histogram[1]);
        });
    const auto hundred_arms = [](std::size_t s) { return arms(100 * s); };
    add_growth("probability_best, 100 arms", hundred_arms, [](const auto& all) { return probability_best(all)[0]; });
    add_growth("expected_loss, 100 arms", hundred_arms, [](const auto& all) { return expected_loss(all)[0]; });
    add_growth(
        "fit_dirichlet_prior, 1e4 x 100", [](std::size_t s) { return sparse_table(10'000 * s); },
        [](const auto& cells) { return fit_dirichlet_prior(cj::table_view(cells, 100)).log_likelihood; });
    add_growth(
        "beta-binomial cdf, n = 1e6",
        [](std::size_t s) { return cj::beta_binomial_distribution(1'000'000 * s, 2.5, 7.3); },
        [](const auto& d) { return cdf(d, d.n() / 4); });
}
