// Thompson sampling: find the best arm while playing it as often as possible.

#include "support/chart.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>
#include <conjugate/random/sample.hpp>

#include <algorithm>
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
                    {"--seed", "N", "the seed of the simulation (default 1)"}},
    .file_options = example::group_options(),
};

struct machine {
    std::string label;
    double rate;
};

std::vector<machine> choose_machines(const example::options& options) {
    std::vector<machine> machines;
    if (!options.file()) {
        for (const double rate : options.probabilities("--rates").value_or(std::vector{0.04, 0.05, 0.06, 0.08}))
            machines.push_back({std::to_string(machines.size() + 1), rate});
        return machines;
    }
    if (options.has("--rates")) throw std::invalid_argument("give --rates or a file, not both");
    for (const auto& [label, successes, trials] : example::load_arms(options, {})) {
        if (trials == 0) throw std::invalid_argument("every arm in the file needs a trial, to give it a rate");
        machines.push_back({label, maximum_likelihood(cj::trials{cj::successes(successes), cj::out_of(trials)}).p()});
    }
    return machines;
}

void play(const example::options& options) {
    const auto rounds = options.whole("--rounds", 1).value_or(10'000);
    std::mt19937_64 rng(static_cast<std::uint64_t>(options.whole("--seed", 0).value_or(1)));
    const auto machines = choose_machines(options);

    const double best_rate = std::ranges::max(machines, {}, &machine::rate).rate;
    double regret_per_random_play = 0;
    for (const auto& arm : machines) regret_per_random_play += best_rate - arm.rate;
    regret_per_random_play /= static_cast<double>(machines.size());

    const cj::beta_distribution prior(1, 1);
    std::vector<cj::trials> seen(machines.size());
    std::vector beliefs(machines.size(), prior);

    example::report history({"round", "regret", "regret_of_random_play"});
    std::vector<double> regrets{0};
    double regret = 0;
    for (std::int64_t round = 1; round <= rounds; ++round) {
        const std::size_t arm = cj::thompson_draw(beliefs, rng);
        seen[arm].observe(sample(cj::bernoulli_distribution(machines[arm].rate), rng));
        beliefs[arm] = posterior(prior, seen[arm]);

        regret += best_rate - machines[arm].rate;
        if ((rounds - round) % (1 + (rounds - 1) / 200) != 0) continue; // Keep 200 rounds at most, the last among them.
        history.add({round, regret, regret_per_random_play * static_cast<double>(round)});
        regrets.push_back(regret);
    }
    if (options.has("--csv")) return history.print_csv(std::cout);

    const auto chances = cj::probability_best(beliefs);
    example::report by_arm({"arm", "true_rate", "plays", "successes", "estimate", "chance_best"});
    for (std::size_t i = 0; i < machines.size(); ++i)
        by_arm.add(
            {machines[i].label, machines[i].rate, seen[i].total(), seen[i].successes(), mean(beliefs[i]), chances[i]});
    by_arm.print(std::cout);
    std::cout << "\nAfter " << rounds << " rounds the regret is " << rounded(regret) << ", against "
              << rounded(regret_per_random_play * static_cast<double>(rounds)) << " for playing at random:\n\n";
    example::draw_area(std::cout, regrets, {0, static_cast<double>(rounds)});
}

int main(int argc, char** argv) { return example::run(argc, argv, program, play); }
