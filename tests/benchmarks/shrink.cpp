// Shrunken rates and means, beside a peer that is handed the prior and only takes each posterior's two quantiles.
#include "harness.hpp"
#include "peers.hpp"
#include "support/populations.hpp"
#include "support/score_sources.hpp"

#include <conjugate/inference/shrunken_means.hpp>
#include <conjugate/inference/shrunken_rates.hpp>
#include <conjugate/random/sample.hpp>

#include <boost/math/tools/toms748_solve.hpp>

namespace {

workload add_groups(const char* name, const std::vector<cj::trials>& groups,
                    [[maybe_unused]] const cj::beta_distribution<>& prior) {
    workload work("Decisions", name, groups.size(), "two libRmath quantiles");
    work.side("conjugate", [&](std::span<double> out) {
        std::ranges::transform(shrunken_rates(groups), out.begin(), &cj::estimate::lower);
    });
#ifdef WITH_RMATH
    work.loop("two libRmath quantiles", [&groups, prior](std::size_t i) {
        const double alpha = prior.alpha() + double(groups[i].successes());
        const double beta = prior.beta() + double(groups[i].failures());
        return std::min(qbeta(0.025, alpha, beta, 1, 0), qbeta(0.025, alpha, beta, 0, 0));
    });
#endif
    return work;
}

/// Groups of up to 1000 trials, with rates from the prior.
const std::vector<cj::trials>& drawn_groups(std::size_t size, const cj::beta_distribution<>& prior) {
    inputs random;
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < size; ++i) {
        const std::int64_t n = std::llround(random.log_uniform(1, 1000));
        const cj::binomial_distribution successes(n, sample(prior, random.engine));
        groups.emplace_back(cj::successes(sample(successes, random.engine)), cj::out_of(n));
    }
    return kept(groups);
}

/// The true lower ends are from a plain grid, six standard deviations each way from the posterior's peak.
void add_many_groups() {
    const cj::beta_distribution prior(2.5, 7.3);
    const auto& groups = drawn_groups(100'000, prior);
    const auto lower_end = [&groups, grid = std::vector<population>()](std::size_t i) mutable {
        if (grid.empty()) grid = populations_on_grid(groups, {2.25, 2.33, 14}, {-1.094, -1.05, 14});
        const mixed_belief belief(grid, groups[i]);
        const auto excess = [&](double x) {
            return belief.average([&](const auto& beta) { return cdf(beta, x); }) - 0.025;
        };
        std::uintmax_t most_steps = 100;
        return boost::math::tools::toms748_solve(excess, 0.0, 1.0, boost::math::tools::eps_tolerance<double>(32),
                                                 most_steps)
            .first;
    };
    add_groups("shrunken_rates, 1e5 groups with n up to 1000", groups, prior).truth(lower_end, true);
}

/// Groups of 1, 2, ... trials, of which the last few have one success. The peer's prior is flat.
void add_rare_successes(const char* name, std::int64_t size, std::int64_t successes) {
    std::vector<cj::trials> groups;
    for (std::int64_t n = 1; n <= size; ++n)
        groups.emplace_back(cj::successes(n > size - successes ? 1 : 0), cj::out_of(n));
    add_groups(name, kept(groups), {1, 1});
}

/// Items with a median of 20 scores. For its two quantiles, the peer takes the Dirichlet posterior of a known prior.
void add_means(const std::string& kind, const std::function<score_source(double quality)>& source_of,
               const std::vector<double>& usual_scores) {
    std::mt19937_64 engine(1); // NOLINT(cert-msc32-c,cert-msc51-cpp): each run times the same items
    boost::random::normal_distribution<> normal;
    std::vector<cj::score_counts> drawn(2000);
    for (cj::score_counts& item : drawn) {
        const int size = 1 + static_cast<int>(20 * std::exp(normal(engine)));
        item = source_of(0.3 * normal(engine)).draw(size, engine);
    }
    const auto& items = kept(std::move(drawn));
    const auto by_hand = [&items, usual_scores](std::size_t i) {
        std::vector<double> scores = usual_scores;
        std::vector<double> alphas(scores.size(), 1);
        for (const auto& [score, times] : items[i]) {
            if (times == 0) continue;
            scores.push_back(score);
            alphas.push_back(double(times));
        }
        return equal_tailed_interval(cj::mean_score_distribution(cj::dirichlet_distribution<>(alphas), scores)).lower;
    };
    const char* peer = "a mean score's interval";
    const auto add = [&](const std::string& call) {
        return workload("Decisions", call + ", 2000 items of " + kind, items.size(), peer).loop(peer, by_hand);
    };
    add("shrunken_means").side("conjugate", [&items](std::span<double> out) {
        std::ranges::transform(shrunken_means(items), out.begin(), &cj::estimate::lower);
    });
    add("fit_score_prior and shrunken_mean").side("conjugate", [&items](std::span<double> out) {
        const cj::score_prior prior = fit_score_prior(items);
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = shrunken_mean(prior, items[i]).lower;
    });
}

} // namespace

void add_shrink_workloads() {
    add_many_groups();
    const cj::beta_distribution one_rate(2.5e9, 7.3e9);
    add_groups("shrunken_rates, 2000 such groups that all have one rate", drawn_groups(2000, one_rate), one_rate);
    add_rare_successes("shrunken_rates, 1 to 300 trials and three successes in all", 300, 3);
    add_rare_successes("shrunken_rates, 1 to 1000 trials and no success", 1000, 0);
    add_means("stars", stars_of_quality, {1, 2, 3, 4, 5});
    add_means("amounts", [](double quality) { return revenue_source("", 1, 1, std::exp(quality)); }, {0.4, 1, 3});
}
