// Shrunken rates, beside a peer that is handed the prior and only takes each posterior's two quantiles.
#include "harness.hpp"
#include "peers.hpp"
#include "support/populations.hpp"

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

} // namespace

void add_shrink_workloads() {
    add_many_groups();
    const cj::beta_distribution one_rate(2.5e9, 7.3e9);
    add_groups("shrunken_rates, 2000 such groups that all have one rate", drawn_groups(2000, one_rate), one_rate);
    add_rare_successes("shrunken_rates, 1 to 300 trials and three successes in all", 300, 3);
    add_rare_successes("shrunken_rates, 1 to 1000 trials and no success", 1000, 0);
}
