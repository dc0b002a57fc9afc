// Shrunken rates, beside a peer that is handed the prior and only takes each posterior's two quantiles.
#include "harness.hpp"
#include "peers.hpp"

#include <conjugate/inference/shrunken_rates.hpp>
#include <conjugate/random/sample.hpp>

namespace {

void add_groups(const char* name, std::vector<cj::trials> counts,
                [[maybe_unused]] const cj::beta_distribution<>& prior) {
    const auto& groups = kept(std::move(counts));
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
}

/// Groups of up to 1000 trials, with rates from the prior.
void add_drawn_groups(const char* name, std::size_t size, const cj::beta_distribution<>& prior) {
    inputs random;
    std::vector<cj::trials> groups;
    for (std::size_t i = 0; i < size; ++i) {
        const std::int64_t n = std::llround(random.log_uniform(1, 1000));
        const cj::binomial_distribution successes(n, sample(prior, random.engine));
        groups.emplace_back(cj::successes(sample(successes, random.engine)), cj::out_of(n));
    }
    add_groups(name, groups, prior);
}

/// Groups of 1, 2, ... trials, of which the last few have one success. The peer's prior is flat.
void add_rare_successes(const char* name, std::int64_t size, std::int64_t successes) {
    std::vector<cj::trials> groups;
    for (std::int64_t n = 1; n <= size; ++n)
        groups.emplace_back(cj::successes(n > size - successes ? 1 : 0), cj::out_of(n));
    add_groups(name, groups, {1, 1});
}

} // namespace

void add_shrink_workloads() {
    add_drawn_groups("shrunken_rates, 1e5 groups with n up to 1000", 100'000, {2.5, 7.3});
    add_drawn_groups("shrunken_rates, 2000 such groups that all have one rate", 2000, {2.5e9, 7.3e9});
    add_rare_successes("shrunken_rates, 1 to 300 trials and three successes in all", 300, 3);
    add_rare_successes("shrunken_rates, 1 to 1000 trials and no success", 1000, 0);
}
