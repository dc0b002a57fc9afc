// How often a group's 95% interval holds its true rate: with the prior integrated out, and under the fitted prior.
// For rates from one Beta, for groups that stand apart from all the rest, and for rates that go with the size.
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

/// Groups of equal size. A few have one rate, and the rest another.
struct split_population {
    std::size_t size;
    std::size_t apart;
    double usual_rate;
    double apart_rate;
    std::int64_t trials;
    double least_coverage; // of the groups that stand apart
};

/// Prints a row, and says whether the intervals held as often as they should.
bool study_apart(const split_population& kind) {
    const std::size_t rounds = 100 + 300 / kind.apart;
    inputs random;
    double held = 0;
    double held_if_fitted = 0;
    double held_of_all = 0;
    double pull = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
        const auto truth = [&](std::size_t i) { return i < kind.apart ? kind.apart_rate : kind.usual_rate; };
        std::vector<cj::trials> groups;
        for (std::size_t i = 0; i < kind.size; ++i)
            groups.emplace_back(cj::successes(sample(cj::binomial_distribution(kind.trials, truth(i)), random.engine)),
                                cj::out_of(kind.trials));
        const std::vector<cj::estimate> estimates = shrunken_rates(groups);
        const cj::beta_fit<> fit = fit_beta_prior(groups);
        for (std::size_t i = 0; i < kind.size; ++i) {
            const bool holds = estimates[i].lower <= truth(i) && truth(i) <= estimates[i].upper;
            if (holds) ++held_of_all;
            if (i >= kind.apart) continue;
            if (holds) ++held;
            if (fitted_prior_holds(fit, groups[i], truth(i))) ++held_if_fitted;
            pull += (estimates[i].value - kind.apart_rate) / (kind.usual_rate - kind.apart_rate);
        }
    }
    const auto intervals = static_cast<double>(rounds * kind.apart);
    const double error = std::sqrt(kind.usual_rate * (1 - kind.usual_rate) / static_cast<double>(kind.trials));
    std::printf("| %zu at %g, %zu at %g | %lld | %.1f | %.0f%% (%.0f%%) | %.0f%% | %.0f%% |\n", kind.apart,
                kind.apart_rate, kind.size - kind.apart, kind.usual_rate, static_cast<long long>(kind.trials),
                std::abs(kind.apart_rate - kind.usual_rate) / error, 100 * held / intervals,
                100 * held_if_fitted / intervals, 100 * pull / intervals,
                100 * held_of_all / static_cast<double>(rounds * kind.size));
    return held / intervals >= kind.least_coverage;
}

/// Prints a cell, for all the groups and for those under 30 trials, and returns the lesser share.
double study_trend(std::size_t size, double slope) {
    constexpr std::size_t intervals = 2000;
    inputs random;
    double held = 0;
    double small_groups = 0;
    double small_held = 0;
    for (std::size_t round = 0; round < intervals / size; ++round) {
        std::vector<double> truths;
        std::vector<cj::trials> groups;
        for (std::size_t i = 0; i < size; ++i) {
            const std::int64_t n = std::llround(random.log_uniform(5, 5000));
            const double mean = 0.2 + slope * std::log(static_cast<double>(n) / 100);
            truths.push_back(sample(cj::beta_distribution(1600 * mean, 1600 * (1 - mean)), random.engine));
            groups.emplace_back(cj::successes(sample(cj::binomial_distribution(n, truths[i]), random.engine)),
                                cj::out_of(n));
        }
        const std::vector<cj::estimate> estimates = shrunken_rates(groups);
        for (std::size_t i = 0; i < size; ++i) {
            const bool holds = estimates[i].lower <= truths[i] && truths[i] <= estimates[i].upper;
            if (holds) ++held;
            if (groups[i].total() >= 30) continue;
            ++small_groups;
            if (holds) ++small_held;
        }
    }
    std::printf(" %.0f%%, %.0f%% |", 100 * held / intervals, 100 * small_held / small_groups);
    return std::min(held / intervals, small_held / small_groups);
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

    std::printf("\n| Groups | Trials each | Standard errors apart | Theirs held | Pulled in by | All held |\n"
                "|---|---|---|---|---|---|\n");
    const std::vector<split_population> kinds{{500, 1, 0.1, 0.2, 1000, least_coverage},
                                              {20, 1, 0.1, 0.2, 1000, least_coverage},
                                              {200, 1, 0.001, 0.05, 1000, least_coverage},
                                              {200, 20, 0.1, 0.2, 1000, 0.8},
                                              {200, 1, 0.1, 0.15, 1000, 0.8},
                                              {200, 1, 0.1, 0.13, 1000, 0},
                                              {200, 1, 0.1, 0.12, 1000, 0}};
    for (const split_population& kind : kinds) all_hold = study_apart(kind) && all_hold;

    std::printf(
        "\n| Rise in the rate, for e times the trials | 20 groups | 50 groups | 500 groups |\n|---|---|---|---|\n");
    for (const double slope : {0.02, 0.005}) {
        std::printf("| %g |", slope);
        study_trend(20, slope); // So few groups often hide the trend.
        study_trend(50, slope);
        all_hold = study_trend(500, slope) >= least_coverage && all_hold;
        std::printf("\n");
    }
    return all_hold ? 0 : 1;
}
