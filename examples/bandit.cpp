// Thompson sampling: find the best arm while playing it as often as possible.

#include "programs/reader/input.hpp"
#include "support/chart.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "bandit",
    .about = "Plays simulated arms by Thompson sampling, and tracks the regret: the successes lost by not playing the "
             "best arm.\n"
             "FILE has rows of label,successes,trials, whose rates the arms then have; - is standard input.",
    .own_options = {{"--rates", "P,P,...", "the arms' true rates, in place of a file (default 0.04,0.05,0.06,0.08)"},
                    {"--rounds", "N", "how many times to play (default 10000)"},
                    {"--drift", "N", "let each arm's rate slide to the next arm's, over every N rounds"},
                    {"--discount", "F",
                     "the share of the evidence to keep each round (default 1, or N / (N + 3) with --drift)"},
                    {"--seed", "N", "the seed of the simulation (default 1)"}},
    .file_options = example::group_options(),
};

struct machine {
    std::string label;
    double rate;
};

std::vector<machine> choose_machines(const example::options& options) {
    std::vector<machine> machines;
    const auto rates = options.numbers("--rates", "numbers from 0 to 1", {0, 1});
    if (!options.file()) {
        for (const double rate : rates.value_or(std::vector{0.04, 0.05, 0.06, 0.08}))
            machines.push_back({std::to_string(machines.size() + 1), rate});
        return machines;
    }
    if (rates) throw std::invalid_argument("give --rates or a file, not both");
    for (const auto& [label, successes, trials] :
         load(options, {}, [](auto& file) { return read_groups(file, true); })) {
        if (trials == 0) throw std::invalid_argument("every arm in the file needs a trial, to give it a rate");
        machines.push_back({label, maximum_likelihood(cj::trials{cj::successes(successes), cj::out_of(trials)}).p()});
    }
    return machines;
}

/// The true rates after that many rounds. In each period, every arm's rate slides to what the next arm's was.
std::vector<double> rates_after(std::int64_t rounds, const std::vector<machine>& machines,
                                std::optional<std::int64_t> period) {
    const auto size = static_cast<std::int64_t>(machines.size());
    const auto shift = static_cast<std::size_t>(period ? rounds / *period % size : 0);
    const double progress = period ? static_cast<double>(rounds % *period) / static_cast<double>(*period) : 0;
    std::vector<double> rates(machines.size());
    for (std::size_t i = 0; i < rates.size(); ++i)
        rates[i] = std::lerp(machines[(i + shift) % rates.size()].rate, machines[(i + shift + 1) % rates.size()].rate,
                             progress);
    return rates;
}

void play(const example::options& options) {
    const auto rounds = options.whole("--rounds", 1).value_or(10'000);
    const auto period = options.whole("--drift", 1);
    // By default, remember a third of a period: longer lags behind the rates, and shorter learns too little.
    const auto length = static_cast<double>(period.value_or(0));
    const double kept = options.positive("--discount").value_or(period ? length / (length + 3) : 1);
    if (kept > 1) throw std::invalid_argument("--discount must be at most 1, which keeps all the evidence");
    std::mt19937_64 rng(static_cast<std::uint64_t>(options.whole("--seed", 0).value_or(1)));
    const auto machines = choose_machines(options);

    const cj::beta_distribution prior(1, 1);
    std::vector<cj::trials> seen(machines.size());
    std::vector beliefs(machines.size(), prior);

    example::report history({"round", "regret", "regret_of_random_play"});
    std::vector<double> regrets{0};
    double regret = 0;
    double regret_of_random_play = 0;
    std::vector<double> rates;
    for (std::int64_t round = 1; round <= rounds; ++round) {
        rates = rates_after(round - 1, machines, period);
        const std::size_t arm = cj::thompson_draw(beliefs, rng);
        cj::trials outcome;
        outcome.observe(sample(cj::bernoulli_distribution(rates[arm]), rng));
        seen[arm] += outcome;
        if (kept < 1) // The arms that were not played fade too, so that they are tried again.
            for (auto& belief : beliefs) belief = discount(belief, prior, kept);
        beliefs[arm] = posterior(beliefs[arm], outcome);

        const double best_rate = std::ranges::max(rates);
        regret += best_rate - rates[arm];
        for (const double rate : rates) regret_of_random_play += (best_rate - rate) / static_cast<double>(rates.size());
        if ((rounds - round) % (1 + (rounds - 1) / 200) != 0) continue; // Keep 200 rounds at most, the last among them.
        history.add({round, regret, regret_of_random_play});
        regrets.push_back(regret);
    }
    if (options.has("--csv")) return history.print_csv(std::cout);

    const auto chances = cj::probability_best(beliefs);
    example::report by_arm({"arm", "true_rate", "plays", "successes", "estimate", "chance_best"});
    for (std::size_t i = 0; i < machines.size(); ++i)
        by_arm.add({machines[i].label, rates[i], seen[i].total(), seen[i].successes(), mean(beliefs[i]), chances[i]});
    by_arm.print(std::cout);
    if (period) std::cout << "\nThe true rates are those of the last round.\n";
    if (kept < 1)
        std::cout << (period ? "" : "\n") << "The estimates rest on about the last " << rounded(1 / (1 - kept))
                  << " rounds.\n";
    std::cout << "\nAfter " << rounds << " rounds the regret is " << rounded(regret) << ", against "
              << rounded(regret_of_random_play) << " for playing at random:\n\n";
    example::draw_area(std::cout, regrets, {0, static_cast<double>(rounds)});
}

int main(int argc, char** argv) { return example::run(argc, argv, program, play); }
