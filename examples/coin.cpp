// Three heads in three tosses: how likely is a fourth?

#include "support/chart.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/distributions/beta.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>

#include <iostream>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "coin",
    .about = "The chance of heads after each toss, by maximum likelihood and under three priors.",
    .own_options = {{"--tosses", "LETTERS", "H for heads and T for tails (default HHH)"}},
};

bool is_heads(char toss) {
    if (toss == 'H' || toss == 'h') return true;
    if (toss == 'T' || toss == 't') return false;
    throw std::invalid_argument("--tosses takes only the letters H and T");
}

void draw_density(const cj::beta_distribution<double>& belief) {
    std::vector<double> density;
    for (int step = 0; step <= 1000; ++step) density.push_back(pdf(belief, step / 1000.0));
    example::draw_area(std::cout, density, {0, 1});
}

void toss_coin(const example::options& options) {
    const std::string tosses = options.text("--tosses").value_or("HHH");
    if (tosses.empty()) throw std::invalid_argument("--tosses needs at least one H or T");

    const cj::beta_distribution jeffreys(0.5, 0.5);
    const cj::beta_distribution uniform(1, 1);
    const cj::beta_distribution nearly_fair(20, 20);

    example::report estimates({"heads", "tails", "maximum_likelihood", "jeffreys", "uniform", "nearly_fair"});
    cj::trials seen;
    for (const char toss : tosses) {
        seen.observe(is_heads(toss));
        const auto chance_of_heads = [&](const auto& prior) { return predictive(posterior(prior, seen)).p(); };
        estimates.add({seen.successes(), seen.failures(), maximum_likelihood(seen).p(), chance_of_heads(jeffreys),
                       chance_of_heads(uniform), chance_of_heads(nearly_fair)});
    }
    if (options.has("--csv")) return estimates.print_csv(std::cout);

    std::cout << "The chance that the next toss is heads. Maximum likelihood trusts the tosses alone; the priors\n"
                 "Beta(1/2, 1/2), Beta(1, 1) and Beta(20, 20) pull it more and more towards a fair coin.\n\n";
    estimates.print(std::cout, 20);

    const auto belief = posterior(uniform, seen);
    const auto likely = highest_density_interval(belief, 0.95);
    std::cout << "\nThe uniform prior has become Beta(" << belief.alpha() << ", " << belief.beta()
              << "), with 95% from " << rounded(likely.lower) << " to " << rounded(likely.upper) << ":\n\n";
    draw_density(belief);
}

int main(int argc, char** argv) { return example::run(argc, argv, program, toss_coin); }
