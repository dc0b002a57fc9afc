// How often a group's 95% interval holds its true rate: with the prior integrated out, and under the fitted prior.
#include "support/inputs.hpp"

#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/inference/shrunken_rates.hpp>
#include <conjugate/random/sample.hpp>

#include <cstdio>

namespace cj = conjugate;

namespace {

struct coverage {
    double integrated = 0;
    double fitted = 0;
};

/// With no finite best prior, the interval is the limit: the common mean alone, or that of the group's own counts.
bool fitted_prior_holds(const cj::beta_fit<>& fit, const cj::trials& group, double rate) {
    if (fit.status == cj::fit_status::infinite_concentration) return false;
    const auto prior = fit.distribution.value_or(cj::beta_distribution(1e-9, 1e-9));
    const auto [lower, upper] = equal_tailed_interval(posterior(prior, group), 0.95);
    return lower <= rate && rate <= upper;
}

coverage simulate(const cj::beta_distribution<>& rates, std::size_t size) {
    constexpr std::size_t intervals = 5000;
    inputs random;
    coverage held;
    for (std::size_t round = 0; round < intervals / size; ++round) {
        std::vector<double> truths;
        std::vector<cj::trials> groups;
        for (std::size_t i = 0; i < size; ++i) {
            const std::int64_t n = std::llround(random.log_uniform(5, 300));
            truths.push_back(sample(rates, random.engine));
            groups.emplace_back(cj::successes(sample(cj::binomial_distribution(n, truths[i]), random.engine)),
                                cj::out_of(n));
        }
        const std::vector<cj::estimate> estimates = shrunken_rates(groups);
        const cj::beta_fit<> fit = fit_beta_prior(groups);
        for (std::size_t i = 0; i < size; ++i) {
            if (estimates[i].lower <= truths[i] && truths[i] <= estimates[i].upper) held.integrated += 1.0 / intervals;
            if (fitted_prior_holds(fit, groups[i], truths[i])) held.fitted += 1.0 / intervals;
        }
    }
    return held;
}

} // namespace

int main() {
    constexpr double least_coverage = 0.9;
    bool all_hold = true;
    std::printf("| True rates | 5 groups | 10 groups | 100 groups |\n|---|---|---|---|\n");
    for (const cj::beta_distribution<>& rates :
         {cj::beta_distribution<>(1, 1), {2, 8}, {2, 98}, {15, 35}, {80, 220}, {2000, 8000}}) {
        std::printf("| Beta(%g, %g) |", rates.alpha(), rates.beta());
        for (const std::size_t size : {5U, 10U, 100U}) {
            const coverage held = simulate(rates, size);
            std::printf(" %.0f%% (%.0f%%) |", 100 * held.integrated, 100 * held.fitted);
            all_hold = all_hold && held.integrated >= least_coverage;
        }
        std::printf("\n");
    }
    return all_hold ? 0 : 1;
}
