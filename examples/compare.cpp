// Which arm has the highest rate of success?

#include "data/titanic.hpp"
#include "support/chart.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/compare.hpp>
#include <conjugate/inference/posterior.hpp>

#include <algorithm>
#include <iostream>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "compare",
    .about = "Each arm's rate and interval under a uniform prior, its chance of being the best, and the expected loss "
             "of choosing it.\n"
             "FILE has rows of label,successes,trials; - is standard input. Without it, the classes of the Titanic are "
             "used.",
    .own_options = {{"--mass", "P", "the probability within each interval (default 0.95)"}},
    .file_options = example::group_options(),
};

void draw_intervals(const std::vector<example::group>& groups, const std::vector<cj::beta_distribution<double>>& arms,
                    double mass) {
    example::range axis{1, 0};
    for (const auto& arm : arms) {
        const auto [lower, upper] = equal_tailed_interval(arm, mass);
        axis = {std::min(axis.low, lower), std::max(axis.high, upper)};
    }
    example::report bars({"arm", "rate, on a scale from " + rounded(axis.low) + " to " + rounded(axis.high)});
    for (std::size_t i = 0; i < arms.size(); ++i) {
        const auto [lower, upper] = equal_tailed_interval(arms[i], mass);
        bars.add({groups[i].label, example::interval_bar({lower, upper}, mean(arms[i]), axis)});
    }
    bars.print(std::cout);
}

void compare(const example::options& options) {
    const double mass = options.fraction("--mass").value_or(0.95);
    const auto groups = example::load_arms(options, {example::data::titanic});
    if (groups.size() < 2) throw std::invalid_argument("there is only one arm, and nothing to compare it with");

    const cj::beta_distribution prior(1, 1);
    std::vector<cj::beta_distribution<double>> arms;
    arms.reserve(groups.size());
    for (const auto& group : groups)
        arms.push_back(posterior(prior, cj::trials{cj::successes(group.successes), cj::out_of(group.trials)}));
    const auto chances = cj::probability_best(arms);
    const auto losses = cj::expected_loss(arms);

    example::report by_arm({"arm", "successes", "trials", "rate", "lower", "upper", "chance_best", "expected_loss"});
    for (std::size_t i = 0; i < arms.size(); ++i) {
        const auto& [label, successes, trials] = groups[i];
        const auto [lower, upper] = equal_tailed_interval(arms[i], mass);
        by_arm.add({label, successes, trials, mean(arms[i]), lower, upper, chances[i], losses[i]});
    }
    if (options.has("--csv")) return by_arm.print_csv(std::cout);

    by_arm.print(std::cout);
    std::cout << '\n';
    draw_intervals(groups, arms, mass);
    std::cout << "\nThe rate is the posterior mean, and lies between lower and upper with probability " << mass << ".\n"
              << "The expected loss is how far the arm's rate falls short of the best one's, on average.\n";
}

int main(int argc, char** argv) { return example::run(argc, argv, program, compare); }
