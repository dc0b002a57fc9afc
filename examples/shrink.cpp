// Learn a prior from many small groups, and shrink each group's rate towards it.

#include "data/rat_litters.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/fit.hpp>
#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/posterior.hpp>

#include <iostream>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "shrink",
    .about = "Fits a Beta prior to groups of trials, and sets each group's raw rate beside its posterior mean.\n"
             "FILE has rows of successes,trials, with or without labels; - is standard input. Without it, litters of "
             "rats are used.",
    .file_options = example::group_options(),
};

/// With no finite best prior, each status still says what the posterior mean tends to.
double shrunken_rate(const auto& fit, const cj::trials& group) {
    if (fit.distribution) return mean(posterior(*fit.distribution, group));
    if (fit.status == cj::fit_status::zero_concentration && group.total() > 0) return maximum_likelihood(group).p();
    return fit.mean;
}

void describe(const auto& fit) {
    if (fit.distribution) {
        const auto& prior = *fit.distribution;
        std::cout << "The fitted prior is Beta(" << rounded(prior.alpha()) << ", " << rounded(prior.beta())
                  << "). Its mean is " << rounded(fit.mean) << ", and it weighs as much as "
                  << rounded(prior.alpha() + prior.beta()) << " trials.\n\n";
    } else if (fit.status == cj::fit_status::infinite_concentration) {
        std::cout << "The groups differ no more than chance would make them, so every rate shrinks all the way to "
                  << rounded(fit.mean) << ".\n\n";
    } else {
        std::cout << "Each group has only successes or only failures, so no rate shrinks at all.\n\n";
    }
}

void shrink(const example::options& options) {
    const auto rows = example::load_groups(options, {example::data::rat_litters, {{"--successes", "dead"}}});
    std::vector<cj::trials> groups;
    groups.reserve(rows.size());
    for (const auto& row : rows) groups.emplace_back(cj::successes(row.successes), cj::out_of(row.trials));

    const auto fit = cj::fit_beta_prior(groups);
    if (fit.status == cj::fit_status::not_identified)
        throw std::invalid_argument("these groups cannot show how much rates vary: that takes groups of two trials or "
                                    "more, and both successes and failures");
    if (fit.status == cj::fit_status::iteration_limit) throw std::runtime_error("the fit did not converge");

    example::report by_group({"group", "successes", "trials", "raw", "shrunken"});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto& [label, successes, trials] = rows[i];
        example::report::cell raw; // Left empty for a group with no trials.
        if (trials > 0) raw = maximum_likelihood(groups[i]).p();
        by_group.add({label, successes, trials, raw, shrunken_rate(fit, groups[i])});
    }
    if (options.has("--csv")) return by_group.print_csv(std::cout);

    describe(fit);
    by_group.print(std::cout);
}

int main(int argc, char** argv) { return example::run(argc, argv, program, shrink); }
