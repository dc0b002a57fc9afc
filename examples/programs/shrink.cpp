// Give each of many groups a rate or a mean score, and an interval, by learning from all the others, and rank them.

#include "data/rat_litters.hpp"
#include "reader/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

#include <conjugate/inference/likelihood.hpp>
#include <conjugate/inference/shrunken_means.hpp>
#include <conjugate/inference/shrunken_rates.hpp>

#include <algorithm>
#include <iostream>
#include <numeric>

namespace cj = conjugate;
using example::rounded;

const example::command program{
    .name = "shrink",
    .about = "Sets each group's raw rate beside one that is shrunken towards the others', with its interval.\n"
             "FILE has rows of successes,trials, with or without labels; - is standard input. Without it, litters of "
             "rats are used.\nWith --value or --scores, it ranks the groups by their mean scores.",
    .own_options = {{"--mass", "P", "the probability within each interval (default 0.95)"},
                    {"--sort", "KEY",
                     "lower: the surely high first; upper: the surely low first; shrunken: the highest"},
                    {"--top", "N", "show only the first N groups, sorted by lower unless --sort is given"}},
    .file_options = example::score_options(),
};

/// On a terminal, a table longer than this is cut to its top few.
constexpr std::size_t long_table = 60;
constexpr std::int64_t top_few = 20;

struct ordering {
    std::string key;
    std::string description;
    double (*place)(const cj::estimate&);
};

ordering ordering_by(const std::string& key) {
    const ordering known[] = {
        {"lower", "the highest lower ends", [](const cj::estimate& rate) { return -rate.lower; }},
        {"upper", "the lowest upper ends", [](const cj::estimate& rate) { return rate.upper; }},
        {"shrunken", "the highest shrunken values", [](const cj::estimate& rate) { return -rate.value; }}};
    for (const ordering& each : known)
        if (each.key == key) return each;
    throw std::invalid_argument("--sort needs lower, upper or shrunken, not " + example::in_quotes(key));
}

/// What is known of each group, be it a rate or a mean score.
struct findings {
    std::vector<example::group> groups;
    std::vector<double> raw;
    std::vector<cj::estimate> shrunken; ///< It ends with one more, for a new group.
    std::optional<cj::score_prior> prior;
};

findings of_rates(const example::options& options, double mass) {
    findings found;
    found.groups = load(options, {example::data::rat_litters, {{"--successes", "dead"}}},
                        [](auto& file) { return read_groups(file, false); });
    std::vector<cj::trials> counts;
    for (const auto& [label, successes, trials] : found.groups) {
        counts.emplace_back(cj::successes(successes), cj::out_of(trials));
        found.raw.push_back(trials > 0 ? maximum_likelihood(counts.back()).p() : 0);
    }
    counts.emplace_back(); // One with no trials changes nothing, and shows what to expect of a new group.
    found.shrunken = cj::shrunken_rates(counts, mass);
    return found;
}

findings of_scores(const example::options& options, double mass) {
    example::score_table table = load(options, {}, [](auto& file) { return read_scores(file, false); });
    findings found;
    found.groups = std::move(table.groups);
    for (const cj::score_counts& each : table.counts) found.raw.push_back(each.total() > 0 ? mean(each) : 0);
    table.counts.emplace_back();
    found.shrunken = cj::shrunken_means(table.counts, mass);
    if (!options.has("--csv")) found.prior = cj::fit_score_prior(table.counts);
    return found;
}

/// With a row for each band of sizes.
void print_prior(const cj::score_prior& prior) {
    if (prior.scale.empty())
        std::cout << "\nThe scores were taken as amounts, measured from " << rounded(prior.origin)
                  << ". The prior has this mean,\nand these standard deviations between the groups and within one:\n\n";
    else
        std::cout << "\nThe scores were taken as ratings, which can only be from " << rounded(prior.scale.front())
                  << " to " << rounded(prior.scale.back()) << ".\nThe prior adds this many of each to a group:\n\n";
    std::vector<std::string> columns{"least_observations"};
    for (const double score : prior.scale) columns.push_back(rounded(score));
    example::report table(columns);
    for (const auto& [least_total, alphas, mean, between, within] : prior.bands) {
        std::vector<example::report::cell> row{least_total};
        row.insert(row.end(), alphas.begin(), alphas.end());
        table.add(std::move(row));
        if (alphas.empty()) table.put("mean", mean).put("between", between).put("within", within);
    }
    table.print(std::cout);
}

example::report table_of(const findings& found, const std::vector<std::size_t>& shown, bool has_scores) {
    example::report table;
    for (const std::size_t i : shown) {
        const auto& [label, successes, trials] = found.groups[i];
        const auto& [value, lower, upper] = found.shrunken[i];
        table.add().put("group", label);
        if (!has_scores) table.put("successes", successes);
        table.put(has_scores ? "observations" : "trials", trials);
        table.put("raw", trials > 0 ? found.raw[i] : example::report::cell());
        table.put("shrunken", value).put("lower", lower).put("upper", upper);
    }
    return table;
}

void shrink(const example::options& options) {
    const double mass = options.fraction("--mass").value_or(0.95);
    const ordering order = ordering_by(options.text("--sort").value_or("lower"));
    auto top = options.whole("--top", 1);
    const bool has_scores = example::has_scores(options);
    const findings found = has_scores ? of_scores(options, mass) : of_rates(options, mass);
    const std::size_t groups = found.groups.size();
    if (!top && !options.has("--csv") && groups > long_table) top = top_few;

    std::vector<std::size_t> shown(groups);
    std::iota(shown.begin(), shown.end(), std::size_t{0});
    if (top || has_scores || options.has("--sort"))
        std::ranges::sort(shown, {}, [&](std::size_t i) { return std::pair(order.place(found.shrunken[i]), i); });
    if (top && *top < std::ssize(shown)) shown.resize(static_cast<std::size_t>(*top));

    const example::report table = table_of(found, shown, has_scores);
    if (options.has("--csv")) return table.print_csv(std::cout);

    table.print(std::cout);
    std::cout << '\n';
    if (shown.size() < groups)
        std::cout << "These are the " << shown.size() << " of " << groups << " groups with " << order.description
                  << ". See more with --top N, or all with --csv.\n";
    const std::string noun = has_scores ? "mean" : "rate";
    const cj::estimate& of_new = found.shrunken.back();
    std::cout << "The shrunken " << noun << " is the posterior "
              << (found.prior && found.prior->scale.empty() ? "median" : "mean") << ". The true " << noun
              << " lies between lower and upper with probability " << mass << ".\n"
              << "Expect a new group to have a " << noun << " of " << rounded(of_new.value) << ", between "
              << rounded(of_new.lower) << " and " << rounded(of_new.upper) << ".\n";
    if (found.prior) print_prior(*found.prior);
}

int main(int argc, char** argv) { return example::run(argc, argv, program, shrink); }
