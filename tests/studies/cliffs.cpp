// Each question's time over seeded, ordinary inputs: does any take a hundred times its median?
#include "support/inputs.hpp"

#include <conjugate/conjugate.hpp>

#include <chrono>
#include <functional>
#include <sstream>

namespace cj = conjugate;

namespace {

using arm = cj::beta_distribution<>;

struct job {
    std::string input;
    std::function<double()> call;
    double size = 1; ///< Times are for each arm, group or cell.
};

template <class... Parts> std::string text_of(const Parts&... parts) {
    std::ostringstream text;
    ((text << parts << ' '), ...);
    return text.str();
}

/// The best of three runs, which leaves out the rest of the machine.
double microseconds_for(const job& work) {
    double best = HUGE_VAL;
    for (int run = 0; run < 3; ++run) {
        const auto start = std::chrono::steady_clock::now();
        const volatile double result = work.call();
        static_cast<void>(result);
        best =
            std::min(best, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    return best / work.size;
}

void sweep(const char* name, int rounds, const std::function<job(inputs&)>& make) {
    inputs random;
    std::vector<std::pair<double, std::string>> times;
    for (int round = 0; round < rounds; ++round) {
        const job work = make(random);
        times.emplace_back(microseconds_for(work), work.input);
    }
    std::ranges::sort(times);
    const double median = times[times.size() / 2].first;
    std::printf("| %s | %.3g | %.0f | %s|\n", name, median, times.back().first / median, times.back().second.c_str());
}

cj::trials drawn(inputs& random, double size, double rate) {
    const std::int64_t n = std::llround(size);
    return {cj::successes(sample(cj::binomial_distribution(n, std::min(rate, 1.0)), random.engine)), cj::out_of(n)};
}

/// Arms of 10 to 1e7 trials, with sizes within 100 times and rates within 2 times of each other.
std::vector<cj::trials> experiment(inputs& random, std::size_t arms) {
    const double size = random.log_uniform(100, 1e6);
    const double rate = random.log_uniform(1e-4, 1);
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < arms; ++i)
        groups.push_back(drawn(random, size * random.log_uniform(0.1, 10), rate * random.log_uniform(0.7, 1.4)));
    return groups;
}

/// Under the uniform prior, or Jeffreys's.
std::vector<arm> beliefs(inputs& random, std::size_t arms) {
    const double shape = random.uniform() < 0.5 ? 1 : 0.5;
    std::vector<arm> all;
    for (const cj::trials& group : experiment(random, arms)) all.push_back(posterior(arm(shape, shape), group));
    return all;
}

void sweep_pairs(const char* name, double (*call)(const arm&, const arm&)) {
    sweep(name, 500, [call](inputs& random) {
        const auto arms = beliefs(random, 2);
        return job{text_of(arms[0], arms[1]), [=] { return call(arms[0], arms[1]); }};
    });
}

void sweep_arms(const char* name, double (*call)(const std::vector<arm>&)) {
    sweep(name, 300, [call](inputs& random) {
        const auto arms = beliefs(random, 2 + std::size_t(random.whole(6)));
        return job{text_of(arms.size(), "arms:", arms[0], arms[1]), [=] { return call(arms); }, double(arms.size())};
    });
}

/// From a log-normal population.
cj::frequencies census(inputs& random) {
    const double spread = random.log_uniform(10, 1e6);
    std::vector<double> shares(std::size_t(random.log_uniform(5, 5000)));
    for (double& share : shares) share = std::pow(spread, random.uniform() + random.uniform());
    const auto die = predictive(cj::dirichlet_distribution(shares), std::llround(random.log_uniform(20, 1e6)));
    return cj::frequencies(sample(die, random.engine));
}

/// Ratings of one to five stars, under a prior of 1 or 1/5 for each.
cj::mean_score_distribution<> stars(inputs& random) {
    const auto tastes = cj::dirichlet_distribution{0.3, 0.2, 0.4, 1.0, 3.0};
    const cj::counts ratings = sample(predictive(tastes, std::llround(random.log_uniform(1, 1e5))), random.engine);
    const auto prior = cj::dirichlet_distribution<>::symmetric(5, random.uniform() < 0.5 ? 1 : 0.2);
    return {posterior(prior, ratings), {1, 2, 3, 4, 5}};
}

std::vector<cj::trials> many_groups(inputs& random) {
    const double rate = random.log_uniform(1e-4, 0.9);
    const double concentration = random.log_uniform(2, 1e6);
    const double most_trials = random.log_uniform(3, 1e5);
    std::vector<cj::trials> groups(std::size_t(random.log_uniform(20, 2000)));
    for (cj::trials& group : groups)
        group = drawn(random, random.log_uniform(1, most_trials),
                      sample(arm(rate * concentration, (1 - rate) * concentration), random.engine));
    return groups;
}

void sweep_groups(const char* name, double (*call)(const std::vector<cj::trials>&)) {
    sweep(name, 100, [call](inputs& random) {
        const auto groups = many_groups(random);
        const cj::trials sum = std::accumulate(groups.begin(), groups.end(), cj::trials());
        return job{text_of(groups.size(), "groups:", sum), [=] { return call(groups); }, double(groups.size())};
    });
}

} // namespace

int main() {
    std::printf("| Call | Median, µs | Worst over median | The worst input |\n|---|---|---|---|\n");
    sweep_pairs("probability_greater", [](const arm& a, const arm& b) { return probability_greater(a, b); });
    sweep_pairs("probability_lift_above",
                [](const arm& a, const arm& b) { return probability_lift_above(a, b, 0.05); });
    sweep_pairs("difference_interval", [](const arm& a, const arm& b) { return difference_interval(a, b).upper; });
    sweep_pairs("lift_interval", [](const arm& a, const arm& b) { return lift_interval(a, b).upper; });
    sweep_pairs("probability_of_decision, 2000 more",
                [](const arm& a, const arm& b) { return probability_of_decision(a, b, 2000); });
    sweep_arms("probability_best, for each arm", [](const std::vector<arm>& all) { return probability_best(all)[0]; });
    sweep_arms("expected_loss, for each arm", [](const std::vector<arm>& all) { return expected_loss(all)[0]; });
    sweep("clear_winner", 1000, [](inputs& random) {
        const auto arms = experiment(random, 2);
        return job{text_of(arms[0], arms[1]), [=] { return clear_winner(arms, cj::looks::one) ? 1.0 : 0.0; }};
    });
    sweep("a mean score's interval", 500, [](inputs& random) {
        const auto item = stars(random);
        return job{text_of(item), [=] { return equal_tailed_interval(item).lower; }};
    });
    sweep("probability_greater of mean scores", 100, [](inputs& random) {
        const std::array items{stars(random), stars(random)};
        return job{text_of(items[0], items[1]), [=] { return probability_greater(items[0], items[1]); }};
    });
    sweep("a discovery curve and its K", 100, [](inputs& random) {
        const cj::frequencies data = census(random);
        return job{text_of(data.total(), "draws of", data.observed()),
                   [=] { return hill_number(cj::discovery_curve(data), 0).value; }};
    });
    sweep("posterior_categories and its median", 200, [](inputs& random) {
        const cj::frequencies data = census(random);
        const cj::category_prior prior{.alpha = random.log_uniform(0.1, 10), .max_categories = 1'000'000};
        return job{text_of(data.total(), "draws of", data.observed()),
                   [=] { return quantile(posterior_categories(data, prior), 0.5); }};
    });
    sweep_groups("fit_beta_prior, for each group",
                 [](const std::vector<cj::trials>& all) { return fit_beta_prior(all).mean; });
    sweep_groups("shrunken_rates, for each group",
                 [](const std::vector<cj::trials>& all) { return shrunken_rates(all)[0].lower; });
}
