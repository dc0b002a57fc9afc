// Give each of many groups a rate and an interval, by learning from all the others, and rank them.

#include "data/rat_litters.hpp"
#include "support/input.hpp"
#include "support/program.hpp"
#include "support/report.hpp"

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
             "rats are used.",
    .own_options = {{"--mass", "P", "the probability within each interval (default 0.95)"},
                    {"--sort", "KEY",
                     "lower: the surely high first; upper: the surely low first; shrunken: the highest"},
                    {"--top", "N", "show only the first N groups, sorted by lower unless --sort is given"}},
    .file_options = example::group_options(),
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
        {"shrunken", "the highest shrunken rates", [](const cj::estimate& rate) { return -rate.value; }}};
    for (const ordering& each : known)
        if (each.key == key) return each;
    throw std::invalid_argument("--sort needs lower, upper or shrunken, not " + example::in_quotes(key));
}

void shrink(const example::options& options) {
    const double mass = options.fraction("--mass").value_or(0.95);
    const ordering order = ordering_by(options.text("--sort").value_or("lower"));
    auto top = options.whole("--top", 1);
    const auto rows = example::load_groups(options, {example::data::rat_litters, {{"--successes", "dead"}}});
    if (!top && !options.has("--csv") && rows.size() > long_table) top = top_few;

    std::vector<cj::trials> groups;
    groups.reserve(rows.size() + 1);
    for (const auto& row : rows) groups.emplace_back(cj::successes(row.successes), cj::out_of(row.trials));
    groups.emplace_back(); // One with no trials changes nothing, and shows what to expect of a new group.
    const std::vector<cj::estimate> rates = cj::shrunken_rates(groups, mass);

    std::vector<std::size_t> shown(rows.size());
    std::iota(shown.begin(), shown.end(), std::size_t{0});
    if (top || options.has("--sort"))
        std::ranges::sort(shown, {}, [&](std::size_t i) { return std::pair(order.place(rates[i]), i); });
    if (top && *top < std::ssize(shown)) shown.resize(static_cast<std::size_t>(*top));

    example::report by_group({"group", "successes", "trials", "raw", "shrunken", "lower", "upper"});
    for (const std::size_t i : shown) {
        const auto& [label, successes, trials] = rows[i];
        example::report::cell raw; // Left empty for a group with no trials.
        if (trials > 0) raw = static_cast<double>(successes) / static_cast<double>(trials);
        by_group.add({label, successes, trials, raw, rates[i].value, rates[i].lower, rates[i].upper});
    }
    if (options.has("--csv")) return by_group.print_csv(std::cout);

    by_group.print(std::cout);
    std::cout << '\n';
    if (shown.size() < rows.size())
        std::cout << "These are the " << shown.size() << " of " << rows.size() << " groups with " << order.description
                  << ". See more with --top N, or all with --csv.\n";
    std::cout << "The shrunken rate is the posterior mean. The true rate lies between lower and upper with probability "
              << mass << ".\nExpect a new group to have a rate of " << rounded(rates.back().value) << ", between "
              << rounded(rates.back().lower) << " and " << rounded(rates.back().upper) << ".\n";
}

int main(int argc, char** argv) { return example::run(argc, argv, program, shrink); }
