// How many categories has a census missed?

#include "data/barro_colorado.hpp"
#include "support/chart.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/batch/instruction_set.hpp>
#include <conjugate/batch/marginal_likelihood_ratio.hpp>
#include <conjugate/inference/unseen.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "unseen",
    .about = "The chance that the next draw is of a new category, and how many categories there may be in all.\n"
             "FILE has rows of label,count; - is standard input. Without it, a census of trees is used.",
    .own_options = {{"--alpha", "A",
                     "the prior's weight on each category (default: unknown for the posterior, 1 for the ratios)"},
                    {"--max-categories", "K", "the most categories that the posterior allows"},
                    {"--summary", "", "stop after the estimates; with --csv, print them as one row"}},
    .file_options = example::census_options(),
};

void print_estimates(const cj::frequencies& census, bool as_csv) {
    const auto estimate = cj::estimate_unseen(census);
    const auto [fewest, most] = estimate.plausible;
    if (as_csv) {
        example::report row({"draws", "seen", "probability_of_new", "chao1", "plausible_lower", "plausible_upper"});
        row.add({census.total(), census.observed(), estimate.probability_of_new, estimate.chao1, fewest, most});
        return row.print_csv(std::cout);
    }
    std::cout << "n = " << census.total() << " draws showed k = " << census.observed() << " categories.\n"
              << "The chance that the next draw is of a new one is " << rounded(estimate.probability_of_new) << ".\n"
              << "The number of categories, K, is plausibly " << rounded(fewest)
              << (std::isinf(most) ? " or more" : " to " + rounded(most)) << " (Chao1, a lower bound, gives "
              << rounded(estimate.chao1) << ").\n";
}

/// The log of a ratio at `size` values of K from k up, `step` apart. Each run of neighbours is one call on the vector
/// path.
std::vector<double> log_ratios(const cj::frequencies& census, std::size_t size, std::int64_t step, cj::evidence kind,
                               double alpha) {
    std::vector<double> logs(size);
    const std::size_t run = step == 1 ? size : 1;
    for (std::size_t i = 0; i < size; i += run) {
        const auto first = census.observed() + static_cast<std::int64_t>(i) * step;
        cj::batch::log_marginal_likelihood_ratio(census.total(), census.observed(), first, kind, alpha,
                                                 std::span(logs).subspan(i, run));
    }
    return logs;
}

void analyse(const example::options& options) {
    const auto census = example::load_census(options, {example::data::barro_colorado});
    const cj::category_prior prior{.alpha = options.positive("--alpha"),
                                   .max_categories = options.whole("--max-categories", census.observed())};
    const bool as_csv = options.has("--csv");
    if (!as_csv || options.has("--summary")) print_estimates(census, as_csv);
    if (options.has("--summary")) return;
    if (census.observed() == census.total() && !prior.max_categories)
        throw std::invalid_argument("no category was seen twice, so a posterior over K needs --max-categories");

    // The posterior's tail can be very long, so the window on it is cut at ten times the categories seen.
    const auto belief = cj::posterior_categories(census, prior);
    const double first = belief.min();
    const double last = std::min(std::clamp(quantile(belief, 0.975), first + 9, 10 * first), belief.max());
    const auto step = 1 + static_cast<std::int64_t>((last - first + 1) / 1000); // At most a thousand rows.
    const auto size = static_cast<std::size_t>((last - first) / static_cast<double>(step)) + 1;

    const double alpha = prior.alpha.value_or(1);
    const auto replicate = log_ratios(census, size, step, cj::evidence::replicate, alpha);
    const auto labelled = log_ratios(census, size, step, cj::evidence::labelled, alpha);
    const auto unlabelled = log_ratios(census, size, step, cj::evidence::unlabelled, alpha);

    example::report by_size({"K", "posterior", "log_replicate", "log_labelled", "log_unlabelled"});
    std::vector<double> probabilities;
    for (std::size_t i = 0; i < size; ++i) {
        const auto categories = census.observed() + static_cast<std::int64_t>(i) * step;
        probabilities.push_back(pdf(belief, categories));
        by_size.add({categories, probabilities.back(), replicate[i], labelled[i], unlabelled[i]});
    }
    if (as_csv) return by_size.print_csv(std::cout);

    std::cout << "\nThe posterior over K, with alpha " << (prior.alpha ? "= " + rounded(alpha) : "unknown")
              << ", has its median at " << rounded(quantile(belief, 0.5)) << ". The drawing holds "
              << rounded(100 * cdf(belief, last)) << "% of it:\n\n";
    example::draw_area(std::cout, probabilities, {first, last});
    std::cout << "\nThe log of each ratio of K categories to k, at alpha = " << rounded(alpha)
              << " (instruction set: " << cj::batch::instruction_set() << "):\n\n";
    example::draw_curves(std::cout, {{'r', replicate}, {'l', labelled}, {'u', unlabelled}}, {first, last});
    std::cout << '\n';
    by_size.print(std::cout, 10);
    std::cout << R"(
  r  replicate: how much less likely the same counts are to come again, if there are K categories.
  l  labelled: how much less likely these counts were, if all K categories were named beforehand.
  u  unlabelled: how much more or less likely they were, if any k of the K could have been the ones seen.
     Only this one can favour K > k, and it is the one behind the posterior.
)";
}

int main(int argc, char** argv) { return example::run(argc, argv, program, analyse); }
